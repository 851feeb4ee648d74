/// A text editor with a bounded undo history and an autosaved draft for crash recovery. Only `screen` is observable.
module editor {
  type Document = { text: List[str], cursor: int }
  type Edit = { before: Document, after: Document }
  /// `autosaveIn` is the ticks until the draft is written, or 0 if no autosave is scheduled.
  type Session = {
    document: Document, undos: List[Edit], redos: List[Edit], saved: List[str], draft: List[str], autosaveIn: int
  }
  type Status = Done | Rejected | Autosaved
  type Screen = { text: List[str], cursor: int, modified: bool, status: Status }

  pure val LETTERS = Set("a", "b")
  pure val MAX_LENGTH = 3
  pure val HISTORY_LIMIT = 3
  pure val AUTOSAVE_TICKS = 3

  var session: Session
  var screen: Screen

  pure def openSession(text: List[str], saved: List[str]): Session =
    { document: { text: text, cursor: 0 }, undos: [], redos: [], saved: saved, draft: text, autosaveIn: 0 }

  /// Replaces the letters from `start` up to but excluding `end`, and puts the cursor after the replacement.
  pure def splice(text: List[str], start: int, end: int, replacement: List[str]): Document = {
    text: range(end, text.length()).foldl(
      range(0, start).foldl([], (prefix, i) => prefix.append(text[i])).concat(replacement),
      (result, i) => result.append(text[i])
    ),
    cursor: start + replacement.length(),
  }

  /// Both histories have the most recent entry first.
  pure def applyEdit(s: Session, after: Document): Session = {
    val undos = [{ before: s.document, after: after }].concat(s.undos)
    {
      ...s,
      document: after,
      undos: if (undos.length() > HISTORY_LIMIT) undos.slice(0, HISTORY_LIMIT) else undos,
      redos: [],
      autosaveIn: AUTOSAVE_TICKS,
    }
  }

  action commit(s: Session, status: Status): bool = all {
    session' = s,
    screen' = { text: s.document.text, cursor: s.document.cursor, modified: s.document.text != s.saved, status: status },
  }

  action init = all {
    session' = openSession([], []),
    screen' = { text: [], cursor: 0, modified: false, status: Done },
  }

  action insert(letter: str): bool = {
    val d = session.document
    if (d.text.length() == MAX_LENGTH) commit(session, Rejected)
    else commit(session.applyEdit(splice(d.text, d.cursor, d.cursor, [letter])), Done)
  }

  action backspace = {
    val d = session.document
    if (d.cursor == 0) commit(session, Rejected)
    else commit(session.applyEdit(splice(d.text, d.cursor - 1, d.cursor, [])), Done)
  }

  action moveCursor(index: int): bool = all {
    index <= session.document.text.length() and index != session.document.cursor,
    commit({ ...session, document: { ...session.document, cursor: index } }, Done),
  }

  action undo =
    if (session.undos.length() == 0) commit(session, Rejected)
    else commit({
      ...session,
      document: session.undos.head().before,
      undos: session.undos.tail(),
      redos: [session.undos.head()].concat(session.redos),
      autosaveIn: AUTOSAVE_TICKS,
    }, Done)

  action redo =
    if (session.redos.length() == 0) commit(session, Rejected)
    else commit({
      ...session,
      document: session.redos.head().after,
      undos: [session.redos.head()].concat(session.undos),
      redos: session.redos.tail(),
      autosaveIn: AUTOSAVE_TICKS,
    }, Done)

  action save = commit({ ...session, saved: session.document.text, draft: session.document.text, autosaveIn: 0 }, Done)

  action revert = commit(openSession(session.saved, session.saved), Done)

  /// The editor crashes and reopens the draft.
  action recover = commit(openSession(session.draft, session.saved), Done)

  action tick =
    if (session.autosaveIn == 1) commit({ ...session, draft: session.document.text, autosaveIn: 0 }, Autosaved)
    else commit({ ...session, autosaveIn: if (session.autosaveIn == 0) 0 else session.autosaveIn - 1 }, Done)

  action step = any {
    nondet letter = LETTERS.oneOf()
    insert(letter),
    backspace,
    nondet index = 0.to(MAX_LENGTH).oneOf()
    moveCursor(index),
    undo,
    redo,
    save,
    revert,
    recover,
    tick,
  }

  invariant cursorInText = session.document.cursor >= 0 and session.document.cursor <= session.document.text.length()
  invariant historyIsBounded = session.undos.length() + session.redos.length() <= HISTORY_LIMIT
  invariant draftIsCurrentOrScheduled = session.autosaveIn > 0 or session.draft == session.document.text
}
