import type { Spec } from '../data'
import { h } from '../dom'
import { buildHref } from '../route'
import { countMetObligations, filterByStatus, listMarkedObligations, listReplays, type Tone } from '../status'
import { formatCount, formatNumber } from '../text'
import { renderMeter } from '../widgets'

interface Metric {
  value: string
  note: string
  parts: [Tone, number][]
}

/** Renders the four main metrics of `spec`, each linked to its tab. */
export function renderMetrics(spec: Spec) {
  const renderTile = (title: string, tab: string, { value, note, parts }: Metric) =>
    h(
      'a',
      { class: 'figure', href: buildHref(spec.name, tab) },
      h('small', {}, title),
      h('strong', {}, value),
      renderMeter(parts),
      h('small', {}, note),
    )
  return h(
    'div',
    { class: 'figures' },
    renderTile('States searched', 'graph', computeSearchMetric(spec)),
    renderTile('Replays passed', 'traces', computeReplayMetric(spec)),
    renderTile('Obligations met', 'obligations', computeObligationMetric(spec)),
    renderTile('Mutants caught', 'mutation', computeMutationMetric(spec)),
  )
}

function computeSearchMetric({ search, failure }: Spec): Metric {
  const value = formatNumber(search.states)
  if (search.complete) return { value, note: 'every reachable state', parts: [[failure ? 'plain' : 'good', 1]] }
  const note = search.depth < 0 ? 'incomplete' : `incomplete past ${formatCount(search.depth, 'step')}`
  return { value, note, parts: [] }
}

function computeReplayMetric(spec: Spec): Metric {
  const replays = listReplays(spec)
  const passed = filterByStatus(replays, 'passed').length
  const failed = filterByStatus(replays, 'failed').length
  const flaky = filterByStatus(replays, 'flaky').length
  const notRun = filterByStatus(replays, 'not run').length
  return {
    value: formatRatio(passed, replays.length),
    note: formatCounts({ failed, flaky, 'not run': notRun }) || (passed ? 'none failed' : 'nothing to replay'),
    parts: [
      ['good', passed],
      ['bad', failed],
      ['warn', flaky],
      ['plain', notRun],
    ],
  }
}

function computeObligationMetric(spec: Spec): Metric {
  const obligations = listMarkedObligations(spec)
  const metCount = countMetObligations(spec)
  const failing = obligations.filter(({ failures }) => failures.length).length
  const waived = obligations.filter((each) => !each.failures.length && each.waiver !== null).length
  const open = obligations.length - metCount - failing - waived
  const gateNote = spec.gate === null ? 'gate off' : `gate ${spec.gate.status}`
  return {
    value: formatRatio(metCount, obligations.length),
    note: [formatCounts({ failing, open, waived }), gateNote].filter(Boolean).join('; '),
    parts: [...Map.groupBy(obligations.reverse(), ({ display }) => display.tone)].map(([tone, group]) => [
      tone,
      group.length,
    ]),
  }
}

function computeMutationMetric({ mutation }: Spec): Metric {
  if (!mutation) return { value: '–', note: 'not run', parts: [] }
  const { caught, equivalent, undecided } = mutation
  const survived = mutation.survivors.length
  return {
    // Nothing could catch an equivalent mutant, so it is left out of the total.
    value: formatRatio(caught, caught + survived + undecided),
    note: formatCounts({ survived, undecided, equivalent }) || 'none survived',
    parts: [
      ['good', caught],
      ['warn', survived],
      ['plain', undecided],
    ],
  }
}

function formatRatio(part: number, total: number): string {
  return total ? `${formatNumber(part)} of ${formatNumber(total)}` : '–'
}

function formatCounts(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([label, n]) => (n ? `${formatNumber(n)} ${label}` : []))
    .join(', ')
}
