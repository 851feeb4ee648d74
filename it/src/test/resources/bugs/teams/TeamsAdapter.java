package acme;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Drives a team directory with the named bug, or a correct one for the empty name. */
public class TeamsAdapter implements TeamsSpec.Adapter {
    private final TeamDirectory directory;
    private Set<TeamDirectory.Right> answer = Set.of();

    public TeamsAdapter() {
        this(System.getProperty("bug", ""));
    }

    public TeamsAdapter(String bug) {
        directory = new TeamDirectory(bug, Map.of("web", "eng"));
    }

    @Override
    public void init(TeamsSpec.State initial) {}

    @Override
    public void invite(String team, String user, TeamsSpec.Role role) {
        command(() -> directory.invite(team, user, level(role)));
    }

    @Override
    public void revoke(String team, String user) {
        command(() -> directory.revoke(team, user));
    }

    @Override
    public void accept(String team, String user) {
        command(() -> directory.accept(team, user));
    }

    @Override
    public void changeRole(String team, String user, TeamsSpec.Role role) {
        command(() -> directory.changeRole(team, user, level(role)));
    }

    @Override
    public void removeMember(String team, String user) {
        command(() -> directory.remove(team, user));
    }

    @Override
    public void suspend(String user) {
        command(() -> directory.suspend(user));
    }

    @Override
    public void reinstate(String user) {
        command(() -> directory.reinstate(user));
    }

    @Override
    public void setInheritance(boolean on) {
        command(() -> directory.setInheritance(on));
    }

    @Override
    public void permissions(String team, String user) {
        answer = directory.permissions(team, user);
    }

    private void command(Runnable call) {
        call.run();
        answer = Set.of();
    }

    public TeamsSpec.State view() {
        return new TeamsSpec.State(
                grants(directory.members()),
                grants(directory.invitations()),
                directory.suspended(),
                directory.inherits(),
                directory.billedSeats(),
                answer.stream().map(TeamsAdapter::permission).collect(Collectors.toSet()));
    }

    private static Set<TeamsSpec.Grant> grants(Map<TeamDirectory.Key, TeamDirectory.Level> levels) {
        Set<TeamsSpec.Grant> grants = new HashSet<>();
        levels.forEach((key, level) -> grants.add(new TeamsSpec.Grant(key.team(), key.user(), role(level))));
        return grants;
    }

    private static TeamDirectory.Level level(TeamsSpec.Role role) {
        return role == TeamsSpec.Role.Admin ? TeamDirectory.Level.ADMIN : TeamDirectory.Level.VIEWER;
    }

    private static TeamsSpec.Role role(TeamDirectory.Level level) {
        return level == TeamDirectory.Level.ADMIN ? TeamsSpec.Role.Admin : TeamsSpec.Role.Viewer;
    }

    private static TeamsSpec.Permission permission(TeamDirectory.Right right) {
        return switch (right) {
            case READ -> TeamsSpec.Permission.Read;
            case COMMENT -> TeamsSpec.Permission.Comment;
            case MANAGE -> TeamsSpec.Permission.Manage;
        };
    }

    @Override
    public void observe(TeamsSpec.Check check) {
        TeamsSpec.State state = view();
        check.members(state.members())
                .invitations(state.invitations())
                .suspended(state.suspended())
                .inherits(state.inherits())
                .billedSeats(state.billedSeats())
                .answer(state.answer());
    }

    @Override
    public String toString() {
        return answer + " " + directory;
    }
}
