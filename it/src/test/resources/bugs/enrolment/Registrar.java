package acme;

import java.time.DayOfWeek;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Keeps the rosters, waiting lists and student records of the current term. */
final class Registrar {
    private static final int CREDIT_LIMIT = 5;
    private static final int OVERLOAD_CREDITS = 1;
    private static final int MAX_LISTS = 2;

    enum Outcome {
        OK,
        WAITLISTED,
        DUPLICATE,
        ALREADY_PASSED,
        MISSING_PREREQUISITE,
        CLASH,
        OVER_LIMIT,
        TOO_MANY_LISTS,
        FULL,
        NOT_ENROLLED,
        SEATS_TAKEN
    }

    enum Subject {
        INTRO(3, DayOfWeek.MONDAY, 1, null),
        ART(2, DayOfWeek.MONDAY, 2, null),
        STATS(3, DayOfWeek.TUESDAY, 1, null),
        ALGO(4, DayOfWeek.WEDNESDAY, 1, INTRO);

        final int credits;
        final DayOfWeek day;
        final int seats;
        final Subject prerequisite;

        Subject(int credits, DayOfWeek day, int seats, Subject prerequisite) {
            this.credits = credits;
            this.day = day;
            this.seats = seats;
            this.prerequisite = prerequisite;
        }
    }

    static final class Offering {
        final Set<String> roster = new TreeSet<>();
        final Deque<String> queue = new ArrayDeque<>();
        final Set<String> gradebook = new TreeSet<>();
        long capacity;

        Offering(long capacity) {
            this.capacity = capacity;
        }

        boolean isFull() {
            return roster.size() >= capacity;
        }

        List<String> passing() {
            return roster.stream().filter(gradebook::contains).toList();
        }

        @Override
        public String toString() {
            return List.of(capacity, roster, queue, gradebook).toString();
        }
    }

    static final class Student {
        final String name;
        final Set<Subject> transcript = EnumSet.noneOf(Subject.class);
        /** The subjects whose prerequisite is met. It only changes between terms. */
        final Set<Subject> unlocked = EnumSet.noneOf(Subject.class);

        final Map<DayOfWeek, Subject> timetable = new EnumMap<>(DayOfWeek.class);
        int credits;
        int extraCredits;
        int listsJoined;

        Student(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return List.of(transcript, unlocked, timetable, credits, extraCredits, listsJoined)
                    .toString();
        }
    }

    private final String bug;
    private final Map<Subject, Offering> offerings = new EnumMap<>(Subject.class);
    private final Map<String, Student> students = new TreeMap<>();

    Registrar(String bug, List<String> names) {
        this.bug = bug;
        names.forEach(name -> students.put(name, new Student(name)));
        openTerm();
    }

    Outcome enrol(String name, Subject subject) {
        Student student = students.get(name);
        Offering offering = offerings.get(subject);
        if (offering.roster.contains(name) || offering.queue.contains(name)) {
            return Outcome.DUPLICATE;
        }
        Outcome outcome = check(student, subject, null);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        if (!offering.isFull()) {
            seat(student, subject);
            return Outcome.OK;
        }
        if (student.listsJoined >= MAX_LISTS) {
            return Outcome.TOO_MANY_LISTS;
        }
        offering.queue.addLast(name);
        student.listsJoined++;
        return Outcome.WAITLISTED;
    }

    Outcome drop(String name, Subject subject) {
        Student student = students.get(name);
        Offering offering = offerings.get(subject);
        if (offering.queue.remove(name)) {
            student.listsJoined--;
            if (bug.equals("leaving-a-list-frees-the-day")) {
                student.timetable.remove(subject.day);
            }
            return Outcome.OK;
        }
        if (!offering.roster.contains(name)) {
            return Outcome.NOT_ENROLLED;
        }
        unseat(student, subject);
        promote(subject);
        return Outcome.OK;
    }

    Outcome swap(String name, Subject leaving, Subject joining) {
        Student student = students.get(name);
        if (!offerings.get(leaving).roster.contains(name)) {
            return Outcome.NOT_ENROLLED;
        }
        if (offerings.get(joining).roster.contains(name)) {
            return Outcome.DUPLICATE;
        }
        Outcome outcome = check(student, joining, leaving);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        if (offerings.get(joining).isFull()) {
            if (bug.equals("failed-swap-loses-the-seat")) {
                unseat(student, leaving);
            }
            return Outcome.FULL;
        }
        unseat(student, leaving);
        seat(student, joining);
        promote(leaving);
        return Outcome.OK;
    }

