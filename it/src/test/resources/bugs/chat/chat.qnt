/// Chat rooms with unread counts. A muted room adds to a user's badge only what mentions everyone.
module chat {
  type Result = Ok | AlreadyMember | NotMember | NotFound | Forbidden | TooManyPins
  type Message = { id: int, author: str, text: str, edited: bool }
  type Member = { user: str, muted: bool, readUpTo: int }
  /// `members` is in order of joining, and the first is the moderator. `latest` is the last id posted here.
  type Room = { members: List[Member], history: List[Message], pins: List[int], latest: int }

  pure val USERS = Set("ann", "bob")
  pure val ROOMS = Set("dev", "ops")
  pure val MENTION = "@all"
  pure val TEXTS = Set("hi", MENTION)
  pure val MAX_PINS = 2

  var rooms: str -> Room
  var nextId: int
  /// By user, then by room.
  var unread: str -> (str -> int)
  var badges: str -> int
  var lastResult: Result

  pure def isMember(r: Room, user: str): bool = r.members.select(m => m.user == user).length() > 0

  pure def moderates(r: Room, user: str): bool = r.members.head().user == user

  pure def changeMember(r: Room, user: str, change: Member => Member): Room =
    { ...r, members: r.members.foldl([], (acc, m) => acc.append(if (m.user == user) change(m) else m)) }

  pure def caughtUp(r: Room, user: str): Room = r.changeMember(user, m => { ...m, readUpTo: r.latest })

  pure def unseen(r: Room, user: str): List[Message] =
    r.members.select(m => m.user == user).foldl([], (_, m) => r.history.select(msg => msg.id > m.readUpTo))

  pure def alerts(r: Room, user: str): int = {
    val muted = r.members.select(m => m.user == user and m.muted).length() > 0
    r.unseen(user).select(msg => not(muted) or msg.text == MENTION).length()
  }

  def roomsWith(id: int): Set[str] =
    ROOMS.filter(name => rooms.get(name).history.select(msg => msg.id == id).length() > 0)

  def roomOf(id: int): str = roomsWith(id).getOnlyElement()

  def message(id: int): Message = rooms.get(roomOf(id)).history.select(msg => msg.id == id).head()

  /// Ok if the user can see the message, or else why not.
  def access(user: str, id: int): Result =
    if (roomsWith(id) == Set()) NotFound else if (rooms.get(roomOf(id)).isMember(user)) Ok else NotMember

  /// The counts always follow from the rooms.
  action publish(after: str -> Room, result: Result): bool = all {
    rooms' = after,
    unread' = USERS.mapBy(user => ROOMS.mapBy(name => after.get(name).unseen(user).length())),
    badges' = USERS.mapBy(user => ROOMS.fold(0, (sum, name) => sum + after.get(name).alerts(user))),
    lastResult' = result,
  }

  action answer(result: Result): bool = all { publish(rooms, result), nextId' = nextId }

  action save(name: str, changed: Room): bool = all { publish(rooms.set(name, changed), Ok), nextId' = nextId }

  action init = all {
    publish(ROOMS.mapBy(_ => { members: [], history: [], pins: [], latest: 0 }), Ok),
    nextId' = 1,
  }

  /// What was said before a user joined is not unread.
  action join(user: str, room: str): bool = {
    val r = rooms.get(room)
    if (r.isMember(user)) answer(AlreadyMember)
    else save(room, { ...r, members: r.members.append({ user: user, muted: false, readUpTo: r.latest }) })
  }

  action leave(user: str, room: str): bool = {
    val r = rooms.get(room)
    if (not(r.isMember(user))) answer(NotMember)
    else save(room, { ...r, members: r.members.select(m => m.user != user) })
  }

  /// Whoever posts has read the room.
  action post(user: str, room: str, text: str): bool = {
    val r = rooms.get(room)
    val posted = { id: nextId, author: user, text: text, edited: false }
    val grown = { ...r, history: r.history.append(posted), latest: nextId }
    if (not(r.isMember(user))) answer(NotMember)
    else all { publish(rooms.set(room, grown.caughtUp(user)), Ok), nextId' = nextId + 1 }
  }

  /// Saving the same text again is not an edit.
  action edit(user: str, id: int, text: str): bool =
    if (access(user, id) != Ok) answer(access(user, id))
    else if (message(id).author != user) answer(Forbidden)
    else if (message(id).text == text) answer(Ok)
    else {
      val r = rooms.get(roomOf(id))
      val revised = { ...message(id), text: text, edited: true }
      val history = r.history.foldl([], (acc, msg) => acc.append(if (msg.id == id) revised else msg))
      save(roomOf(id), { ...r, history: history })
    }

  action delete(user: str, id: int): bool =
    if (access(user, id) != Ok) answer(access(user, id))
    else {
      val r = rooms.get(roomOf(id))
      if (message(id).author != user and not(r.moderates(user))) answer(Forbidden)
      else save(roomOf(id), { ...r, history: r.history.select(msg => msg.id != id), pins: r.pins.select(p => p != id) })
    }

  action markRead(user: str, room: str): bool =
    if (not(rooms.get(room).isMember(user))) answer(NotMember)
    else save(room, rooms.get(room).caughtUp(user))

  action setMuted(user: str, room: str, muted: bool): bool =
    if (not(rooms.get(room).isMember(user))) answer(NotMember)
    else save(room, rooms.get(room).changeMember(user, m => { ...m, muted: muted }))

  /// Any member may pin a message, or unpin one that is pinned.
  action togglePin(user: str, id: int): bool =
    if (access(user, id) != Ok) answer(access(user, id))
    else {
      val r = rooms.get(roomOf(id))
      val others = r.pins.select(p => p != id)
      if (others != r.pins) save(roomOf(id), { ...r, pins: others })
      else if (r.pins.length() >= MAX_PINS) answer(TooManyPins)
      else save(roomOf(id), { ...r, pins: r.pins.append(id) })
    }

  action step = {
    nondet user = USERS.oneOf()
    any {
      nondet room = ROOMS.oneOf()
      any {
        join(user, room),
        leave(user, room),
        nondet text = TEXTS.oneOf()
        post(user, room, text),
        markRead(user, room),
        nondet muted = Set(false, true).oneOf()
        setMuted(user, room, muted),
      },
      // The range includes one id that has not been given out.
      nondet id = 1.to(nextId).oneOf()
      any {
        nondet text = TEXTS.oneOf()
        edit(user, id, text),
        delete(user, id),
        togglePin(user, id),
      },
    }
  }

  invariant pinsAreInTheirRoom = ROOMS.forall(name =>
    rooms.get(name).pins.select(p => roomsWith(p) != Set(name)).length() == 0)
  invariant ownMessagesAreRead = tuples(USERS, ROOMS).forall(((user, name)) =>
    rooms.get(name).unseen(user).select(msg => msg.author == user).length() == 0)
}
