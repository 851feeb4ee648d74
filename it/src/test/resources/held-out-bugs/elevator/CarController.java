package acme;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Controls one elevator car. Stops are stored in a fixed table whose slots come from a free list. */
final class CarController {
    private static final long LOBBY = 0;
    private static final int DOOR_TICKS = 2;
    private static final int PARKING_TICKS = 3;
    private static final int SLOT_COUNT = 3;
    private static final int CALIBRATION_INTERVAL = 6;

    private enum Direction {
        UP,
        DOWN,
        IDLE
    }

    private final String bug;
    private final long[] floorBySlot = new long[SLOT_COUNT];
    private final Deque<Integer> freeSlots = new ArrayDeque<>();
    private final List<Integer> usedSlots = new ArrayList<>();
    private Direction direction = Direction.IDLE;
    private long floor = LOBBY;
    private int doorTicks;
    private int idleTicks;
    private int movesSinceCalibration;
    private boolean overloaded;
    private boolean recalled;

    CarController(String bug) {
        this.bug = bug;
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            freeSlots.push(slot);
        }
    }

    boolean press(long target) {
        if (recalled) {
            return false;
        }
        if (target != floor || !bug.equals("door-opening-keeps-idle-count")) {
            idleTicks = 0;
        }
        if (target != floor) {
            return addStop(target);
        }
        if (doorTicks == 0 || !bug.equals("open-door-timer-not-restarted")) {
            doorTicks = DOOR_TICKS;
        }
        return true;
    }

    boolean cancel(long target) {
        if (bug.equals("rejected-cancel-resets-idle-count")) {
            idleTicks = 0;
        }
        return removeStop(target, !bug.equals("cancel-leaks-slot"));
    }

    boolean closeDoor() {
        if (doorTicks == 0 || recalled) {
            return false;
        }
        if (overloaded && !bug.equals("close-button-ignores-overload")) {
            if (bug.equals("rejected-close-shortens-timer")) {
                doorTicks = 1;
            }
            return false;
        }
        doorTicks = 0;
        return true;
    }

    void setOverload(boolean active) {
        overloaded = active;
    }

    void setRecall(boolean active) {
        recalled = active;
        idleTicks = 0;
        if (bug.equals("recall-keeps-stops")) {
            return;
        }
        if (!bug.equals("recall-leaks-slots")) {
            usedSlots.forEach(freeSlots::push);
        }
        usedSlots.clear();
    }

    void tick() {
        if (doorTicks > 0) {
            boolean isHeldByRecall = recalled && floor == LOBBY && !bug.equals("door-closes-during-recall");
            if (!overloaded && !isHeldByRecall) {
                doorTicks--;
            }
        } else if (recalled && floor == LOBBY) {
            doorTicks = DOOR_TICKS;
            direction = Direction.IDLE;
        } else if (recalled) {
            moveCar(Direction.DOWN);
        } else if (usedSlots.isEmpty()) {
            countIdleTick();
        } else {
            moveCar(chooseDirection());
        }
    }

    private Direction chooseDirection() {
        Set<Long> stops = getStops();
        if (direction == Direction.DOWN && !bug.equals("upward-stops-take-priority")) {
            return stops.stream().anyMatch(stop -> stop < floor) ? Direction.DOWN : Direction.UP;
        }
        return stops.stream().anyMatch(stop -> stop > floor) ? Direction.UP : Direction.DOWN;
    }

    private void moveCar(Direction next) {
        direction = next;
        floor += next == Direction.UP ? 1 : -1;
        if (++movesSinceCalibration == CALIBRATION_INTERVAL) {
            movesSinceCalibration = 0;
            if (bug.equals("calibration-skips-stop")) {
                return;
            }
        }
        if (removeStop(floor, true)) {
            doorTicks = DOOR_TICKS;
        }
    }

    private void countIdleTick() {
        if (!bug.equals("direction-survives-idle")) {
            direction = Direction.IDLE;
        }
        if (floor != LOBBY && ++idleTicks == PARKING_TICKS) {
            idleTicks = 0;
            addStop(LOBBY);
        }
    }

    private boolean addStop(long target) {
        if (getStops().contains(target) && !bug.equals("repeated-press-duplicates-stop")) {
            return true;
        }
        if (freeSlots.isEmpty()) {
            return false;
        }
        int slot = freeSlots.pop();
        floorBySlot[slot] = target;
        usedSlots.add(slot);
        return true;
    }

    private boolean removeStop(long target, boolean freesSlot) {
        for (int i = 0; i < usedSlots.size(); i++) {
            if (floorBySlot[usedSlots.get(i)] == target) {
                int slot = usedSlots.remove(i);
                if (freesSlot) {
                    freeSlots.push(slot);
                }
                return true;
            }
        }
        return false;
    }

    Set<Long> getStops() {
        Set<Long> stops = new TreeSet<>();
        usedSlots.forEach(slot -> stops.add(floorBySlot[slot]));
        return stops;
    }

    long getFloor() {
        return floor;
    }

    boolean isDoorOpen() {
        return doorTicks > 0;
    }

    @Override
    public String toString() {
        return List.of(
                        floor,
                        direction,
                        Arrays.toString(floorBySlot),
                        freeSlots,
                        usedSlots,
                        doorTicks,
                        idleTicks,
                        movesSinceCalibration,
                        overloaded,
                        recalled)
                .toString();
    }
}
