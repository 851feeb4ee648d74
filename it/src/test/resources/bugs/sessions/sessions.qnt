/// Accounts and sign-in. A device holds at most one session, and a session may do what its user's roles allow.
module sessions {
  type Result = Ok | WrongPassword | Locked | TooManySessions | NotSignedIn | SamePassword | TokenInUse | BadToken | Denied
  type Role = Viewer | Editor
  type Permission = Read | Write

  pure val USERS = Set("ann", "bob")
  pure val PASSWORDS = Set("p1", "p2")
  pure val DEVICES = Set(1, 2, 3)
  pure val TOKENS = Set("t1", "t2")
  pure val ROLES = Set(Viewer, Editor)
  pure val NONE = ""
  pure val MAX_FAILURES = 2
  pure val MAX_SESSIONS = 2
  pure val LOCK_TICKS = 2

  var passwords: str -> str
  /// Wrong passwords in a row.
  var failures: str -> int
  /// The ticks until each account's lock ends; 0 if it is not locked.
  var lockedFor: str -> int
  /// The user on each device, or NONE.
  var signedIn: int -> str
  /// Each user's one valid reset token, or NONE.
  var tokens: str -> str
  var roles: str -> Set[Role]
  var lastResult: Result

  pure def allows(role: Role, permission: Permission): bool = role == Editor or permission == Read

  def devicesOf(user: str): Set[int] = DEVICES.filter(d => signedIn.get(d) == user)

  def signedOut(devices: Set[int]): int -> str = DEVICES.mapBy(d => if (devices.contains(d)) NONE else signedIn.get(d))

  action init = all {
    passwords' = USERS.mapBy(_ => "p1"),
    failures' = USERS.mapBy(_ => 0),
    lockedFor' = USERS.mapBy(_ => 0),
    signedIn' = DEVICES.mapBy(_ => NONE),
    tokens' = USERS.mapBy(_ => NONE),
    roles' = USERS.mapBy(_ => Set()),
    lastResult' = Ok,
  }

  action keepCredentials = all { passwords' = passwords, tokens' = tokens }

  action keepLocks = all { failures' = failures, lockedFor' = lockedFor }

  action answer(result: Result): bool = all {
    lastResult' = result,
    keepCredentials, keepLocks, signedIn' = signedIn, roles' = roles,
  }

  /// Replaces the session that the device had. A lock stops new sessions only.
  action signIn(user: str, password: str, device: int): bool =
    if (lockedFor.get(user) > 0) answer(Locked)
    else if (password != passwords.get(user)) all {
      failures' = failures.setBy(user, n => n + 1),
      lockedFor' = if (failures.get(user) + 1 >= MAX_FAILURES) lockedFor.set(user, LOCK_TICKS) else lockedFor,
      lastResult' = WrongPassword,
      keepCredentials, signedIn' = signedIn, roles' = roles,
    }
    else if (devicesOf(user).exclude(Set(device)).size() >= MAX_SESSIONS) answer(TooManySessions)
    else all {
      signedIn' = signedIn.set(device, user),
      failures' = failures.set(user, 0),
      lastResult' = Ok,
      keepCredentials, lockedFor' = lockedFor, roles' = roles,
    }

  action signOut(device: int): bool =
    if (signedIn.get(device) == NONE) answer(NotSignedIn)
    else all {
      signedIn' = signedOut(Set(device)),
      lastResult' = Ok,
      keepCredentials, keepLocks, roles' = roles,
    }

  /// Ends the user's other sessions and voids their reset token.
  action changePassword(device: int, password: str): bool = {
    val user = signedIn.get(device)
    if (user == NONE) answer(NotSignedIn)
    else if (password == passwords.get(user)) answer(SamePassword)
    else all {
      passwords' = passwords.set(user, password),
      tokens' = tokens.set(user, NONE),
      signedIn' = signedOut(devicesOf(user).exclude(Set(device))),
      lastResult' = Ok,
      keepLocks, roles' = roles,
    }
  }

  /// The new token replaces the user's earlier one.
  action requestReset(user: str, token: str): bool =
    if (USERS.exists(u => tokens.get(u) == token)) answer(TokenInUse)
    else all {
      tokens' = tokens.set(user, token),
      lastResult' = Ok,
      passwords' = passwords, keepLocks, signedIn' = signedIn, roles' = roles,
    }

  /// Uses up the token, unlocks the account and ends all its sessions.
  action resetPassword(token: str, password: str): bool = {
    val user = USERS.fold(NONE, (found, u) => if (tokens.get(u) == token) u else found)
    if (user == NONE) answer(BadToken)
    else all {
      passwords' = passwords.set(user, password),
      tokens' = tokens.set(user, NONE),
      failures' = failures.set(user, 0),
      lockedFor' = lockedFor.set(user, 0),
      signedIn' = signedOut(devicesOf(user)),
      lastResult' = Ok,
      roles' = roles,
    }
  }

  action grant(user: str, role: Role): bool = all {
    roles' = roles.setBy(user, held => held.union(Set(role))),
    lastResult' = Ok,
    keepCredentials, keepLocks, signedIn' = signedIn,
  }

  action revoke(user: str, role: Role): bool = all {
    roles' = roles.setBy(user, held => held.exclude(Set(role))),
    lastResult' = Ok,
    keepCredentials, keepLocks, signedIn' = signedIn,
  }

  action access(device: int, permission: Permission): bool =
    if (signedIn.get(device) == NONE) answer(NotSignedIn)
    else if (roles.get(signedIn.get(device)).exists(role => allows(role, permission))) answer(Ok)
    else answer(Denied)

  /// When a lock ends, the failures that caused it are forgotten.
  action tick = all {
    lockedFor' = USERS.mapBy(u => if (lockedFor.get(u) > 0) lockedFor.get(u) - 1 else 0),
    failures' = USERS.mapBy(u => if (lockedFor.get(u) == 1) 0 else failures.get(u)),
    lastResult' = Ok,
    keepCredentials, signedIn' = signedIn, roles' = roles,
  }

  action step = any {
    nondet user = USERS.oneOf()
    nondet password = PASSWORDS.oneOf()
    nondet device = DEVICES.oneOf()
    signIn(user, password, device),
    nondet device = DEVICES.oneOf()
    signOut(device),
    nondet device = DEVICES.oneOf()
    nondet password = PASSWORDS.oneOf()
    changePassword(device, password),
    nondet user = USERS.oneOf()
    nondet token = TOKENS.oneOf()
    requestReset(user, token),
    nondet token = TOKENS.oneOf()
    nondet password = PASSWORDS.oneOf()
    resetPassword(token, password),
    nondet user = USERS.oneOf()
    nondet role = ROLES.oneOf()
    grant(user, role),
    nondet user = USERS.oneOf()
    nondet role = ROLES.oneOf()
    revoke(user, role),
    nondet device = DEVICES.oneOf()
    nondet permission = Set(Read, Write).oneOf()
    access(device, permission),
    tick,
  }

  invariant sessionsAreCapped = USERS.forall(u => devicesOf(u).size() <= MAX_SESSIONS)
  invariant lockedAtTheLimit = USERS.forall(u => (lockedFor.get(u) > 0) == (failures.get(u) == MAX_FAILURES))
  invariant tokensAreUnique = TOKENS.forall(t => USERS.filter(u => tokens.get(u) == t).size() <= 1)
}
