/// One user's mail. Trashed messages keep their labels but are left out of label counts and searches.
module mailbox {
  type Folder = Inbox | Archive | Trash
  /// `home` is the last folder other than the trash that held the message.
  type Message = { id: int, folder: Folder, home: Folder, seen: bool, labels: Set[str] }

  pure val FOLDERS = Set(Inbox, Archive, Trash)
  pure val LABELS = Set("work", "todo")
  pure val QUOTA = 3
  pure val PAGE_SIZE = 2

  /// Newest first.
  var messages: List[Message]
  var nextId: int
  /// The answers of the latest call: 0 and [] unless it asked for them.
  var count: int
  var page: List[int]

  pure def moved(m: Message, dest: Folder): Message =
    { ...m, folder: dest, home: if (dest == Trash) m.home else dest }

  val ids = messages.foldl(Set(), (acc, m) => acc.union(Set(m.id)))

  def holds(id: int, test: Message => bool): bool = messages.select(m => m.id == id and test(m)).length() > 0

  def labelled(label: str): List[Message] = messages.select(m => m.labels.contains(label) and m.folder != Trash)

  action init = all { messages' = [], nextId' = 1, count' = 0, page' = [] }

  action save(updated: List[Message]): bool = all { messages' = updated, nextId' = nextId, count' = 0, page' = [] }

  action update(which: Message => bool, change: Message => Message): bool =
    save(messages.foldl([], (acc, m) => acc.append(if (which(m)) change(m) else m)))

  action respond(number: int, found: List[int]): bool = all {
    count' = number, page' = found, messages' = messages, nextId' = nextId,
  }

  action deliver = all {
    messages.length() < QUOTA,
    messages' = [{ id: nextId, folder: Inbox, home: Inbox, seen: false, labels: Set() }].concat(messages),
    nextId' = nextId + 1,
    count' = 0,
    page' = [],
  }

  action setSeen(id: int, seen: bool): bool = all {
    ids.contains(id),
    update(m => m.id == id, m => { ...m, seen: seen }),
  }

  action markAllSeen(folder: Folder): bool = update(m => m.folder == folder, m => { ...m, seen: true })

  action move(id: int, folder: Folder): bool = all {
    holds(id, m => m.folder != folder),
    update(m => m.id == id, m => moved(m, folder)),
  }

  action restore(id: int): bool = all {
    holds(id, m => m.folder == Trash),
    update(m => m.id == id, m => moved(m, m.home)),
  }

  action emptyTrash = save(messages.select(m => m.folder != Trash))

  action addLabel(id: int, label: str): bool = all {
    holds(id, m => not(m.labels.contains(label))),
    update(m => m.id == id, m => { ...m, labels: m.labels.union(Set(label)) }),
  }

  action removeLabel(id: int, label: str): bool = all {
    holds(id, m => m.labels.contains(label)),
    update(m => m.id == id, m => { ...m, labels: m.labels.exclude(Set(label)) }),
  }

  action mergeLabel(source: str, target: str): bool = all {
    source != target,
    update(m => m.labels.contains(source), m => { ...m, labels: m.labels.exclude(Set(source)).union(Set(target)) }),
  }

  action unreadIn(folder: Folder): bool = respond(messages.select(m => m.folder == folder and not(m.seen)).length(), [])

  action unreadWith(label: str): bool = respond(labelled(label).select(m => not(m.seen)).length(), [])

  /// The first page of the messages with a label.
  action search(label: str): bool =
    respond(0, labelled(label).foldl([], (acc, m) => if (acc.length() < PAGE_SIZE) acc.append(m.id) else acc))

  action step = any {
    deliver,
    emptyTrash,
    nondet id = ids.oneOf()
    any {
      nondet seen = Bool.oneOf()
      setSeen(id, seen),
      nondet folder = FOLDERS.oneOf()
      move(id, folder),
      restore(id),
      nondet label = LABELS.oneOf()
      any { addLabel(id, label), removeLabel(id, label) },
    },
    nondet folder = FOLDERS.oneOf()
    any { markAllSeen(folder), unreadIn(folder) },
    nondet label = LABELS.oneOf()
    any { unreadWith(label), search(label) },
    nondet source = LABELS.oneOf()
    nondet target = LABELS.oneOf()
    mergeLabel(source, target),
  }

  invariant idsAreUnique = ids.size() == messages.length()
  invariant homeIsNotTrash = messages.select(m => m.home == Trash) == []
}
