package acme;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Drives a merge service with the named bug, or a correct one for the empty name. */
public class ReviewsAdapter implements ReviewsSpec.Adapter {
    private final MergeService service;

    public ReviewsAdapter() {
        this(System.getProperty("bug", ""));
    }

    public ReviewsAdapter(String bug) {
        service = new MergeService(bug);
        service.open(1, "kim");
        service.open(2, "lee");
    }

    @Override
    public void init(ReviewsSpec.State initial) {}

    @Override
    public void review(long pr, String user, ReviewsSpec.Verdict verdict) {
        service.review(pr, user, verdict == ReviewsSpec.Verdict.Approve);
    }

    @Override
    public void push(long pr) {
        service.push(pr);
    }

    @Override
    public void reportCheck(long pr, long revision, boolean passed) {
        service.reportCheck(pr, revision, passed);
    }

    @Override
    public void enqueue(long pr, boolean urgent) {
        service.enqueue(pr, urgent);
    }

    @Override
    public void finishBuild(boolean passed) {
        service.finishBuild(passed);
    }

    @Override
    public void closePull(long pr) {
        service.close(pr);
    }

    @Override
    public void reopenPull(long pr) {
        service.reopen(pr);
    }

    public ReviewsSpec.State view() {
        Map<Long, ReviewsSpec.Pull> pulls = new HashMap<>();
        for (MergeService.PullRequest pull : service.pulls()) {
            Set<String> approvers = pull.reviewers(true);
            Set<String> objectors = pull.reviewers(false);
            pulls.put(pull.number, new ReviewsSpec.Pull(phase(pull), pull.head, ci(pull), approvers, objectors));
        }
        return new ReviewsSpec.State(
                pulls, service.audit().stream().map(ReviewsAdapter::entry).toList());
    }

    private static ReviewsSpec.Phase phase(MergeService.PullRequest pull) {
        return switch (pull.status) {
            case OPEN -> ReviewsSpec.Phase.Open;
            case CLOSED -> ReviewsSpec.Phase.Closed;
            case MERGED -> ReviewsSpec.Phase.Merged;
        };
    }

    private static ReviewsSpec.Ci ci(MergeService.PullRequest pull) {
        if (pull.checkPassed == null) {
            return ReviewsSpec.Ci.Pending;
        }
        return pull.checkPassed ? ReviewsSpec.Ci.Green : ReviewsSpec.Ci.Red;
    }

    private static ReviewsSpec.Entry entry(MergeService.AuditRecord logged) {
        ReviewsSpec.What what = switch (logged.action()) {
            case ENQUEUED -> ReviewsSpec.What.Enqueued;
            case EXPEDITED -> ReviewsSpec.What.Expedited;
            case EJECTED -> ReviewsSpec.What.Ejected;
            case LANDED -> ReviewsSpec.What.Landed;
        };
        return new ReviewsSpec.Entry(what, logged.number(), logged.revision(), logged.approvers());
    }

    @Override
    public void observe(ReviewsSpec.Check check) {
        ReviewsSpec.State state = view();
        check.pulls(state.pulls()).audit(state.audit());
    }

    @Override
    public String toString() {
        return service.toString();
    }
}
