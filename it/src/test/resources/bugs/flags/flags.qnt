/// Feature flags. A flag serves the value of its first rule whose segment holds the user, and is on if none does.
/// The wallet flag is only on for users who have the payments flag.
module flags {
  type Result = Ok | Unchanged | Duplicate | NotFound
  type Reason = Disabled | PrerequisiteOff | RuleMatch | Fallthrough
  type Rule = { segment: str, serve: bool }
  type Config = { enabled: bool, rules: List[Rule] }
  type Evaluation = { on: bool, reason: Reason }

  pure val FLAGS = Set("payments", "wallet")
  pure val SEGMENTS = Set("staff", "trial")
  pure val USERS = Set("ann", "bob")

  var configs: str -> Config
  /// What a rollback restores: the flag's configuration before its last change or rollback.
  var previous: str -> Config
  var members: str -> Set[str]
  var result: Result
  var answer: Evaluation

  pure val FRESH: Config = { enabled: true, rules: [] }
  pure val NO_ANSWER: Evaluation = { on: false, reason: Disabled }

  def targets(flag: str, segment: str): bool = configs.get(flag).rules.select(r => r.segment == segment).length() > 0

  def byRules(flag: str, user: str): Evaluation = {
    val matching = configs.get(flag).rules.select(r => members.get(r.segment).contains(user))
    if (not(configs.get(flag).enabled)) { on: false, reason: Disabled }
    else if (matching.length() == 0) { on: true, reason: Fallthrough }
    else { on: matching.head().serve, reason: RuleMatch }
  }

  def evaluation(flag: str, user: str): Evaluation =
    if (flag == "wallet" and configs.get(flag).enabled and not(byRules("payments", user).on))
      { on: false, reason: PrerequisiteOff }
    else byRules(flag, user)

  action init = all {
    configs' = FLAGS.mapBy(_ => FRESH),
    previous' = FLAGS.mapBy(_ => FRESH),
    members' = SEGMENTS.mapBy(_ => Set()),
    result' = Ok,
    answer' = NO_ANSWER,
  }

  action refuse(why: Result): bool = all {
    result' = why, answer' = NO_ANSWER, configs' = configs, previous' = previous, members' = members,
  }

  action publish(flag: str, config: Config): bool =
    if (config == configs.get(flag)) refuse(Unchanged)
    else all {
      configs' = configs.set(flag, config),
      previous' = previous.set(flag, configs.get(flag)),
      result' = Ok, answer' = NO_ANSWER, members' = members,
    }

  action setMembers(segment: str, users: Set[str]): bool =
    if (users == members.get(segment)) refuse(Unchanged)
    else all {
      members' = members.set(segment, users),
      result' = Ok, answer' = NO_ANSWER, configs' = configs, previous' = previous,
    }

  action toggle(flag: str): bool = publish(flag, { ...configs.get(flag), enabled: not(configs.get(flag).enabled) })

  action addRule(flag: str, segment: str, serve: bool): bool = {
    val config = configs.get(flag)
    if (targets(flag, segment)) refuse(Duplicate)
    else publish(flag, { ...config, rules: config.rules.append({ segment: segment, serve: serve }) })
  }

  action removeRule(flag: str, segment: str): bool = {
    val config = configs.get(flag)
    if (not(targets(flag, segment))) refuse(NotFound)
    else publish(flag, { ...config, rules: config.rules.select(r => r.segment != segment) })
  }

  action rollback(flag: str): bool = publish(flag, previous.get(flag))

  action addMember(segment: str, user: str): bool = setMembers(segment, members.get(segment).union(Set(user)))

  action clearSegment(segment: str): bool = setMembers(segment, Set())

  action evaluate(flag: str, user: str): bool = all {
    answer' = evaluation(flag, user),
    result' = Ok, configs' = configs, previous' = previous, members' = members,
  }

  action step = any {
    nondet flag = FLAGS.oneOf()
    toggle(flag),
    nondet flag = FLAGS.oneOf()
    nondet segment = SEGMENTS.oneOf()
    nondet serve = Set(false, true).oneOf()
    addRule(flag, segment, serve),
    nondet flag = FLAGS.oneOf()
    nondet segment = SEGMENTS.oneOf()
    removeRule(flag, segment),
    nondet flag = FLAGS.oneOf()
    rollback(flag),
    nondet segment = SEGMENTS.oneOf()
    nondet user = USERS.oneOf()
    addMember(segment, user),
    nondet segment = SEGMENTS.oneOf()
    clearSegment(segment),
    nondet flag = FLAGS.oneOf()
    nondet user = USERS.oneOf()
    evaluate(flag, user),
  }

  invariant oneRulePerSegment = FLAGS.forall(flag =>
    SEGMENTS.forall(segment => configs.get(flag).rules.select(r => r.segment == segment).length() <= 1))
  invariant walletNeedsPayments = USERS.forall(user => evaluation("wallet", user).on implies evaluation("payments", user).on)
}
