import type { Spec, Trace } from '../data'
import { type Child, h, setChildren } from '../dom'
import { buildHref } from '../route'
import { listReplays, sortBySeverity, TRACE_ORDER, TRACE_STATUSES } from '../status'
import { formatCount, formatNumber, renderInlineCode, splitParagraphs, truncateText } from '../text'
import {
  paginateList,
  renderBadge,
  renderEmptyState,
  renderMuted,
  renderRow,
  renderSection,
  renderTable,
} from '../widgets'

interface Filter {
  text: string
  status: string
  kind: string
}

// Preserves each spec's filter across navigation to a trace and back.
const filters = new WeakMap<Spec, Filter>()

export function renderTracesView(spec: Spec): Child {
  if (spec.traces.length === 0)
    return renderEmptyState('No traces', 'Traces are made once the spec passes its own checks.')
  const filter = filters.get(spec) ?? { text: '', status: '', kind: '' }
  filters.set(spec, filter)
  const traces = sortBySeverity(listReplays(spec), TRACE_ORDER)
  const otherTraces = spec.traces.filter((trace) => trace.test === '')
  if (traces.length === 0) return renderTraceTable(spec, otherTraces)
  const results = h('div', {})
  const size = h('span', { class: 'muted', role: 'status' })

  function renderResults() {
    const matchingTraces = traces.filter((trace) => matchesFilter(trace, filter))
    size.textContent = `${formatNumber(matchingTraces.length)} of ${formatCount(traces.length, 'replay')}`
    setChildren(
      results,
      matchingTraces.length
        ? renderTraceTable(spec, matchingTraces)
        : renderEmptyState('No trace matches', 'Try fewer words or another filter.'),
    )
  }
  function bindFilter(key: keyof Filter, control: HTMLInputElement | HTMLSelectElement) {
    control.value = filter[key]
    control.addEventListener('input', () => {
      filter[key] = control.value
      renderResults()
    })
    return control
  }
  function renderSelect(key: 'status' | 'kind', label: (trace: Trace) => string) {
    const options = [...new Map(traces.map((trace) => [trace[key], label(trace)]))]
    const select = h(
      'select',
      { 'aria-label': `Filter by ${key}` },
      h('option', { value: '' }, `Any ${key}`),
      options.map(([value, text]) => h('option', { value }, text)),
    )
    return bindFilter(key, select)
  }

  renderResults()
  const hint = 'Filter by name, description or call'
  return [
    otherTraces.length > 0 && [
      renderSection('Failures and counterexamples', renderTraceTable(spec, otherTraces)),
      renderSection('Replays'),
    ],
    h(
      'div',
      { class: 'toolbar', role: 'search' },
      bindFilter('text', h('input', { type: 'search', placeholder: hint, 'aria-label': hint })),
      renderSelect('status', (trace) => TRACE_STATUSES[trace.status].label),
      renderSelect('kind', (trace) => trace.kind),
      size,
    ),
    results,
  ]
}

function matchesFilter(trace: Trace, { text, status, kind }: Filter): boolean {
  if ((status && trace.status !== status) || (kind && trace.kind !== kind)) return false
  if (!text) return true
  const searchText = [trace.id, trace.description, trace.test, ...trace.steps.map((step) => step.label)]
    .join('\n')
    .toLowerCase()
  const words = text.toLowerCase().split(/\s+/)
  return words.every((word) => searchText.includes(word))
}

function renderTraceTable(spec: Spec, traces: Trace[]): Child {
  const traceTable = renderTable(['Status', 'Trace', 'Kind', 'Steps'], null, 'list')
  const moreButton = paginateList(traceTable.querySelector('tbody') ?? traceTable, traces, 100, (trace) =>
    renderRow(
      renderBadge(TRACE_STATUSES[trace.status]),
      [
        h('a', { class: 'mono', href: buildHref(spec.name, 'traces', trace.id) }, trace.id),
        h('p', { class: 'muted' }, renderInlineCode(truncateText(splitParagraphs(trace.description)[0] ?? '', 200))),
      ],
      trace.kind,
      [
        trace.steps.length ? formatNumber(trace.steps.length - 1) : '–',
        trace.failedStep >= 0 && renderMuted(` (fails at ${trace.failedStep})`),
      ],
    ),
  )
  return [traceTable, moreButton]
}
