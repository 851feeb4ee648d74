package acme;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Drives a registrar with the named bug, or a correct one for the empty name. */
public class EnrolmentAdapter implements EnrolmentSpec.Adapter {
    private final Registrar registrar;
    private Registrar.Outcome last = Registrar.Outcome.OK;

    public EnrolmentAdapter() {
        this(System.getProperty("bug", ""));
    }

    public EnrolmentAdapter(String bug) {
        registrar = new Registrar(bug, List.of("ann", "bob", "cy"));
    }

    @Override
    public void init(EnrolmentSpec.State initial) {}

    @Override
    public void enrol(String student, EnrolmentSpec.Course course) {
        last = registrar.enrol(student, subject(course));
    }

    @Override
    public void drop(String student, EnrolmentSpec.Course course) {
        last = registrar.drop(student, subject(course));
    }

    @Override
    public void swap(String student, EnrolmentSpec.Course leaving, EnrolmentSpec.Course joining) {
        last = registrar.swap(student, subject(leaving), subject(joining));
    }

    @Override
    public void resize(EnrolmentSpec.Course course, long seats) {
        last = registrar.resize(subject(course), seats);
    }

    @Override
    public void recordPass(String student, EnrolmentSpec.Course course) {
        last = registrar.recordPass(student, subject(course));
    }

    @Override
    public void grantOverload(String student) {
        last = registrar.grantOverload(student);
    }

    @Override
    public void endTerm() {
        last = registrar.endTerm();
    }

    public EnrolmentSpec.State view() {
        Map<EnrolmentSpec.Course, EnrolmentSpec.Section> sections = new HashMap<>();
        for (EnrolmentSpec.Course course : EnrolmentSpec.Course.values()) {
            sections.put(course, section(registrar.offering(subject(course))));
        }
        Map<String, Set<EnrolmentSpec.Course>> transcripts = new HashMap<>();
        Set<String> overloaded = new HashSet<>();
        for (Registrar.Student student : registrar.students()) {
            transcripts.put(
                    student.name,
                    sections.keySet().stream()
                            .filter(course -> student.transcript.contains(subject(course)))
                            .collect(Collectors.toSet()));
            if (student.extraCredits > 0) {
                overloaded.add(student.name);
            }
        }
        return new EnrolmentSpec.State(sections, transcripts, overloaded, result());
    }

    private static EnrolmentSpec.Section section(Registrar.Offering offering) {
        return new EnrolmentSpec.Section(
                offering.capacity,
                Set.copyOf(offering.roster),
                List.copyOf(offering.queue),
                Set.copyOf(offering.passing()));
    }

    private static Registrar.Subject subject(EnrolmentSpec.Course course) {
        return switch (course) {
            case Intro -> Registrar.Subject.INTRO;
            case Art -> Registrar.Subject.ART;
            case Stats -> Registrar.Subject.STATS;
            case Algo -> Registrar.Subject.ALGO;
        };
    }

    private EnrolmentSpec.Result result() {
        return switch (last) {
            case OK -> EnrolmentSpec.Result.Ok;
            case WAITLISTED -> EnrolmentSpec.Result.Waitlisted;
            case DUPLICATE -> EnrolmentSpec.Result.Duplicate;
            case ALREADY_PASSED -> EnrolmentSpec.Result.AlreadyPassed;
            case MISSING_PREREQUISITE -> EnrolmentSpec.Result.MissingPrerequisite;
            case CLASH -> EnrolmentSpec.Result.Clash;
            case OVER_LIMIT -> EnrolmentSpec.Result.OverLimit;
            case TOO_MANY_LISTS -> EnrolmentSpec.Result.TooManyLists;
            case FULL -> EnrolmentSpec.Result.Full;
            case NOT_ENROLLED -> EnrolmentSpec.Result.NotEnrolled;
            case SEATS_TAKEN -> EnrolmentSpec.Result.SeatsTaken;
        };
    }

    @Override
    public void observe(EnrolmentSpec.Check check) {
        EnrolmentSpec.State state = view();
        check.sections(state.sections())
                .transcripts(state.transcripts())
                .overloaded(state.overloaded())
                .lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + registrar;
    }
}
