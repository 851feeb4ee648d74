/// One customer's subscription. Every operation is a pure function from account to account.
module billing {
  type Plan = Basic | Pro
  type Status = Inactive | Trialing | Active | PastDue
  type InvoiceStatus = Open | Paid | Void
  type Outcome = Accepted | Declined | NotAllowed
  type Invoice = { issuedOn: int, due: int, creditUsed: int, status: InvoiceStatus }
  type Account = {
    today: int,
    status: Status,
    plan: Plan,
    daysLeft: int,
    ending: bool,
    trialUsed: bool,
    cardWorks: bool,
    credit: int,
    collected: int,
    // Newest first. Only the newest can be open.
    invoices: List[Invoice],
    outcome: Outcome,
  }

  pure val TRIAL_DAYS = 1
  pure val PERIOD_DAYS = 2
  pure val GRACE_DAYS = 2

  var account: Account

  pure def price(plan: Plan): int = match plan {
    | Basic => 20
    | Pro => 30
  }

  pure def ok(a: Account): Account = { ...a, outcome: Accepted }

  pure def notAllowed(a: Account): Account = { ...a, outcome: NotAllowed }

  /// Credit is spent before the card is charged.
  pure def invoiced(a: Account, amount: int): Account = {
    val used = if (a.credit < amount) a.credit else amount
    val invoice = { issuedOn: a.today, due: amount - used, creditUsed: used, status: Open }
    { ...a, credit: a.credit - used, invoices: [invoice].concat(a.invoices) }
  }

  pure def payable(a: Account): bool = a.cardWorks or a.invoices.head().due == 0

  pure def marked(a: Account, status: InvoiceStatus): Account =
    { ...a, invoices: a.invoices.replaceAt(0, { ...a.invoices.head(), status: status }) }

  pure def paid(a: Account): Account = { ...marked(a, Paid), collected: a.collected + a.invoices.head().due }

  /// A period starts on the day it is paid for.
  pure def collect(a: Account): Account =
    if (payable(a)) { ...paid(a), status: Active, daysLeft: PERIOD_DAYS } else { ...a, status: PastDue, daysLeft: 0 }

  pure def ended(a: Account): Account = { ...a, status: Inactive, daysLeft: 0, ending: false }

  pure def writtenOff(a: Account): Account =
    { ...ended(marked(a, Void)), credit: a.credit + a.invoices.head().creditUsed }

  pure def onSubscribe(a: Account, plan: Plan, trial: bool): Account = {
    val billed = invoiced({ ...a, plan: plan }, price(plan))
    if (a.status != Inactive or (trial and a.trialUsed)) notAllowed(a)
    else if (trial) ok({ ...a, status: Trialing, plan: plan, daysLeft: TRIAL_DAYS, trialUsed: true })
    else if (payable(billed)) ok(collect(billed))
    else { ...a, outcome: Declined }
  }

  /// An upgrade is charged, and a downgrade credited, for the days left. Changes during a trial are free.
  pure def onChangePlan(a: Account, plan: Plan): Account = {
    val prorated = (price(plan) - price(a.plan)) * a.daysLeft / PERIOD_DAYS
    val changed = ok({ ...a, plan: plan })
    if (plan == a.plan or not(Set(Trialing, Active).contains(a.status))) notAllowed(a)
    else if (a.status == Trialing) changed
    else if (prorated < 0) { ...changed, credit: a.credit - prorated }
    else if (payable(invoiced(changed, prorated))) paid(invoiced(changed, prorated))
    else { ...a, outcome: Declined }
  }

  pure def onCancel(a: Account): Account =
    if (a.status == Inactive or a.ending) notAllowed(a)
    else if (a.status == PastDue) ok(writtenOff(a))
    else ok({ ...a, ending: true })

  pure def onResume(a: Account): Account = if (a.ending) ok({ ...a, ending: false }) else notAllowed(a)

  pure def onUpdateCard(a: Account, works: bool): Account = {
    val updated = ok({ ...a, cardWorks: works })
    if (a.status == PastDue) collect(updated) else updated
  }

  pure def onNextDay(before: Account): Account = {
    val a = ok({ ...before, today: before.today + 1 })
    if (a.status == Inactive) a
    else if (a.status == PastDue) {
      if (a.today - a.invoices.head().issuedOn >= GRACE_DAYS) writtenOff(a) else a
    }
    else if (a.daysLeft > 1) { ...a, daysLeft: a.daysLeft - 1 }
    else if (a.ending) ended(a)
    else collect(invoiced(a, price(a.plan)))
  }

  action init = account' = {
    today: 0, status: Inactive, plan: Basic, daysLeft: 0, ending: false, trialUsed: false,
    cardWorks: true, credit: 0, collected: 0, invoices: [], outcome: Accepted,
  }

  action subscribe(plan: Plan, trial: bool): bool = account' = onSubscribe(account, plan, trial)
  action changePlan(plan: Plan): bool = account' = onChangePlan(account, plan)
  action cancel = account' = onCancel(account)
  action resume = account' = onResume(account)
  action updateCard(works: bool): bool = account' = onUpdateCard(account, works)
  action nextDay = account' = onNextDay(account)

  action step = {
    nondet plan = Set(Basic, Pro).oneOf()
    nondet trial = Bool.oneOf()
    nondet works = Bool.oneOf()
    any { subscribe(plan, trial), changePlan(plan), cancel, resume, updateCard(works), nextDay }
  }

  invariant booksBalance =
    account.collected == account.invoices.foldl(0, (sum, i) => if (i.status == Paid) sum + i.due else sum)
  invariant openOnlyWhenPastDue =
    account.invoices.select(i => i.status == Open).length() == (if (account.status == PastDue) 1 else 0)
}