    Outcome resize(Subject subject, long capacity) {
        Offering offering = offerings.get(subject);
        if (capacity < offering.roster.size()) {
            return Outcome.SEATS_TAKEN;
        }
        offering.capacity = capacity;
        if (!bug.equals("new-seats-not-offered")) {
            promote(subject);
        }
        return Outcome.OK;
    }

    Outcome recordPass(String name, Subject subject) {
        Offering offering = offerings.get(subject);
        if (!offering.roster.contains(name)) {
            return Outcome.NOT_ENROLLED;
        }
        offering.gradebook.add(name);
        return Outcome.OK;
    }

    Outcome grantOverload(String name) {
        Student student = students.get(name);
        if (bug.equals("overloads-add-up")) {
            student.extraCredits += OVERLOAD_CREDITS;
        } else {
            student.extraCredits = OVERLOAD_CREDITS;
        }
        return Outcome.OK;
    }

    Outcome endTerm() {
        for (Student student : students.values()) {
            Set<Subject> passed = EnumSet.noneOf(Subject.class);
            offerings.forEach((subject, offering) -> {
                if (offering.passing().contains(student.name)) {
                    passed.add(subject);
                }
            });
            if (student.transcript.addAll(passed)) {
                unlock(student, bug.equals("only-latest-passes-unlock") ? passed : student.transcript);
            }
            student.timetable.clear();
            student.credits = 0;
            student.extraCredits = 0;
            if (!bug.equals("list-count-survives-the-term")) {
                student.listsJoined = 0;
            }
        }
        openTerm();
        return Outcome.OK;
    }

    private void openTerm() {
        for (Subject subject : Subject.values()) {
            offerings.put(subject, new Offering(subject.seats));
        }
    }

    private static void unlock(Student student, Set<Subject> passed) {
        student.unlocked.clear();
        for (Subject subject : Subject.values()) {
            if (subject.prerequisite != null && passed.contains(subject.prerequisite)) {
                student.unlocked.add(subject);
            }
        }
    }

    /** {@code replaced} is the subject given up in a swap, or null. */
    private Outcome check(Student student, Subject subject, Subject replaced) {
        if (student.transcript.contains(subject)) {
            return Outcome.ALREADY_PASSED;
        }
        if (subject.prerequisite != null && !student.unlocked.contains(subject)) {
            return Outcome.MISSING_PREREQUISITE;
        }
        Subject sameDay = student.timetable.get(subject.day);
        if (sameDay != null && (sameDay != replaced || bug.equals("swap-clashes-with-old-course"))) {
            return Outcome.CLASH;
        }
        int load = student.credits + subject.credits - (replaced == null ? 0 : replaced.credits);
        int limit = CREDIT_LIMIT + student.extraCredits;
        boolean over = bug.equals("exact-limit-refused") ? load >= limit : load > limit;
        return over ? Outcome.OVER_LIMIT : Outcome.OK;
    }

    private void promote(Subject subject) {
        Offering offering = offerings.get(subject);
        while (!offering.isFull() && !offering.queue.isEmpty()) {
            Student student = students.get(offering.queue.removeFirst());
            student.listsJoined--;
            if (check(student, subject, null) == Outcome.OK) {
                seat(student, subject);
                if (bug.equals("promotion-costs-no-credits")) {
                    student.credits -= subject.credits;
                }
            } else if (bug.equals("promotion-stops-at-ineligible")) {
                break;
            } else if (bug.equals("struck-off-every-list")) {
                offerings.values().forEach(other -> other.queue.remove(student.name));
                student.listsJoined = 0;
            }
        }
    }

    private void seat(Student student, Subject subject) {
        offerings.get(subject).roster.add(student.name);
        student.timetable.put(subject.day, subject);
        student.credits += subject.credits;
    }

    private void unseat(Student student, Subject subject) {
        Offering offering = offerings.get(subject);
        offering.roster.remove(student.name);
        if (!bug.equals("mark-survives-drop")) {
            offering.gradebook.remove(student.name);
        }
        student.timetable.remove(subject.day);
        student.credits -= subject.credits;
    }

    Offering offering(Subject subject) {
        return offerings.get(subject);
    }

    Iterable<Student> students() {
        return students.values();
    }

    @Override
    public String toString() {
        return List.of(offerings, students).toString();
    }
}
