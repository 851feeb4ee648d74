/// A key-value store with snapshot isolation: the first committer wins. Outside a transaction each call commits alone.
/// Clients see only `data` and `reply`.
module txstore {
  type Status = Done | Found | Missing | Conflict | InTransaction | NoSavepoint
  type Reply = { status: Status, value: int }
  type Table = str -> int
  type Txn = {
    snapshot: Table,
    writes: Table,
    savepoints: List[Table],
    // Keys that others have written since the snapshot.
    overtaken: Set[str],
  }

  pure val SESSIONS = Set(1, 2)
  pure val KEYS = Set("a", "b")
  pure val VALUES = Set(1, 2)
  pure val ABSENT = 0
  pure val MAX_SAVEPOINTS = 2

  var data: Table
  /// The open transactions, by session.
  var txns: int -> Txn
  var reply: Reply

  pure def overlay(base: Table, writes: Table): Table =
    KEYS.mapBy(k => if (writes.keys().contains(k)) writes.get(k) else base.get(k))

  pure def without(open: int -> Txn, session: int): int -> Txn =
    open.keys().exclude(Set(session)).mapBy(s => open.get(s))

  pure def plain(status: Status): Reply = { status: status, value: ABSENT }

  def inTxn(session: int): bool = txns.keys().contains(session)

  def visible(session: int, key: str): int =
    if (inTxn(session)) overlay(txns.get(session).snapshot, txns.get(session).writes).get(key) else data.get(key)

  action answer(r: Reply): bool = all { reply' = r, data' = data, txns' = txns }

  action update(session: int, txn: Txn): bool = all {
    txns' = txns.put(session, txn), reply' = plain(Done), data' = data,
  }

  action discard(session: int, status: Status): bool = all {
    txns' = txns.without(session), reply' = plain(status), data' = data,
  }

  action install(session: int, writes: Table): bool = {
    val others = txns.without(session)
    all {
      data' = data.overlay(writes),
      txns' = others.keys().mapBy(s => { ...others.get(s), overtaken: others.get(s).overtaken.union(writes.keys()) }),
      reply' = plain(Done),
    }
  }

  action store(session: int, key: str, value: int): bool =
    if (inTxn(session)) update(session, { ...txns.get(session), writes: txns.get(session).writes.put(key, value) })
    else install(session, Map(key -> value))

  action init = all { data' = KEYS.mapBy(_ => ABSENT), txns' = Map(), reply' = plain(Done) }

  action begin(session: int): bool =
    if (inTxn(session)) answer(plain(InTransaction))
    else update(session, { snapshot: data, writes: Map(), savepoints: [], overtaken: Set() })

  action read(session: int, key: str): bool = {
    val value = visible(session, key)
    answer({ status: if (value == ABSENT) Missing else Found, value: value })
  }

  action write(session: int, key: str, value: int): bool = store(session, key, value)

  action delete(session: int, key: str): bool =
    if (visible(session, key) == ABSENT) answer(plain(Missing)) else store(session, key, ABSENT)

  action savepoint(session: int): bool = {
    val txn = txns.get(session)
    all {
      inTxn(session),
      txn.savepoints.length() < MAX_SAVEPOINTS,
      update(session, { ...txn, savepoints: [txn.writes].concat(txn.savepoints) }),
    }
  }

  /// Undoes the writes made since the latest savepoint, which stays in place.
  action rollbackToSavepoint(session: int): bool = {
    val txn = txns.get(session)
    all {
      inTxn(session),
      if (txn.savepoints == []) answer(plain(NoSavepoint))
      else update(session, { ...txn, writes: txn.savepoints.head() }),
    }
  }

  /// Forgets the latest savepoint and keeps the writes.
  action releaseSavepoint(session: int): bool = {
    val txn = txns.get(session)
    all {
      inTxn(session),
      if (txn.savepoints == []) answer(plain(NoSavepoint))
      else update(session, { ...txn, savepoints: txn.savepoints.tail() }),
    }
  }

  action commit(session: int): bool = {
    val txn = txns.get(session)
    all {
      inTxn(session),
      if (txn.writes.keys().intersect(txn.overtaken) == Set()) install(session, txn.writes)
      else discard(session, Conflict),
    }
  }

  action abort(session: int): bool = all { inTxn(session), discard(session, Done) }

  action step = {
    nondet session = SESSIONS.oneOf()
    any {
      begin(session),
      savepoint(session),
      rollbackToSavepoint(session),
      releaseSavepoint(session),
      commit(session),
      abort(session),
      nondet key = KEYS.oneOf()
      any {
        read(session, key),
        delete(session, key),
        nondet value = VALUES.oneOf()
        write(session, key, value),
      },
    }
  }

  invariant snapshotsDifferOnlyWhereOvertaken = txns.keys().forall(s =>
    KEYS.exclude(txns.get(s).overtaken).forall(k => txns.get(s).snapshot.get(k) == data.get(k)))
}
