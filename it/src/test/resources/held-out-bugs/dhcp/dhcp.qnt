/// A DHCP server. Leases and quarantines survive a restart; offers do not. Only `reply` is observable.
module dhcp {
  type Status = Free | Offered | Bound | Quarantined
  /// `ttl` is the ticks until the address is free again.
  type Entry = { status: Status, client: str, ttl: int }
  type Kind = Offer | Exhausted | Ack | Nak | Done | Ignored
  type Reply = { kind: Kind, address: int, freeCount: int }

  pure val CLIENTS = Set("a", "b", "c")
  pure val ADDRESSES = 1.to(2)
  pure val NO_ADDRESS = 0
  pure val OFFER_TICKS = 2
  pure val LEASE_TICKS = 3
  pure val QUARANTINE_TICKS = 2
  pure val UNUSED: Entry = { status: Free, client: "", ttl: 0 }

  var entries: int -> Entry
  /// The address that each client last leased, which it is offered again if it is free.
  var preferred: str -> int
  var reply: Reply

  pure def findLowest(candidates: Set[int]): int =
    candidates.fold(NO_ADDRESS, (lowest, a) => if (lowest == NO_ADDRESS or a < lowest) a else lowest)

  pure def listFree(table: int -> Entry): Set[int] = ADDRESSES.filter(a => table.get(a).status == Free)

  def findAddress(client: str, status: Status): int =
    findLowest(ADDRESSES.filter(a => entries.get(a).client == client and entries.get(a).status == status))

  def chooseAddress(client: str): int =
    if (findAddress(client, Offered) != NO_ADDRESS) findAddress(client, Offered)
    else if (listFree(entries).contains(preferred.get(client))) preferred.get(client)
    else findLowest(listFree(entries))

  action commit(table: int -> Entry, preferences: str -> int, kind: Kind, address: int): bool = all {
    entries' = table,
    preferred' = preferences,
    reply' = { kind: kind, address: address, freeCount: listFree(table).size() },
  }

  action init = all {
    entries' = ADDRESSES.mapBy(_ => UNUSED),
    preferred' = CLIENTS.mapBy(_ => NO_ADDRESS),
    reply' = { kind: Done, address: NO_ADDRESS, freeCount: ADDRESSES.size() },
  }

  /// A client with a lease is offered its address, and the lease is unchanged. A repeated offer restarts its timer.
  action discover(client: str): bool = {
    val address = chooseAddress(client)
    if (findAddress(client, Bound) != NO_ADDRESS) commit(entries, preferred, Offer, findAddress(client, Bound))
    else if (address == NO_ADDRESS) commit(entries, preferred, Exhausted, NO_ADDRESS)
    else commit(entries.set(address, { status: Offered, client: client, ttl: OFFER_TICKS }), preferred, Offer, address)
  }

  /// Accepts an offer or renews a lease.
  action request(client: str, address: int): bool =
    if (entries.get(address).client != client) commit(entries, preferred, Nak, NO_ADDRESS)
    else commit(
      entries.set(address, { status: Bound, client: client, ttl: LEASE_TICKS }),
      preferred.set(client, address),
      Ack,
      address
    )

  action release(client: str): bool = {
    val address = findAddress(client, Bound)
    if (address == NO_ADDRESS) commit(entries, preferred, Ignored, NO_ADDRESS)
    else commit(entries.set(address, UNUSED), preferred, Done, NO_ADDRESS)
  }

  /// The client reports that another host uses its leased address.
  action decline(client: str): bool = {
    val address = findAddress(client, Bound)
    if (address == NO_ADDRESS) commit(entries, preferred, Ignored, NO_ADDRESS)
    else commit(
      entries.set(address, { status: Quarantined, client: "", ttl: QUARANTINE_TICKS }),
      preferred.set(client, NO_ADDRESS),
      Done,
      NO_ADDRESS
    )
  }

  action restart = commit(
    ADDRESSES.mapBy(a => if (entries.get(a).status == Offered) UNUSED else entries.get(a)),
    CLIENTS.mapBy(c => findAddress(c, Bound)),
    Done,
    NO_ADDRESS
  )

  action tick = commit(
    ADDRESSES.mapBy(a => if (entries.get(a).ttl <= 1) UNUSED else { ...entries.get(a), ttl: entries.get(a).ttl - 1 }),
    preferred,
    Done,
    NO_ADDRESS
  )

  action step = {
    nondet client = CLIENTS.oneOf()
    nondet address = ADDRESSES.oneOf()
    any { discover(client), request(client, address), release(client), decline(client), restart, tick }
  }

  invariant oneAddressPerClient = CLIENTS.forall(c => ADDRESSES.filter(a => entries.get(a).client == c).size() <= 1)
  invariant usedAddressesExpire = ADDRESSES.forall(a => (entries.get(a).status == Free) == (entries.get(a).ttl == 0))
  invariant leaseIsPreferred =
    ADDRESSES.forall(a => entries.get(a).status != Bound or preferred.get(entries.get(a).client) == a)
}
