package acme;

import java.util.stream.Collectors;

/** Drives a deployment controller with the named bug, or a correct one for the empty name. */
public class DeploysAdapter implements DeploysSpec.Adapter {
    private final DeployController controller;
    private DeployController.Outcome last = DeployController.Outcome.OK;

    public DeploysAdapter() {
        this(System.getProperty("bug", ""));
    }

    public DeploysAdapter(String bug) {
        controller = new DeployController(bug);
    }

    @Override
    public void init(DeploysSpec.State initial) {}

    @Override
    public void deploy(long version, boolean hotfix) {
        last = controller.deploy(version, hotfix);
    }

    @Override
    public void probe(boolean healthy) {
        last = controller.probe(healthy);
    }

    @Override
    public void tick() {
        last = controller.tick();
    }

    @Override
    public void pause() {
        last = controller.pause();
    }

    @Override
    public void resume() {
        last = controller.resume();
    }

    @Override
    public void rollback() {
        last = controller.rollback();
    }

    @Override
    public void unblock(long version) {
        last = controller.unblock(version);
    }

    @Override
    public void freeze(long delay, long ticks) {
        last = controller.freeze(delay, ticks);
    }

    @Override
    public void liftFreeze() {
        last = controller.liftFreeze();
    }

    public DeploysSpec.State view() {
        DeploysSpec.Controller ctl = new DeploysSpec.Controller(
                controller.now(),
                controller.hosts(),
                controller.history(),
                rollout(),
                controller.backlog().stream().map(DeploysAdapter::request).toList(),
                controller.quarantine(),
                controller.calendar().stream()
                        .map(window -> new DeploysSpec.Window(window.start(), window.end()))
                        .collect(Collectors.toSet()));
        return new DeploysSpec.State(ctl, result());
    }

    private DeploysSpec.Rollout rollout() {
        DeployController.Run run = controller.run();
        if (run == null) {
            return new DeploysSpec.Rollout(DeploysSpec.Status.Idle, new DeploysSpec.Request(0, false), 0, false, 0, 0);
        }
        return new DeploysSpec.Rollout(
                controller.isPaused() ? DeploysSpec.Status.Paused : DeploysSpec.Status.Running,
                request(run.ticket),
                run.batch,
                run.passed,
                run.failures,
                run.deadline - controller.now());
    }

    private static DeploysSpec.Request request(DeployController.Ticket ticket) {
        return new DeploysSpec.Request(ticket.version(), ticket.hotfix());
    }

    private DeploysSpec.Result result() {
        return switch (last) {
            case OK -> DeploysSpec.Result.Ok;
            case STALE -> DeploysSpec.Result.Stale;
            case BLOCKED -> DeploysSpec.Result.Blocked;
            case DUPLICATE -> DeploysSpec.Result.Duplicate;
            case WRONG_STATUS -> DeploysSpec.Result.WrongStatus;
            case NOTHING_TO_UNDO -> DeploysSpec.Result.NothingToUndo;
            case NOT_BLOCKED -> DeploysSpec.Result.NotBlocked;
            case NOT_FROZEN -> DeploysSpec.Result.NotFrozen;
        };
    }

    @Override
    public void observe(DeploysSpec.Check check) {
        DeploysSpec.State state = view();
        check.ctl(state.ctl()).lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + controller;
    }
}
