package acme;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drives a flag service with the named bug, or a correct one for the empty name. */
public class FlagsAdapter implements FlagsSpec.Adapter {
    private static final FlagService.Decision NO_DECISION = new FlagService.Decision(false, FlagService.Cause.DISABLED);

    private final FlagService service;
    private FlagService.Outcome last = FlagService.Outcome.OK;
    private FlagService.Decision decision = NO_DECISION;

    public FlagsAdapter() {
        this(System.getProperty("bug", ""));
    }

    public FlagsAdapter(String bug) {
        service = new FlagService(bug);
        service.defineFlag("payments");
        service.defineFlag("wallet", "payments");
        service.defineSegment("staff");
        service.defineSegment("trial");
    }

    @Override
    public void init(FlagsSpec.State initial) {}

    @Override
    public void toggle(String flag) {
        remember(service.toggle(flag));
    }

    @Override
    public void addRule(String flag, String segment, boolean serve) {
        remember(service.addRule(flag, segment, serve));
    }

    @Override
    public void removeRule(String flag, String segment) {
        remember(service.removeRule(flag, segment));
    }

    @Override
    public void rollback(String flag) {
        remember(service.rollback(flag));
    }

    @Override
    public void addMember(String segment, String user) {
        remember(service.addMember(segment, user));
    }

    @Override
    public void clearSegment(String segment) {
        remember(service.clearSegment(segment));
    }

    @Override
    public void evaluate(String flag, String user) {
        last = FlagService.Outcome.OK;
        decision = service.evaluate(flag, user);
    }

    private void remember(FlagService.Outcome outcome) {
        last = outcome;
        decision = NO_DECISION;
    }

    public FlagsSpec.State view() {
        Map<String, FlagsSpec.Config> configs = new HashMap<>();
        Map<String, FlagsSpec.Config> previous = new HashMap<>();
        for (FlagService.Flag flag : service.flags()) {
            configs.put(flag.key, config(flag.live));
            previous.put(flag.key, config(flag.backup));
        }
        Map<String, Set<String>> members = new HashMap<>();
        service.segments().forEach((segment, users) -> members.put(segment, Set.copyOf(users)));
        return new FlagsSpec.State(
                configs, previous, members, result(), new FlagsSpec.Evaluation(decision.value(), reason()));
    }

    private static FlagsSpec.Config config(FlagService.Settings settings) {
        List<FlagsSpec.Rule> rules = settings.rules().stream()
                .map(rule -> new FlagsSpec.Rule(rule.segment(), rule.value()))
                .toList();
        return new FlagsSpec.Config(settings.enabled(), rules);
    }

    private FlagsSpec.Result result() {
        return switch (last) {
            case OK -> FlagsSpec.Result.Ok;
            case UNCHANGED -> FlagsSpec.Result.Unchanged;
            case DUPLICATE -> FlagsSpec.Result.Duplicate;
            case NOT_FOUND -> FlagsSpec.Result.NotFound;
        };
    }

    private FlagsSpec.Reason reason() {
        return switch (decision.cause()) {
            case DISABLED -> FlagsSpec.Reason.Disabled;
            case PREREQUISITE -> FlagsSpec.Reason.PrerequisiteOff;
            case RULE -> FlagsSpec.Reason.RuleMatch;
            case DEFAULT -> FlagsSpec.Reason.Fallthrough;
        };
    }

    @Override
    public void observe(FlagsSpec.Check check) {
        FlagsSpec.State state = view();
        check.configs(state.configs())
                .previous(state.previous())
                .members(state.members())
                .result(state.result())
                .answer(state.answer());
    }

    @Override
    public String toString() {
        return last + " " + decision + " " + service;
    }
}
