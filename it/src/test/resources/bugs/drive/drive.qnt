/// A file store. The owner arranges a tree and shares parts of it with a guest; a file counts against its creator's quota.
module drive {
  type Result = Ok | NotFound | Conflict | Denied | OverQuota | Cycle | Full
  type Kind = Folder | File
  type Role = NoAccess | Viewer | Editor
  /// `trashed` marks only the node that was thrown away. What lies under it is hidden with it.
  type Node = { parent: int, name: str, kind: Kind, creator: str, bytes: int, trashed: bool }

  pure val OWNER = "ann"
  pure val USERS = Set(OWNER, "bob")
  pure val ROOT = 0
  pure val LAST_ID = 3
  pure val IDS = 1.to(LAST_ID)
  pure val PLACES = ROOT.to(LAST_ID)
  pure val NAMES = Set("a", "b")
  pure val SIZES = 1.to(2)
  pure val QUOTA = 3

  var nodes: int -> Node
  /// The roles given to the guest. Each also covers everything under its node, and the strongest wins.
  var shares: int -> Role
  /// Files in the trash count until it is emptied.
  var used: str -> int
  var lastResult: Result

  pure def usage(tree: int -> Node, user: str): int =
    tree.keys().filter(id => tree.get(id).creator == user).fold(0, (sum, id) => sum + tree.get(id).bytes)

  /// A node and the folders above it, without the root.
  def lineage(id: int): Set[int] =
    IDS.fold(Set(id), (seen, _) => seen.union(seen.exclude(Set(ROOT)).map(n => nodes.get(n).parent))).exclude(Set(ROOT))

  def isLive(id: int): bool = nodes.keys().contains(id) and lineage(id).forall(n => not(nodes.get(n).trashed))

  def isFolder(id: int): bool = id == ROOT or (isLive(id) and nodes.get(id).kind == Folder)

  def named(parent: int, name: str): Set[int] =
    nodes.keys().filter(id => nodes.get(id).parent == parent and nodes.get(id).name == name and not(nodes.get(id).trashed))

  def guestRoles(id: int): Set[Role] = lineage(id).intersect(shares.keys()).map(n => shares.get(n))

  val freeIds = IDS.exclude(nodes.keys())
  val nextId = freeIds.fold(LAST_ID, (low, id) => if (id < low) id else low)

  action init = all { nodes' = Map(), shares' = Map(), used' = USERS.mapBy(_ => 0), lastResult' = Ok }

  action answer(result: Result): bool = all { lastResult' = result, nodes' = nodes, shares' = shares, used' = used }

  action store(id: int, node: Node): bool = {
    val tree = nodes.put(id, node)
    if (usage(tree, node.creator) > QUOTA) answer(OverQuota)
    else all { nodes' = tree, used' = USERS.mapBy(user => usage(tree, user)), lastResult' = Ok, shares' = shares }
  }

  action relocate(id: int, parent: int, name: str): bool =
    if (named(parent, name).exclude(Set(id)) != Set()) answer(Conflict)
    else store(id, { ...nodes.get(id), parent: parent, name: name, trashed: false })

  action mkdir(parent: int, name: str): bool =
    if (not(isFolder(parent))) answer(NotFound)
    else if (named(parent, name) != Set()) answer(Conflict)
    else if (freeIds == Set()) answer(Full)
    else store(nextId, { parent: parent, name: name, kind: Folder, creator: OWNER, bytes: 0, trashed: false })

  /// Replaces the content of a file with that name, which keeps its creator.
  action upload(user: str, parent: int, name: str, bytes: int): bool =
    if (not(isFolder(parent))) answer(NotFound)
    else if (user != OWNER and not(guestRoles(parent).contains(Editor))) answer(Denied)
    else if (named(parent, name) != Set()) {
      val id = named(parent, name).getOnlyElement()
      if (nodes.get(id).kind == Folder) answer(Conflict) else store(id, { ...nodes.get(id), bytes: bytes })
    }
    else if (freeIds == Set()) answer(Full)
    else store(nextId, { parent: parent, name: name, kind: File, creator: user, bytes: bytes, trashed: false })

  action rename(id: int, name: str): bool =
    if (not(isLive(id))) answer(NotFound) else relocate(id, nodes.get(id).parent, name)

  action move(id: int, parent: int): bool =
    if (not(isLive(id) and isFolder(parent))) answer(NotFound)
    else if (lineage(parent).contains(id)) answer(Cycle)
    else relocate(id, parent, nodes.get(id).name)

  action trash(id: int): bool =
    if (not(isLive(id))) answer(NotFound) else store(id, { ...nodes.get(id), trashed: true })

  /// A node returns to its folder, or to the root if that folder is itself in the trash.
  action restore(id: int): bool =
    if (not(nodes.keys().contains(id) and nodes.get(id).trashed)) answer(NotFound)
    else {
      val node = nodes.get(id)
      relocate(id, if (isFolder(node.parent)) node.parent else ROOT, node.name)
    }

  action emptyTrash = {
    val tree = nodes.keys().filter(id => isLive(id)).mapBy(id => nodes.get(id))
    all {
      nodes' = tree,
      shares' = shares.keys().intersect(tree.keys()).mapBy(id => shares.get(id)),
      used' = USERS.mapBy(user => usage(tree, user)),
      lastResult' = Ok,
    }
  }

  /// `NoAccess` takes back the node's own share. It does not block an inherited one.
  action share(id: int, role: Role): bool =
    if (not(isLive(id))) answer(NotFound)
    else all {
      shares' = if (role == NoAccess) shares.keys().exclude(Set(id)).mapBy(n => shares.get(n)) else shares.put(id, role),
      lastResult' = Ok,
      nodes' = nodes, used' = used,
    }

  /// The guest opens a file or a folder.
  action visit(id: int): bool =
    answer(if (not(isLive(id))) NotFound else if (guestRoles(id) == Set()) Denied else Ok)

  action step = any {
    nondet parent = PLACES.oneOf()
    nondet name = NAMES.oneOf()
    mkdir(parent, name),
    nondet user = USERS.oneOf()
    nondet parent = PLACES.oneOf()
    nondet name = NAMES.oneOf()
    nondet bytes = SIZES.oneOf()
    upload(user, parent, name, bytes),
    nondet id = IDS.oneOf()
    nondet name = NAMES.oneOf()
    rename(id, name),
    nondet id = IDS.oneOf()
    nondet parent = PLACES.oneOf()
    move(id, parent),
    nondet id = IDS.oneOf()
    trash(id),
    nondet id = IDS.oneOf()
    restore(id),
    emptyTrash,
    nondet id = IDS.oneOf()
    nondet role = Set(NoAccess, Viewer, Editor).oneOf()
    share(id, role),
    nondet id = IDS.oneOf()
    visit(id),
  }

  invariant namesAreUnique = PLACES.forall(parent => NAMES.forall(name => named(parent, name).size() <= 1))
  invariant noCycles = nodes.keys().forall(id => not(lineage(nodes.get(id).parent).contains(id)))
}
