// Circulation rules of a lending library. Only what the desk permits is modelled: each action's guards say when.
module library {
  pure val MEMBERS = Set("ann", "bob", "kid")
  pure val BOOKS = Set(1, 2)
  pure val NOBODY = ""

  pure val LOAN_LIMIT = Map("ann" -> 2, "bob" -> 2, "kid" -> 1)
  pure val LOAN_DAYS = 1
  pure val MAX_RENEWALS = 1
  pure val PICKUP_DAYS = 2
  pure val MAX_FINE_PER_LOAN = 2
  pure val SUSPEND_AT = 2

  var today: int

  // Per book. The numbers are 0 while it is not on loan.
  var borrower: int -> str
  var dueOn: int -> int
  var renewals: int -> int
  var finedSoFar: int -> int

  // Per book. A returned book is kept for the first member in line until the morning of keptUntil, else that is 0.
  var line: int -> List[str]
  var keptUntil: int -> int

  var owes: str -> int

  def onLoan(b) = borrower.get(b) != NOBODY
  def wanted(b) = line.get(b).length() > 0
  def inLine(m, b) = line.get(b).select(x => x == m).length() > 0
  def keptFor(m, b) = not(onLoan(b)) and wanted(b) and line.get(b).head() == m
  def loanCount(m) = BOOKS.filter(b => borrower.get(b) == m).size()
  def inGoodStanding(m) = owes.get(m) < SUSPEND_AT

  pure def pickupDeadline(waiting: List[str], day: int): int = if (waiting.length() == 0) 0 else day + PICKUP_DAYS

  action loansUnchanged = all { borrower' = borrower, dueOn' = dueOn, renewals' = renewals, finedSoFar' = finedSoFar }
  action holdsUnchanged = all { line' = line, keptUntil' = keptUntil }

  action init = all {
    today' = 0,
    borrower' = BOOKS.mapBy(_ => NOBODY),
    dueOn' = BOOKS.mapBy(_ => 0),
    renewals' = BOOKS.mapBy(_ => 0),
    finedSoFar' = BOOKS.mapBy(_ => 0),
    line' = BOOKS.mapBy(_ => []),
    keptUntil' = BOOKS.mapBy(_ => 0),
    owes' = MEMBERS.mapBy(_ => 0),
  }

  action borrow(m: str, b: int): bool = all {
    not(onLoan(b)),
    not(wanted(b)) or keptFor(m, b),
    inGoodStanding(m),
    loanCount(m) < LOAN_LIMIT.get(m),
    borrower' = borrower.set(b, m),
    dueOn' = dueOn.set(b, today + LOAN_DAYS),
    line' = line.setBy(b, waiting => waiting.select(x => x != m)),
    keptUntil' = keptUntil.set(b, 0),
    renewals' = renewals,
    finedSoFar' = finedSoFar,
    owes' = owes,
    today' = today,
  }

  // The extra days count from the due date, or from today if the book is overdue.
  action renew(b: int): bool = all {
    onLoan(b) and inGoodStanding(borrower.get(b)),
    not(wanted(b)),
    renewals.get(b) < MAX_RENEWALS,
    dueOn' = dueOn.setBy(b, due => (if (due > today) due else today) + LOAN_DAYS),
    renewals' = renewals.setBy(b, n => n + 1),
    borrower' = borrower,
    finedSoFar' = finedSoFar,
    holdsUnchanged,
    owes' = owes,
    today' = today,
  }

  action giveBack(b: int): bool = all {
    onLoan(b),
    borrower' = borrower.set(b, NOBODY),
    dueOn' = dueOn.set(b, 0),
    renewals' = renewals.set(b, 0),
    finedSoFar' = finedSoFar.set(b, 0),
    keptUntil' = keptUntil.set(b, pickupDeadline(line.get(b), today)),
    line' = line,
    owes' = owes,
    today' = today,
  }

  // One hold per member, and only on a book that is not on the open shelf.
  action placeHold(m: str, b: int): bool = all {
    onLoan(b) or wanted(b),
    borrower.get(b) != m,
    BOOKS.forall(other => not(inLine(m, other))),
    inGoodStanding(m),
    line' = line.setBy(b, waiting => waiting.append(m)),
    keptUntil' = keptUntil,
    loansUnchanged,
    owes' = owes,
    today' = today,
  }

  action cancelHold(m: str, b: int): bool = {
    val rest = line.get(b).select(x => x != m)
    all {
      inLine(m, b),
      line' = line.set(b, rest),
      keptUntil' = if (keptFor(m, b)) keptUntil.set(b, pickupDeadline(rest, today)) else keptUntil,
      loansUnchanged,
      owes' = owes,
      today' = today,
    }
  }

  action pay(m: str, amount: int): bool = all {
    amount <= owes.get(m),
    owes' = owes.setBy(m, debt => debt - amount),
    loansUnchanged,
    holdsUnchanged,
    today' = today,
  }

  // Overnight each overdue loan is fined 1, and books that nobody collected pass to the next in line.
  action nextDay = {
    val day = today + 1
    val fined = BOOKS.filter(b => onLoan(b) and dueOn.get(b) < day and finedSoFar.get(b) < MAX_FINE_PER_LOAN)
    val lapsed = BOOKS.filter(b => keptUntil.get(b) == day)
    all {
      today' = day,
      owes' = fined.fold(owes, (acc, b) => acc.setBy(borrower.get(b), debt => debt + 1)),
      finedSoFar' = fined.fold(finedSoFar, (acc, b) => acc.setBy(b, n => n + 1)),
      line' = lapsed.fold(line, (acc, b) => acc.set(b, line.get(b).tail())),
      keptUntil' = lapsed.fold(keptUntil, (acc, b) => acc.set(b, pickupDeadline(line.get(b).tail(), day))),
      borrower' = borrower,
      dueOn' = dueOn,
      renewals' = renewals,
    }
  }

  action step = {
    nondet m = oneOf(MEMBERS)
    nondet b = oneOf(BOOKS)
    nondet amount = oneOf(1.to(2))
    any {
      borrow(m, b),
      renew(b),
      giveBack(b),
      placeHold(m, b),
      cancelHold(m, b),
      pay(m, amount),
      nextDay,
    }
  }

  invariant withinLoanLimit = MEMBERS.forall(m => loanCount(m) <= LOAN_LIMIT.get(m))
  invariant keptOnlyWhenWanted = BOOKS.forall(b => (keptUntil.get(b) > today) == (wanted(b) and not(onLoan(b))))
  invariant noHoldOnOwnLoan = BOOKS.forall(b => not(inLine(borrower.get(b), b)))
}
