/// Course enrolment, one term at a time, with a waiting list for each full course.
module enrolment {
  type Result =
    | Ok | Waitlisted | Duplicate | AlreadyPassed | MissingPrerequisite | Clash | OverLimit
    | TooManyLists | Full | NotEnrolled | SeatsTaken
  type Course = Intro | Art | Stats | Algo
  /// A course as it runs this term. `passing` holds the students who have a pass mark.
  type Section = { seats: int, students: Set[str], waiting: List[str], passing: Set[str] }

  pure val STUDENTS = Set("ann", "bob", "cy")
  pure val CATALOGUE = Map(
    Intro -> { credits: 3, day: "Mon", seats: 1, needs: Set() },
    Art -> { credits: 2, day: "Mon", seats: 2, needs: Set() },
    Stats -> { credits: 3, day: "Tue", seats: 1, needs: Set() },
    Algo -> { credits: 4, day: "Wed", seats: 1, needs: Set(Intro) }
  )
  pure val COURSES = CATALOGUE.keys()
  pure val CREDIT_LIMIT = 5
  pure val OVERLOAD_LIMIT = 6
  pure val MAX_LISTS = 2
  pure val NEW_TERM: Course -> Section =
    COURSES.mapBy(c => { seats: CATALOGUE.get(c).seats, students: Set(), waiting: [], passing: Set() })

  var sections: Course -> Section
  /// The courses passed in earlier terms.
  var transcripts: str -> Set[Course]
  var overloaded: Set[str]
  var lastResult: Result

  pure def credits(courses: Set[Course]): int = courses.fold(0, (sum, c) => sum + CATALOGUE.get(c).credits)
  pure def hasRoom(section: Section): bool = section.students.size() < section.seats
  pure def isWaiting(section: Section, s: str): bool = section.waiting.select(w => w == s).length() > 0
  pure def seated(section: Section, s: str): Section = { ...section, students: section.students.union(Set(s)) }

  /// A student who leaves forfeits any pass mark.
  pure def without(section: Section, s: str): Section = {
    ...section,
    students: section.students.exclude(Set(s)),
    waiting: section.waiting.select(w => w != s),
    passing: section.passing.exclude(Set(s)),
  }

  def taking(s: str): Set[Course] = COURSES.filter(c => sections.get(c).students.contains(s))
  def waitingFor(s: str): Set[Course] = COURSES.filter(c => sections.get(c).isWaiting(s))
  def limit(s: str): int = if (overloaded.contains(s)) OVERLOAD_LIMIT else CREDIT_LIMIT

  /// Whether the student may take `c` beside `others`. A place on a waiting list holds no day and no credits.
  def eligibility(s: str, c: Course, others: Set[Course]): Result =
    if (transcripts.get(s).contains(c)) AlreadyPassed
    else if (not(CATALOGUE.get(c).needs.subseteq(transcripts.get(s)))) MissingPrerequisite
    else if (others.exists(o => CATALOGUE.get(o).day == CATALOGUE.get(c).day)) Clash
    else if (credits(others.union(Set(c))) > limit(s)) OverLimit
    else Ok

  /// Offers free seats down the list. A student who cannot take the offer loses the place on this list.
  def refilled(section: Section, c: Course): Section =
    section.waiting.foldl({ ...section, waiting: [] }, (acc, w) =>
      if (not(acc.hasRoom())) { ...acc, waiting: acc.waiting.append(w) }
      else if (eligibility(w, c, taking(w)) == Ok) acc.seated(w)
      else acc)

  action init = all {
    sections' = NEW_TERM,
    transcripts' = STUDENTS.mapBy(_ => Set()),
    overloaded' = Set(),
    lastResult' = Ok,
  }

  action answer(result: Result, updated: Course -> Section): bool = all {
    sections' = updated,
    lastResult' = result,
    transcripts' = transcripts,
    overloaded' = overloaded,
  }

  action enrol(student: str, course: Course): bool = {
    val section = sections.get(course)
    val verdict = eligibility(student, course, taking(student))
    if (section.students.contains(student) or section.isWaiting(student)) answer(Duplicate, sections)
    else if (verdict != Ok) answer(verdict, sections)
    else if (section.hasRoom()) answer(Ok, sections.set(course, section.seated(student)))
    else if (waitingFor(student).size() >= MAX_LISTS) answer(TooManyLists, sections)
    else answer(Waitlisted, sections.set(course, { ...section, waiting: section.waiting.append(student) }))
  }

  /// Gives up a seat or a place on the waiting list.
  action drop(student: str, course: Course): bool =
    if (not(taking(student).union(waitingFor(student)).contains(course))) answer(NotEnrolled, sections)
    else answer(Ok, sections.set(course, sections.get(course).without(student).refilled(course)))

  /// Trades one seat for another, or changes nothing.
  action swap(student: str, leaving: Course, joining: Course): bool = {
    val verdict = eligibility(student, joining, taking(student).exclude(Set(leaving)))
    if (not(taking(student).contains(leaving))) answer(NotEnrolled, sections)
    else if (taking(student).contains(joining)) answer(Duplicate, sections)
    else if (verdict != Ok) answer(verdict, sections)
    else if (not(sections.get(joining).hasRoom())) answer(Full, sections)
    else answer(Ok, sections
      .set(leaving, sections.get(leaving).without(student).refilled(leaving))
      .set(joining, sections.get(joining).seated(student)))
  }

  action resize(course: Course, seats: int): bool = {
    val section = sections.get(course)
    if (seats < section.students.size()) answer(SeatsTaken, sections)
    else answer(Ok, sections.set(course, refilled({ ...section, seats: seats }, course)))
  }

  action recordPass(student: str, course: Course): bool = {
    val section = sections.get(course)
    if (not(section.students.contains(student))) answer(NotEnrolled, sections)
    else answer(Ok, sections.set(course, { ...section, passing: section.passing.union(Set(student)) }))
  }

  action grantOverload(student: str): bool = all {
    overloaded' = overloaded.union(Set(student)),
    lastResult' = Ok,
    sections' = sections,
    transcripts' = transcripts,
  }

  /// Pass marks go on the transcripts. Nothing else outlives the term.
  action endTerm = all {
    transcripts' = STUDENTS.mapBy(s =>
      transcripts.get(s).union(COURSES.filter(c => sections.get(c).passing.contains(s)))),
    sections' = NEW_TERM,
    overloaded' = Set(),
    lastResult' = Ok,
  }

  action step = {
    nondet student = STUDENTS.oneOf()
    nondet course = COURSES.oneOf()
    any {
      enrol(student, course),
      drop(student, course),
      nondet joining = COURSES.oneOf()
      swap(student, course, joining),
      nondet seats = 1.to(2).oneOf()
      resize(course, seats),
      recordPass(student, course),
      grantOverload(student),
      endTerm,
    }
  }

  invariant seatsFairlyFilled = COURSES.forall(c => {
    val section = sections.get(c)
    section.students.size() <= section.seats and (section.hasRoom() implies section.waiting == [])
  })

  invariant everySeatAllowed =
    STUDENTS.forall(s => taking(s).forall(c => eligibility(s, c, taking(s).exclude(Set(c))) == Ok))
}
