module options {
  type Recovery = RestoreFailed | RestoreEarlier | NameUnrestored
  type Fault = RefusedMove | TornCopy | FailedRestore
}

/// Saves two files, all or nothing, on a disk that can fail.
module save {
  import options.*

  /// Whether new content goes to temporary files first, to be moved into place afterwards.
  const STAGES: bool
  /// What a failed move leads to: restoring that file, restoring those moved before it, naming those left changed.
  const RECOVERY: Set[Recovery]
  /// The faults that the disk can have, besides a failed write.
  const FAULTS: Set[Fault]

  type Content = Old | New | Torn
  /// A move succeeds, is refused, or falls back to a copy that fails half-way.
  type Move = NoMove | Moved | Refused | Tore
  type Outcome = Saving | Saved | Failed

  pure val FILES = Set(1, 2)

  var files: int -> Content
  /// How many files have been written, and how many moved into place.
  var written: int
  var moved: int
  var lastMove: Move
  var outcome: Outcome
  /// The files that the error says are not as they were.
  var named: Set[int]

  action init = all {
    files' = FILES.mapBy(_ => Old),
    written' = 0,
    moved' = 0,
    lastMove' = NoMove,
    outcome' = Saving,
    named' = Set(),
  }

  /// Writes a file's new content, to a temporary file if the design has those.
  action write(file: int, fails: bool): bool = all {
    files' = if (STAGES) files else files.set(file, if (fails) Torn else New),
    written' = if (fails) written else file,
    outcome' = if (fails) Failed else if (not(STAGES) and file == FILES.size()) Saved else Saving,
    moved' = moved, lastMove' = lastMove, named' = named,
  }

  /// The files that the design tries to restore when a move ends like this.
  pure def toRestore(file: int, end: Move): Set[int] = FILES.filter(other => or {
    other == file and end == Tore and RECOVERY.contains(RestoreFailed),
    other < file and end != Moved and RECOVERY.contains(RestoreEarlier),
  })

  /// Moves a temporary file into place. If that fails, restoring the files in `unrestored` fails too.
  action move(file: int, end: Move, unrestored: Set[int]): bool = {
    val afterMove = match end {
      | Moved => files.set(file, New)
      | Tore => files.set(file, Torn)
      | _ => files
    }
    val restored = toRestore(file, end).exclude(unrestored)
    all {
      files' = FILES.mapBy(other => if (restored.contains(other)) Old else afterMove.get(other)),
      moved' = if (end == Moved) file else moved,
      lastMove' = end,
      outcome' = if (end != Moved) Failed else if (file == FILES.size()) Saved else Saving,
      named' = if (RECOVERY.contains(NameUnrestored)) unrestored else Set(),
      written' = written,
    }
  }

  pure val ENDS = Set(Moved, Refused, Tore).filter(end => match end {
    | Refused => FAULTS.contains(RefusedMove)
    | Tore => FAULTS.contains(TornCopy)
    | _ => true
  })

  action step = all {
    outcome == Saving,
    if (written < FILES.size()) {
      nondet fails = Bool.oneOf()
      write(written + 1, fails)
    } else {
      nondet end = ENDS.oneOf()
      val atRisk = if (FAULTS.contains(FailedRestore)) toRestore(moved + 1, end) else Set()
      nondet unrestored = atRisk.powerset().oneOf()
      move(moved + 1, end, unrestored)
    },
  }

  invariant failureIsHonest = outcome == Failed implies FILES.forall(file => files.get(file) == Old or named.contains(file))
  invariant successIsWhole = outcome == Saved implies FILES.forall(file => files.get(file) == New)

  observation canSucceed = outcome == Saved
}

/// Write in place.
module design1 {
  import options.*
  import save(STAGES = false, RECOVERY = Set(), FAULTS = Set()).*
}

/// Stage, then rename.
module design2 {
  import options.*
  import save(STAGES = true, RECOVERY = Set(), FAULTS = Set(RefusedMove)).*
}

/// Fall back to a copy where a rename does not work.
module design3 {
  import options.*
  import save(STAGES = true, RECOVERY = Set(), FAULTS = Set(RefusedMove, TornCopy)).*
}

/// Restore the file that failed.
module design4 {
  import options.*
  import save(STAGES = true, RECOVERY = Set(RestoreFailed), FAULTS = Set(RefusedMove, TornCopy, FailedRestore)).*
}

/// Restore the files moved earlier.
module design5 {
  import options.*
  import save(STAGES = true, RECOVERY = Set(RestoreEarlier), FAULTS = Set(RefusedMove, TornCopy, FailedRestore)).*
}

/// As design 5, and name those that could not be restored.
module design6 {
  import options.*
  import save(
    STAGES = true, RECOVERY = Set(RestoreEarlier, NameUnrestored), FAULTS = Set(RefusedMove, TornCopy, FailedRestore)
  ).*
}

/// Restore both kinds, and name those that could not be restored.
module design7 {
  import options.*
  import save(
    STAGES = true,
    RECOVERY = Set(RestoreFailed, RestoreEarlier, NameUnrestored),
    FAULTS = Set(RefusedMove, TornCopy, FailedRestore)
  ).*
}
