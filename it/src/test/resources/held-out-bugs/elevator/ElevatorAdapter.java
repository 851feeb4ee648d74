package acme;

/** Drives a car controller with the named bug, or a correct one for the empty name. */
public class ElevatorAdapter implements ElevatorSpec.Adapter {
    private final CarController controller;
    private boolean accepted = true;

    public ElevatorAdapter() {
        this(System.getProperty("bug", ""));
    }

    public ElevatorAdapter(String bug) {
        controller = new CarController(bug);
    }

    @Override
    public void init(ElevatorSpec.State initial) {}

    @Override
    public void press(long floor) {
        accepted = controller.press(floor);
    }

    @Override
    public void cancel(long floor) {
        accepted = controller.cancel(floor);
    }

    @Override
    public void closeDoor() {
        accepted = controller.closeDoor();
    }

    @Override
    public void setOverload(boolean active) {
        controller.setOverload(active);
        accepted = true;
    }

    @Override
    public void setRecall(boolean active) {
        controller.setRecall(active);
        accepted = true;
    }

    @Override
    public void tick() {
        controller.tick();
        accepted = true;
    }

    @Override
    public void observe(ElevatorSpec.Check check) {
        check.panel(view());
    }

    public ElevatorSpec.Panel view() {
        return new ElevatorSpec.Panel(accepted, controller.getFloor(), controller.isDoorOpen(), controller.getStops());
    }

    @Override
    public String toString() {
        return controller.toString();
    }
}
