package acme;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drives a sign-in service with the named bug, or a correct one for the empty name. */
public class SessionsAdapter implements SessionsSpec.Adapter {
    private final SignInService service;
    private SignInService.Outcome last = SignInService.Outcome.OK;

    public SessionsAdapter() {
        this(System.getProperty("bug", ""));
    }

    public SessionsAdapter(String bug) {
        service = new SignInService(bug, List.of("ann", "bob"), "p1");
    }

    @Override
    public void init(SessionsSpec.State initial) {}

    @Override
    public void signIn(String user, String password, long device) {
        last = service.signIn(user, password, device);
    }

    @Override
    public void signOut(long device) {
        last = service.signOut(device);
    }

    @Override
    public void changePassword(long device, String password) {
        last = service.changePassword(device, password);
    }

    @Override
    public void requestReset(String user, String token) {
        last = service.requestReset(user, token);
    }

    @Override
    public void resetPassword(String token, String password) {
        last = service.resetPassword(token, password);
    }

    @Override
    public void grant(String user, SessionsSpec.Role role) {
        last = service.grant(user, group(role));
    }

    @Override
    public void revoke(String user, SessionsSpec.Role role) {
        last = service.revoke(user, group(role));
    }

    @Override
    public void access(long device, SessionsSpec.Permission permission) {
        last = service.access(device, right(permission));
    }

    @Override
    public void tick() {
        last = service.tick();
    }

    public SessionsSpec.State view() {
        Map<String, String> passwords = new HashMap<>();
        Map<String, Long> failures = new HashMap<>();
        Map<String, Long> lockedFor = new HashMap<>();
        Map<String, String> tokens = new HashMap<>();
        Map<String, Set<SessionsSpec.Role>> roles = new HashMap<>();
        for (SignInService.Account account : service.accounts()) {
            passwords.put(account.name, account.password);
            failures.put(account.name, (long) account.failures);
            lockedFor.put(account.name, service.ticksUntilUnlock(account));
            tokens.put(account.name, account.token);
            Set<SessionsSpec.Role> held = new HashSet<>();
            account.groups.forEach(group -> held.add(role(group)));
            roles.put(account.name, held);
        }
        Map<Long, String> signedIn = new HashMap<>(Map.of(1L, "", 2L, "", 3L, ""));
        signedIn.putAll(service.sessions());
        return new SessionsSpec.State(passwords, failures, lockedFor, signedIn, tokens, roles, result());
    }

    private static SignInService.Group group(SessionsSpec.Role role) {
        return role == SessionsSpec.Role.Editor ? SignInService.Group.EDITORS : SignInService.Group.VIEWERS;
    }

    private static SessionsSpec.Role role(SignInService.Group group) {
        return group == SignInService.Group.EDITORS ? SessionsSpec.Role.Editor : SessionsSpec.Role.Viewer;
    }

    private static SignInService.Right right(SessionsSpec.Permission permission) {
        return permission == SessionsSpec.Permission.Write ? SignInService.Right.WRITE : SignInService.Right.READ;
    }

    private SessionsSpec.Result result() {
        return switch (last) {
            case OK -> SessionsSpec.Result.Ok;
            case WRONG_PASSWORD -> SessionsSpec.Result.WrongPassword;
            case LOCKED -> SessionsSpec.Result.Locked;
            case TOO_MANY_SESSIONS -> SessionsSpec.Result.TooManySessions;
            case NOT_SIGNED_IN -> SessionsSpec.Result.NotSignedIn;
            case SAME_PASSWORD -> SessionsSpec.Result.SamePassword;
            case TOKEN_IN_USE -> SessionsSpec.Result.TokenInUse;
            case BAD_TOKEN -> SessionsSpec.Result.BadToken;
            case DENIED -> SessionsSpec.Result.Denied;
        };
    }

    @Override
    public void observe(SessionsSpec.Check check) {
        SessionsSpec.State state = view();
        check.passwords(state.passwords())
                .failures(state.failures())
                .lockedFor(state.lockedFor())
                .signedIn(state.signedIn())
                .tokens(state.tokens())
                .roles(state.roles())
                .lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + service;
    }
}
