/// A storage bucket with multipart uploads, versioning and a quota, after the manner of S3.
module uploads {
  type Content = Data(int) | DeleteMarker
  type Version = { id: int, content: Content }
  type Upload = { key: str, parts: int -> int }
  type End = Oldest | Newest
  type Fault = NoSuchKey | NoSuchUpload | UploadExists | InvalidParts | QuotaExceeded
  type Response = Accepted | Created(int) | Failed(Fault)

  pure val KEYS = Set("a", "b")
  pure val UPLOAD_IDS = Set(1, 2)
  pure val PART_NUMBERS = Set(1, 2)
  pure val SIZES = Set(1, 2)
  pure val QUOTA = 3
  /// The id of what is written while versioning is suspended. A key has at most one such version.
  pure val NULL_VERSION = 0

  // Visible to clients. Versions are listed oldest first.
  var versions: str -> List[Version]
  var response: Response

  // Internal.
  var pending: int -> Upload
  var versioning: bool
  var nextVersion: int

  pure def bytes(content: Content): int = match content {
    | Data(n) => n
    | DeleteMarker => 0
  }

  pure def uploaded(u: Upload): int = u.parts.keys().fold(0, (sum, n) => sum + u.parts.get(n))

  pure def without(m: int -> Upload, id: int): int -> Upload = m.keys().exclude(Set(id)).mapBy(k => m.get(k))

  /// Old versions and the parts of unfinished uploads count too.
  val used =
    KEYS.fold(0, (sum, key) => versions.get(key).foldl(sum, (n, v) => n + bytes(v.content)))
      + pending.keys().fold(0, (sum, id) => sum + uploaded(pending.get(id)))

  def current(key: str): Content = versions.get(key).foldl(DeleteMarker, (_, v) => v.content)

  def isOpen(id: int): bool = pending.keys().contains(id)

  action respond(r: Response): bool = all { response' = r, versions' = versions, nextVersion' = nextVersion }

  action reject(fault: Fault): bool = all { respond(Failed(fault)), pending' = pending, versioning' = versioning }

  action write(key: str, content: Content): bool = {
    val id = if (versioning) nextVersion else NULL_VERSION
    all {
      versions' = versions.setBy(key, vs => vs.select(v => v.id != id).append({ id: id, content: content })),
      nextVersion' = if (versioning) nextVersion + 1 else nextVersion,
      response' = Created(id),
      versioning' = versioning,
    }
  }

  action init = all {
    versions' = KEYS.mapBy(_ => []),
    response' = Accepted,
    pending' = Map(),
    versioning' = true,
    nextVersion' = 1,
  }

  action begin(id: int, key: str): bool =
    if (isOpen(id)) reject(UploadExists)
    else all { pending' = pending.put(id, { key: key, parts: Map() }), respond(Accepted), versioning' = versioning }

  /// Sending a part again replaces it.
  action putPart(id: int, number: int, byteCount: int): bool =
    if (not(isOpen(id))) reject(NoSuchUpload)
    else {
      val before = pending.get(id)
      val after = { ...before, parts: before.parts.put(number, byteCount) }
      if (used - uploaded(before) + uploaded(after) > QUOTA) reject(QuotaExceeded)
      else all { pending' = pending.set(id, after), respond(Accepted), versioning' = versioning }
    }

  /// The parts must be numbered from 1 without gaps.
  action complete(id: int): bool =
    if (not(isOpen(id))) reject(NoSuchUpload)
    else {
      val u = pending.get(id)
      val numbers = u.parts.keys()
      if (numbers.size() == 0 or numbers.exists(n => n > numbers.size())) reject(InvalidParts)
      else all { write(u.key, Data(uploaded(u))), pending' = pending.without(id) }
    }

  action abort(id: int): bool =
    if (not(isOpen(id))) reject(NoSuchUpload)
    else all { pending' = pending.without(id), respond(Accepted), versioning' = versioning }

  /// A copy needs room of its own, even if it then replaces a null version.
  action copy(source: str, target: str): bool =
    if (current(source) == DeleteMarker) reject(NoSuchKey)
    else if (used + bytes(current(source)) > QUOTA) reject(QuotaExceeded)
    else all { write(target, current(source)), pending' = pending }

  action delete(key: str): bool =
    if (versions.get(key).length() == 0) reject(NoSuchKey)
    else all { write(key, DeleteMarker), pending' = pending }

  /// Removes one version for good. Removing a delete marker brings back what it hid.
  action purge(key: str, which: End): bool = {
    val vs = versions.get(key)
    if (vs.length() == 0) reject(NoSuchKey)
    else all {
      versions' = versions.set(key, if (which == Oldest) vs.tail() else vs.slice(0, vs.length() - 1)),
      response' = Accepted,
      pending' = pending,
      versioning' = versioning,
      nextVersion' = nextVersion,
    }
  }

  action setVersioning(on: bool): bool = all { versioning' = on, respond(Accepted), pending' = pending }

  action uploadStep = {
    nondet id = UPLOAD_IDS.oneOf()
    any {
      nondet key = KEYS.oneOf()
      begin(id, key),
      nondet number = PART_NUMBERS.oneOf()
      nondet byteCount = SIZES.oneOf()
      putPart(id, number, byteCount),
      complete(id),
      abort(id),
    }
  }

  action objectStep = {
    nondet key = KEYS.oneOf()
    any {
      nondet target = KEYS.oneOf()
      copy(key, target),
      delete(key),
      nondet which = Set(Oldest, Newest).oneOf()
      purge(key, which),
    }
  }

  action step = any {
    uploadStep,
    objectStep,
    nondet on = Set(true, false).oneOf()
    setVersioning(on),
  }

  invariant withinQuota = used <= QUOTA
  invariant oneNullVersion = KEYS.forall(key => versions.get(key).select(v => v.id == NULL_VERSION).length() <= 1)
}
