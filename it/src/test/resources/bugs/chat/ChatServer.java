package acme;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Chat rooms. Unread counts and badges are kept up to date on each write, so that reading them is cheap. */
final class ChatServer {
    private static final int MAX_PINS = 2;

    enum Outcome {
        OK,
        ALREADY_MEMBER,
        NOT_MEMBER,
        NOT_FOUND,
        FORBIDDEN,
        TOO_MANY_PINS
    }

    static final class Post {
        final long id;
        final String channel;
        final String author;
        String text;
        boolean mentionsAll;
        boolean edited;

        Post(long id, String channel, String author, String text) {
            this.id = id;
            this.channel = channel;
            this.author = author;
            this.text = text;
            this.mentionsAll = mentionsAll(text);
        }

        @Override
        public String toString() {
            return List.of(id, channel, author, text, mentionsAll, edited).toString();
        }
    }

    static final class Seat {
        final String user;
        long cursor;
        long unread;
        long mentions;

        Seat(String user, long cursor) {
            this.user = user;
            this.cursor = cursor;
        }

        @Override
        public String toString() {
            return List.of(user, cursor, unread, mentions).toString();
        }
    }

    static final class Channel {
        final String name;
        /** In order of joining, which decides who moderates. */
        final Map<String, Seat> seats = new LinkedHashMap<>();

        final Set<String> mutedBy = new TreeSet<>();
        final List<Long> timeline = new ArrayList<>();
        final List<Long> pins = new ArrayList<>();
        long latest;

        Channel(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return List.of(name, seats, mutedBy, timeline, pins, latest).toString();
        }
    }

    private final String bug;
    private final Map<String, Channel> channels = new TreeMap<>();
    private final Map<Long, Post> posts = new TreeMap<>();
    private final Map<String, Long> badges = new TreeMap<>();
    private long nextId = 1;

    ChatServer(Collection<String> rooms, String bug) {
        this.bug = bug;
        rooms.forEach(name -> channels.put(name, new Channel(name)));
    }

    Outcome join(String user, String room) {
        Channel channel = channels.get(room);
        if (channel.seats.containsKey(user)) {
            return Outcome.ALREADY_MEMBER;
        }
        channel.seats.put(user, new Seat(user, bug.equals("newcomer-cursor-not-set") ? 0 : channel.latest));
        return Outcome.OK;
    }

    Outcome leave(String user, String room) {
        Channel channel = channels.get(room);
        Seat seat = channel.seats.remove(user);
        if (seat == null) {
            return Outcome.NOT_MEMBER;
        }
        if (!bug.equals("badge-survives-leaving")) {
            addToBadge(user, -alerts(channel, seat));
        }
        if (!bug.equals("mute-survives-leaving")) {
            channel.mutedBy.remove(user);
        }
        return Outcome.OK;
    }

    Outcome post(String user, String room, String text) {
        Channel channel = channels.get(room);
        Seat own = channel.seats.get(user);
        if (own == null) {
            return Outcome.NOT_MEMBER;
        }
        Post post = new Post(nextId++, room, user, text);
        posts.put(post.id, post);
        channel.timeline.add(post.id);
        channel.latest = post.id;
        catchUp(channel, own);
        for (Seat seat : channel.seats.values()) {
            if (seat != own || bug.equals("own-post-is-unread")) {
                count(channel, seat, 1, post.mentionsAll ? 1 : 0);
            }
        }
        return Outcome.OK;
    }

    Outcome edit(String user, long id, String text) {
        Outcome outcome = checkAccess(user, id);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        Post post = posts.get(id);
        if (!post.author.equals(user)) {
            return Outcome.FORBIDDEN;
        }
        if (post.text.equals(text) && !bug.equals("unchanged-text-marked-edited")) {
            return Outcome.OK;
        }
        Channel channel = channels.get(post.channel);
        boolean mentions = mentionsAll(text);
        for (Seat seat : channel.seats.values()) {
            if (id > seat.cursor && mentions != post.mentionsAll) {
                count(channel, seat, 0, mentions ? 1 : -1);
            }
        }
        post.text = text;
        post.edited = true;
        if (!bug.equals("mention-flag-stale-after-edit")) {
            post.mentionsAll = mentions;
        }
        return Outcome.OK;
    }

