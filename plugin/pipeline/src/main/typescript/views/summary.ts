import type { Spec } from '../data'
import { type Child, h } from '../dom'
import { parseIndex } from '../route'
import { filterByStatus, listReplays, TRACE_ORDER, TRACE_STATUSES } from '../status'
import { formatCount, formatNumber, renderInlineCode } from '../text'
import { renderBadge, renderMuted, renderNotice, renderSection } from '../widgets'
import { renderFailures } from './failures'
import { renderMetrics } from './figures'

export function renderSummaryView(spec: Spec, [failureIndex]: string[]): Child {
  const summaryRows = Object.entries({
    Search: renderSearch(spec),
    Sampling: spec.samples ? `${formatCount(spec.samples, 'random run')} of the spec.` : renderMuted('None.'),
    Invariants: renderInvariants(spec),
    'Temporal properties': renderTemporalProperties(spec),
    Observations: renderObservations(spec),
    'Spec tests': renderTests(spec),
    Replays: renderReplays(spec),
    ...Object.fromEntries(
      spec.generativeTests.map((test) => [test.kind === 'fuzz' ? 'Fuzzing' : 'Concurrency', test.summary]),
    ),
  }).map(([name, content]) => h('div', {}, h('dt', {}, name), h('dd', {}, content)))
  return [
    renderFailures(spec, '', parseIndex(failureIndex, spec.failures.length)),
    h('div', { class: 'card spec' }, h('p', {}, spec.headline), renderMetrics(spec)),
    spec.warnings.map((warning) =>
      renderNotice('warn', 'Warning', h('p', { class: 'lines' }, renderInlineCode(warning))),
    ),
    renderSection('What was checked, and how far', h('dl', { class: 'card facts' }, summaryRows)),
    spec.notes.length > 0 &&
      renderSection(
        'Notes',
        h('ul', {}, ...spec.notes.map((note) => h('li', { class: 'lines' }, renderInlineCode(note)))),
      ),
  ]
}

function renderSearch({ search: { complete, states, depth, deadEnds } }: Spec): Child {
  if (!complete && states === 0) return renderMuted('No state was searched.')
  const size = formatCount(states, 'state')
  const bound =
    depth < 0
      ? 'No length of behaviour was checked in full.'
      : `Every behaviour of up to ${formatCount(depth, 'step')} was checked; a longer one may still go wrong.`
  return [
    h('strong', {}, complete ? 'Complete. ' : 'Incomplete. '),
    complete ? `It visited everything that is reachable: ${size}.` : `It stopped after ${size}. ${bound}`,
    deadEnds > 0 && ` It found ${formatCount(deadEnds, 'dead end')}, where no action is enabled.`,
  ]
}

function describeIncompleteSearch(symbolic: Spec['symbolic']): string {
  if (symbolic?.proved) return 'No violation for any input, at any depth. The solver proved that.'
  return symbolic && symbolic.depth > 0
    ? `No violation for any input up to ${formatCount(symbolic.depth, 'step')}. Longer behaviours were sampled.`
    : 'No violation in the states that were visited. That is not a proof.'
}

function renderInvariants({
  invariants,
  expectedViolation,
  temporal,
  failure,
  search,
  symbolic,
  orderDependentFolds,
}: Spec): Child {
  const expected =
    expectedViolation === null || temporal.some(({ name }) => name === expectedViolation)
      ? []
      : [h('p', {}, h('code', {}, expectedViolation), ' must be violated.')]
  if (invariants.length === 0) return expected[0] ?? renderMuted('None, so no state could be found wrong.')
  const scopeText = search.complete
    ? `No violation in all ${formatCount(search.states, 'state')}${orderDependentFolds.length ? ', for one order of each order-dependent fold' : ''}.`
    : describeIncompleteSearch(symbolic)
  return [
    h('p', { class: 'chips' }, ...invariants.map((name) => h('code', {}, name))),
    h('p', {}, failure === null ? scopeText : 'The spec’s checks failed, so nothing is claimed for these.'),
    ...expected,
  ]
}

function renderTemporalProperties({ temporal, expectedViolation }: Spec): Child {
  if (temporal.length === 0) return renderMuted('None.')
  return temporal.map(({ name, verdict }) => {
    const isExpected = name === expectedViolation
    const tone = verdict === 'inconclusive' ? 'warn' : (verdict === 'violated') === isExpected ? 'good' : 'bad'
    const label = isExpected && verdict === 'violated' ? 'violated as expected' : verdict
    return h('p', { class: 'chips' }, h('code', {}, name), renderBadge({ tone, label }))
  })
}

function renderObservations(spec: Spec): Child {
  const all = Object.entries(spec.observations)
  if (all.length === 0) return renderMuted('None.')
  return all.map(([name, reached]) =>
    h(
      'p',
      { class: 'chips' },
      h('code', {}, name),
      renderBadge(reached ? { tone: 'good', label: 'reached' } : { tone: 'warn', label: 'not reached' }),
    ),
  )
}

function renderTests({ tests: { passed, failed } }: Spec): Child {
  if (passed + failed === 0) return renderMuted('None ran.')
  return h(
    'p',
    { class: 'chips' },
    failed > 0 && renderBadge({ tone: 'bad', label: `${formatNumber(failed)} failed` }),
    passed > 0 && renderBadge({ tone: 'good', label: `${formatNumber(passed)} passed` }),
  )
}

function renderReplays(spec: Spec): Child {
  const all = listReplays(spec)
  if (all.length === 0) return renderMuted('No trace was replayed against the code.')
  const badges = TRACE_ORDER.map((status) => {
    const n = filterByStatus(all, status).length
    return (
      n > 0 && renderBadge({ ...TRACE_STATUSES[status], label: `${formatNumber(n)} ${TRACE_STATUSES[status].label}` })
    )
  })
  return h('p', { class: 'chips' }, badges)
}
