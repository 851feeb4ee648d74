// The label, colour and icon of each status.
import type { Failure, Obligation, Spec, Trace } from './data'

export const ICONS = { good: '✓', bad: '✕', warn: '!', void: '∅', plain: '–' }
export type Tone = keyof typeof ICONS

export interface Status {
  tone: Tone
  label: string
}

/** In descending order of severity. */
export const OBLIGATION_STATUSES: Record<Obligation['status'], Status & { meaning: string }> = {
  violated: { tone: 'bad', label: 'violated', meaning: 'the temporal property has a counterexample' },
  'not reached': { tone: 'bad', label: 'not reached', meaning: 'no trace gets there, though one may exist' },
  'not compared': {
    tone: 'warn',
    label: 'not compared',
    meaning: 'reached, but no passing replay compared state at or after that step',
  },
  inconclusive: { tone: 'warn', label: 'inconclusive', meaning: 'an incomplete check found no counterexample' },
  unreachable: { tone: 'void', label: 'unreachable', meaning: 'proved unreachable by a complete search or the solver' },
  met: {
    tone: 'good',
    label: 'met',
    meaning: 'a passing replay compared state at or after that step, or the temporal property is decided',
  },
}
export const OBLIGATION_ORDER = Object.keys(OBLIGATION_STATUSES) as Obligation['status'][]

/** In descending order of severity. */
export const TRACE_STATUSES: Record<Trace['status'], Status> = {
  spec: { tone: 'bad', label: 'fails in the spec' },
  failed: { tone: 'bad', label: 'failed' },
  flaky: { tone: 'warn', label: 'flaky' },
  'not run': { tone: 'plain', label: 'not run' },
  expected: { tone: 'good', label: 'violated as expected' },
  passed: { tone: 'good', label: 'passed' },
}
export const TRACE_ORDER = Object.keys(TRACE_STATUSES) as Trace['status'][]

export function sortBySeverity<S, T extends { status: S }>(items: T[], order: S[]): T[] {
  return [...items].sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status))
}

/** Returns the traces that have a test. A shrunk trace duplicates another trace's failure, so it is excluded. */
export function listReplays(spec: Spec): Trace[] {
  return spec.traces.filter((trace) => trace.test !== '')
}

export function filterByStatus<T extends { status: string }>(items: T[], status: T['status']): T[] {
  return items.filter((item) => item.status === status)
}

const VERDICT_TONES: Record<Spec['verdict'], Tone> = {
  passed: 'good',
  failed: 'bad',
  flaky: 'warn',
  'partly replayed': 'warn',
  'not replayed': 'plain',
}

export function getVerdictStatus(spec: Spec): Status {
  return { tone: VERDICT_TONES[spec.verdict], label: spec.verdict }
}

export function hasFailed(spec: Spec): boolean {
  return spec.verdict === 'failed'
}

/** Returns the failures of `spec` that lie at `obligation`. */
function listFailuresAt(spec: Spec, obligation: Obligation): Failure[] {
  return spec.failures.filter((failure) => failure.obligations.includes(obligation.id))
}

/** Returns the status of a definition or requirement at which `failures` lie; undefined if there are none. */
export function getFailureStatus(failures: Failure[]): Status | undefined {
  if (failures.length === 0) return undefined
  return { tone: 'bad', label: failures.some(isInCode) ? 'code differs' : 'fails in the spec' }
}

/** A test can also find a failure in the spec itself. */
function isInCode({ kind, tests }: Failure): boolean {
  return tests.length > 0 && kind !== 'invariant'
}

/** An obligation with the status to display, in which a failure takes precedence over coverage. */
export interface MarkedObligation extends Obligation {
  failures: Failure[]
  display: Status
}

/** Returns the obligations of `spec` in descending order of severity. */
export function listMarkedObligations(spec: Spec): MarkedObligation[] {
  return sortBySeverity(spec.obligations, OBLIGATION_ORDER)
    .map((obligation) => {
      const failures = listFailuresAt(spec, obligation)
      return { ...obligation, failures, display: getFailureStatus(failures) ?? OBLIGATION_STATUSES[obligation.status] }
    })
    .sort((a, b) => Math.sign(b.failures.length) - Math.sign(a.failures.length))
}

/** An obligation at which a failure lies does not count, though other replays may have met it. */
export function countMetObligations(spec: Spec): number {
  return listMarkedObligations(spec).filter(({ display }) => display.tone === 'good').length
}