    Outcome delete(String user, long id) {
        Outcome outcome = checkAccess(user, id);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        Post post = posts.get(id);
        Channel channel = channels.get(post.channel);
        String moderator = channel.seats.keySet().iterator().next();
        if (!user.equals(post.author) && !user.equals(moderator)) {
            return Outcome.FORBIDDEN;
        }
        posts.remove(id);
        channel.timeline.remove(Long.valueOf(id));
        if (!bug.equals("deleted-message-holds-pin-slot")) {
            channel.pins.remove(Long.valueOf(id));
        }
        for (Seat seat : channel.seats.values()) {
            if (bug.equals("deleting-last-read-lowers-count") ? id >= seat.cursor : id > seat.cursor) {
                long before = alerts(channel, seat);
                seat.unread = Math.max(0, seat.unread - 1);
                seat.mentions = Math.max(0, seat.mentions - (post.mentionsAll ? 1 : 0));
                addToBadge(seat.user, bug.equals("deletion-ignores-mute") ? -1 : alerts(channel, seat) - before);
            }
        }
        return Outcome.OK;
    }

    Outcome markRead(String user, String room) {
        Channel channel = channels.get(room);
        Seat seat = channel.seats.get(user);
        if (seat == null) {
            return Outcome.NOT_MEMBER;
        }
        catchUp(channel, seat);
        return Outcome.OK;
    }

    Outcome setMuted(String user, String room, boolean muted) {
        Channel channel = channels.get(room);
        Seat seat = channel.seats.get(user);
        if (seat == null) {
            return Outcome.NOT_MEMBER;
        }
        long before = alerts(channel, seat);
        if (muted && !(bug.equals("second-mute-unmutes") && channel.mutedBy.contains(user))) {
            channel.mutedBy.add(user);
        } else {
            channel.mutedBy.remove(user);
        }
        addToBadge(user, alerts(channel, seat) - before);
        return Outcome.OK;
    }

    Outcome togglePin(String user, long id) {
        Outcome outcome = checkAccess(user, id);
        if (outcome != Outcome.OK) {
            return outcome;
        }
        List<Long> pins = channels.get(posts.get(id).channel).pins;
        if (pins.remove(Long.valueOf(id))) {
            return Outcome.OK;
        }
        if (pins.size() >= MAX_PINS) {
            return Outcome.TOO_MANY_PINS;
        }
        pins.add(id);
        return Outcome.OK;
    }

    private static boolean mentionsAll(String text) {
        return text.contains("@all");
    }

    private Outcome checkAccess(String user, long id) {
        Post post = posts.get(id);
        if (post == null) {
            return Outcome.NOT_FOUND;
        }
        return channels.get(post.channel).seats.containsKey(user) ? Outcome.OK : Outcome.NOT_MEMBER;
    }

    private void catchUp(Channel channel, Seat seat) {
        seat.cursor = channel.latest;
        if (seat.unread == 0) {
            return;
        }
        if (bug.equals("reading-clears-whole-badge")) {
            badges.remove(seat.user);
        } else {
            addToBadge(seat.user, -alerts(channel, seat));
        }
        seat.unread = 0;
        if (!bug.equals("mentions-survive-reading")) {
            seat.mentions = 0;
        }
    }

    private void count(Channel channel, Seat seat, long messages, long mentions) {
        long before = alerts(channel, seat);
        seat.unread += messages;
        seat.mentions += mentions;
        addToBadge(seat.user, alerts(channel, seat) - before);
    }

    /** This room's share of the user's badge. */
    private static long alerts(Channel channel, Seat seat) {
        return channel.mutedBy.contains(seat.user) ? seat.mentions : seat.unread;
    }

    private void addToBadge(String user, long change) {
        long badge = badge(user) + change;
        if (badge > 0) {
            badges.put(user, badge);
        } else {
            badges.remove(user);
        }
    }

    Collection<Channel> channels() {
        return channels.values();
    }

    List<Post> history(Channel channel) {
        return channel.timeline.stream().map(posts::get).toList();
    }

    List<Long> pinned(Channel channel) {
        return channel.pins.stream().filter(posts::containsKey).toList();
    }

    long unread(String user, String room) {
        Seat seat = channels.get(room).seats.get(user);
        return seat == null ? 0 : seat.unread;
    }

    long badge(String user) {
        return badges.getOrDefault(user, 0L);
    }

    long nextId() {
        return nextId;
    }

    @Override
    public String toString() {
        return List.of(nextId, channels, posts, badges).toString();
    }
}
