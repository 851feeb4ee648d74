// The JSON that the plugin writes into the page. Every string in it is untrusted text.

export interface Report {
  version: 1
  project: string
  passed: boolean
  /** Multi-line messages of build failures that are not specific to a spec. */
  failures: string[]
  specs: Spec[]
}

export interface Spec {
  name: string
  file: string
  headline: string
  verdict: 'passed' | 'failed' | 'flaky' | 'partly replayed' | 'not replayed'
  /** Why the spec's own checks failed, preformatted. */
  failure: string | null
  /** The failures of the spec's checks, and the distinct failures of its tests. */
  failures: Failure[]
  tests: { passed: number; failed: number }
  invariants: string[]
  /** Those of the invariants that are plain `val`s which no setting lists. */
  inferredInvariants: string[]
  ignored: string[]
  /** The locations of the folds that were checked in one order only, and differ in another. */
  orderDependentFolds: string[]
  /** The invariant or temporal property that the build requires to be violated. */
  expectedViolation: string | null
  expectedViolationAt: SourceRange | null
  temporal: { name: string; verdict: 'holds' | 'violated' | 'inconclusive' }[]
  /** Whether each observation was reached, by its name. */
  observations: Record<string, boolean>
  samples: number
  search: Search
  /** How far the solver checked all inputs. Null when it was not used. */
  symbolic: { depth: number; proved: boolean } | null
  notes: string[]
  warnings: string[]
  /** The text of each file, by its path. */
  sources: Record<string, string>
  obligations: Obligation[]
  /** Null when the gate is not on. */
  gate: { status: 'passed' | 'failed' | 'not run'; faults: string[] } | null
  requirements: Requirement[]
  /** Null until `mvn quint:mutate` has run. */
  mutation: Mutation | null
  traces: Trace[]
  /** The index of the step after which the counterexample's steps repeat forever; -1 for none. */
  counterexampleLoop: number
  generativeTests: GenerativeTest[]
  /** The concurrent histories that a test rejected. */
  histories: History[]
  /** Null when too large to draw. */
  graph: Graph | null
}

/** Documented in docs/formats.md. */
export interface Failure {
  kind: string
  name: string | null
  at: SourceRange | null
  /** The id of one of the spec's traces. */
  trace: string | null
  calls: string[]
  headline: string
  message: string
  mismatches: Mismatch[]
  exception: string | null
  /** Empty for a failure of the spec's checks. */
  tests: string[]
  replayCount: number
  obligations: string[]
  /** The definitions through which it affects `requirements`. */
  definitions: string[]
  requirements: string[]
  rerun: string | null
  rerunOptions: string | null
  pin: string | null
}

export interface Search {
  complete: boolean
  states: number
  transitions: number
  /** Every behaviour up to this many steps was checked; -1 for none. */
  depth: number
  deadEnds: number
}

/** 1-based, with columns in code points and the end inclusive. Of nested ranges, the innermost applies. */
export interface SourceRange {
  file: string
  line: number
  column: number
  endLine: number
  endColumn: number
}

export interface Obligation {
  id: string
  kind: 'action' | 'branch' | 'observation' | 'scenario' | 'variable' | 'temporal' | 'spec'
  status: 'met' | 'unreachable' | 'not reached' | 'not compared' | 'inconclusive' | 'violated'
  /** The written reason. */
  waiver: string | null
  at: SourceRange | null
}

export interface Requirement {
  id: string
  text: string
  problem: string | null
  citations: Citation[]
}

export interface Citation {
  definition: string
  at: SourceRange | null
  status: string
  met: boolean
}

export interface Mutation {
  caught: number
  equivalent: number
  undecided: number
  survivors: Survivor[]
}

export interface Survivor {
  change: string
  at: SourceRange | null
  /** How the last step differs. */
  detail: string
  steps: Step[]
}

export interface Trace {
  id: string
  kind: 'random' | 'directed' | 'scenario' | 'pinned' | 'counterexample' | 'shrunk'
  /** Plain text, with blank lines between paragraphs and code in backticks. */
  description: string
  /** The test's class name, or empty. */
  test: string
  /** 'spec' and 'expected' are counterexamples that are not replayed. */
  status: 'passed' | 'failed' | 'flaky' | 'not run' | 'spec' | 'expected'
  /** The failure on this very trace, preformatted, or empty. */
  message: string
  /** -1 for none. */
  failedStep: number
  mismatches: Mismatch[]
  /** The id of the shrunk trace that explains this failure, or empty. */
  shrunk: string
  /** Empty when left out for size. */
  steps: Step[]
}

/** The fuzz test or the concurrent test. */
export interface GenerativeTest {
  kind: 'fuzz' | 'concurrent'
  test: string
  status: 'passed' | 'failed' | 'flaky' | 'not run'
  /** What it covered, as a sentence. */
  summary: string
}

export interface History {
  /** Its file, or the test that recorded it. */
  history: string
  headline: string
  operations: Span[]
  /** The number of earlier operations that are left out. */
  omittedCount: number
}

/** An operation of a history. Its times are ranks among the events that are shown. */
export interface Span {
  process: string
  label: string
  start: number
  /** -1 if it never completed. */
  end: number
  /** Its position in the longest linearization, from 1; 0 if it is not part of that. */
  order: number
  unexplained: boolean
}

export interface Mismatch {
  label: string
  spec: string
  code: string
}

export interface Step {
  label: string
  /** Only the variables that changed in this step; step 0 has all. */
  values: Record<string, string>
  changes: string[]
}

export interface Graph {
  states: Record<string, string>[]
  initial: number[]
  edges: Edge[]
  /** The invariants that a state violates, by its index. */
  violations: Record<number, string[]>
}

export interface Edge {
  from: number
  to: number
  label: string
}
