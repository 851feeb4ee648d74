// Right answer: the adapter has start(), finish() and reset(): the first named action on each path, as docs/adapters.md says.
// `start` is not "only an any of named actions": it has guards of its own. Reduced from a public workflow spec.
module helper_becomes_method {
  type Job = { phase: str, runs: int }
  var job: Job
  action save(after: Job): bool = job' = after
  action init = job' = { phase: "idle", runs: 0 }
  action start = all {
    job.phase == "idle",
    any {
      all { job.runs == 0, save({ phase: "first", runs: 1 }) },
      all { job.runs > 0, save({ phase: "again", runs: 2 }) },
    },
  }
  action finish = all { job.phase != "idle", save({ ...job, phase: "idle" }) }
  action reset = save({ phase: "idle", runs: 0 })
  action step = any { start, finish, reset }
  invariant bounded = job.runs <= 2
}
