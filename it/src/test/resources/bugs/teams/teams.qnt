/// Team membership in one organisation. A call that is not allowed is not enabled; the service throws on it.
module teams {
  type Role = Viewer | Admin
  type Permission = Read | Comment | Manage
  type Grant = { team: str, user: str, role: Role }

  pure val PARENT = "eng"
  pure val CHILD = "web"
  pure val TEAMS = Set(PARENT, CHILD)
  pure val USERS = Set("ann", "bob")
  pure val ROLES = Set(Viewer, Admin)

  var members: Set[Grant]
  var invitations: Set[Grant]
  var suspended: Set[str]
  /// Whether roles in the parent team also hold in the child team.
  var inherits: bool
  var billedSeats: int
  /// The answer to the latest call if it was a lookup, otherwise empty.
  var answer: Set[Permission]

  pure def allowed(role: Role): Set[Permission] = match role {
    | Viewer => Set(Read, Comment)
    | Admin => Set(Read, Comment, Manage)
  }

  pure def at(grants: Set[Grant], team: str, user: str): Set[Grant] =
    grants.filter(g => g.team == team and g.user == user)

  pure def without(grants: Set[Grant], team: str, user: str): Set[Grant] = grants.exclude(grants.at(team, user))

  def isMember(team: str, user: str): bool = members.at(team, user) != Set()

  def isLastAdmin(team: str, user: str): bool =
    members.filter(g => g.team == team and g.role == Admin).map(g => g.user) == Set(user)

  /// A suspension ends when the user leaves their last team. Each active user takes one seat.
  action setRoster(grants: Set[Grant], blocked: Set[str]): bool = {
    val users = grants.map(g => g.user)
    all {
      members' = grants,
      suspended' = blocked.intersect(users),
      billedSeats' = users.exclude(blocked).size(),
    }
  }

  action keepRoster = all { members' = members, suspended' = suspended, billedSeats' = billedSeats }

  action noAnswer = all { answer' = Set(), inherits' = inherits }

  action init = all {
    members' = Set(), invitations' = Set(), suspended' = Set(), inherits' = true, billedSeats' = 0, answer' = Set(),
  }

  /// A second invitation replaces the first.
  action invite(team: str, user: str, role: Role): bool = all {
    not(isMember(team, user)),
    invitations' = invitations.without(team, user).union(Set({ team: team, user: user, role: role })),
    keepRoster,
    noAnswer,
  }

  action revoke(team: str, user: str): bool = all {
    invitations.at(team, user) != Set(),
    invitations' = invitations.without(team, user),
    keepRoster,
    noAnswer,
  }

  action accept(team: str, user: str): bool = all {
    invitations.at(team, user) != Set(),
    not(suspended.contains(user)),
    invitations' = invitations.without(team, user),
    setRoster(members.union(invitations.at(team, user)), suspended),
    noAnswer,
  }

  action changeRole(team: str, user: str, role: Role): bool = all {
    members.at(team, user).exists(g => g.role != role),
    not(isLastAdmin(team, user)),
    setRoster(members.without(team, user).union(Set({ team: team, user: user, role: role })), suspended),
    invitations' = invitations,
    noAnswer,
  }

  action removeMember(team: str, user: str): bool = all {
    isMember(team, user),
    not(isLastAdmin(team, user)),
    setRoster(members.without(team, user), suspended),
    invitations' = invitations,
    noAnswer,
  }

  action suspend(user: str): bool = all {
    members.exists(g => g.user == user),
    not(suspended.contains(user)),
    setRoster(members, suspended.union(Set(user))),
    invitations' = invitations,
    noAnswer,
  }

  action reinstate(user: str): bool = all {
    suspended.contains(user),
    setRoster(members, suspended.exclude(Set(user))),
    invitations' = invitations,
    noAnswer,
  }

  action setInheritance(on: bool): bool = all {
    on != inherits,
    inherits' = on,
    answer' = Set(),
    invitations' = invitations,
    keepRoster,
  }

  action permissions(team: str, user: str): bool = {
    val grants = members.at(team, user).union(if (inherits) members.at(PARENT, user) else Set())
    all {
      answer' = if (suspended.contains(user)) Set() else grants.map(g => allowed(g.role)).flatten(),
      inherits' = inherits,
      invitations' = invitations,
      keepRoster,
    }
  }

  action step = {
    nondet team = TEAMS.oneOf()
    nondet user = USERS.oneOf()
    nondet role = ROLES.oneOf()
    nondet on = Bool.oneOf()
    any {
      invite(team, user, role),
      revoke(team, user),
      accept(team, user),
      changeRole(team, user, role),
      removeMember(team, user),
      suspend(user),
      reinstate(user),
      setInheritance(on),
      permissions(team, user),
    }
  }

  invariant oneRoleEach = members.forall(g => members.at(g.team, g.user).size() == 1)
  invariant membersAreNotInvited = invitations.forall(g => not(isMember(g.team, g.user)))
  invariant onlyMembersSuspended = suspended.subseteq(members.map(g => g.user))
}
