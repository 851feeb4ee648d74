package acme;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Drives a chat server with the named bug, or a correct one for the empty name. */
public class ChatAdapter implements ChatSpec.Adapter {
    private static final List<String> USERS = List.of("ann", "bob");
    private static final List<String> ROOMS = List.of("dev", "ops");

    private final ChatServer server;
    private ChatServer.Outcome last = ChatServer.Outcome.OK;

    public ChatAdapter() {
        this(System.getProperty("bug", ""));
    }

    public ChatAdapter(String bug) {
        server = new ChatServer(ROOMS, bug);
    }

    @Override
    public void init(ChatSpec.State initial) {}

    @Override
    public void join(String user, String room) {
        last = server.join(user, room);
    }

    @Override
    public void leave(String user, String room) {
        last = server.leave(user, room);
    }

    @Override
    public void post(String user, String room, String text) {
        last = server.post(user, room, text);
    }

    @Override
    public void edit(String user, long id, String text) {
        last = server.edit(user, id, text);
    }

    @Override
    public void delete(String user, long id) {
        last = server.delete(user, id);
    }

    @Override
    public void markRead(String user, String room) {
        last = server.markRead(user, room);
    }

    @Override
    public void setMuted(String user, String room, boolean muted) {
        last = server.setMuted(user, room, muted);
    }

    @Override
    public void togglePin(String user, long id) {
        last = server.togglePin(user, id);
    }

    public ChatSpec.State view() {
        Map<String, ChatSpec.Room> rooms = new HashMap<>();
        for (ChatServer.Channel channel : server.channels()) {
            rooms.put(channel.name, room(channel));
        }
        Map<String, Map<String, Long>> unread = new HashMap<>();
        Map<String, Long> badges = new HashMap<>();
        for (String user : USERS) {
            Map<String, Long> counts = new HashMap<>();
            ROOMS.forEach(room -> counts.put(room, server.unread(user, room)));
            unread.put(user, counts);
            badges.put(user, server.badge(user));
        }
        return new ChatSpec.State(rooms, server.nextId(), unread, badges, result());
    }

    private ChatSpec.Room room(ChatServer.Channel channel) {
        List<ChatSpec.Member> members = channel.seats.values().stream()
                .map(seat -> new ChatSpec.Member(seat.user, channel.mutedBy.contains(seat.user), seat.cursor))
                .toList();
        List<ChatSpec.Message> history = server.history(channel).stream()
                .map(post -> new ChatSpec.Message(post.id, post.author, post.text, post.edited))
                .toList();
        return new ChatSpec.Room(members, history, server.pinned(channel), channel.latest);
    }

    private ChatSpec.Result result() {
        return switch (last) {
            case OK -> ChatSpec.Result.Ok;
            case ALREADY_MEMBER -> ChatSpec.Result.AlreadyMember;
            case NOT_MEMBER -> ChatSpec.Result.NotMember;
            case NOT_FOUND -> ChatSpec.Result.NotFound;
            case FORBIDDEN -> ChatSpec.Result.Forbidden;
            case TOO_MANY_PINS -> ChatSpec.Result.TooManyPins;
        };
    }

    @Override
    public void observe(ChatSpec.Check check) {
        ChatSpec.State state = view();
        check.rooms(state.rooms())
                .nextId(state.nextId())
                .unread(state.unread())
                .badges(state.badges())
                .lastResult(state.lastResult());
    }

    @Override
    public String toString() {
        return last + " " + server;
    }
}
