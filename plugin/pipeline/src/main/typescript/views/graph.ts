import type { Spec } from '../data'
import { type Child, h, setChildren } from '../dom'
import { renderGraph } from '../graph/drawing'
import { computeLayout } from '../graph/layout'
import { buildModel, findShortestPath, type MergedEdge, type Model } from '../graph/model'
import { buildHref, parseIndex, replaceFragment } from '../route'
import { formatCount } from '../text'
import { renderButton, renderEmptyState, renderMuted, renderNotice, renderRow, renderTable } from '../widgets'

export function renderGraphView(spec: Spec, [segment]: string[]): Child {
  const { graph, search } = spec
  if (!graph?.states.length) {
    const reason = search.complete ? 'This one has' : 'The search of this one stopped after'
    return renderEmptyState(
      'No graph is drawn',
      `Only small models are drawn. ${reason} ${formatCount(search.states, 'state')}.`,
    )
  }
  const merged = buildModel(graph)
  const layout = computeLayout(merged)
  const { element, highlight } = renderGraph(merged, layout, select)
  const canvas = h('div', { class: 'card canvas fit' }, element)
  const panel = h('div', { class: 'panel', tabindex: -1 })
  const zoom = renderButton('Actual size', () =>
    zoom.setAttribute('aria-pressed', String(!canvas.classList.toggle('fit'))),
  )
  zoom.setAttribute('aria-pressed', 'false')

  function showState(state: number) {
    highlight(state)
    setChildren(panel, renderStateDetail(merged, state, select))
  }
  function select(state: number) {
    const fromPanel = panel.contains(document.activeElement)
    showState(state)
    replaceFragment(buildHref(spec.name, 'graph', state))
    if (fromPanel) panel.focus({ preventScroll: true })
  }

  const firstViolation = Object.keys(graph.violations).map(Number)[0]
  showState(parseIndex(segment, graph.states.length) ?? firstViolation ?? graph.initial[0] ?? 0)
  const size = `${formatCount(graph.states.length, 'state')}, ${formatCount(graph.edges.length, 'transition')}`
  return [
    h('div', { class: 'toolbar' }, zoom, h('strong', {}, size), renderMuted('Choose a state to see its values.')),
    h(
      'div',
      { class: 'graph' },
      h('div', {}, h('p', { class: 'muted key' }, formatLegend(layout.detailed, firstViolation !== undefined)), canvas),
      panel,
    ),
  ]
}

function formatLegend(detailed: boolean, hasViolation: boolean): string {
  return [
    ...(hasViolation ? ['A thick red outline marks a state that violates an invariant.'] : []),
    'A double outline marks an initial state, and a small loop a call that changes nothing.',
    'Bold arrows leave the chosen state and dashed ones enter it.',
    detailed
      ? '“+2” stands for two more calls on one arrow.'
      : 'Straight arrows are shortest paths; the rest are faint.',
  ].join(' ')
}

function renderStateDetail(merged: Model, state: number, select: (state: number) => void): Child {
  const values = Object.entries(merged.graph.states[state] ?? {}).map(([name, value]) => renderRow(name, value))
  const renderTransition = ({ from, to, labels }: MergedEdge) =>
    h(
      'li',
      {},
      h('span', { class: 'mono' }, labels.join(', ')),
      from === to ? renderMuted('stays') : renderButton(`→ ${to}`, () => select(to)),
    )
  const outgoingEdges = merged.links.filter(({ from }) => from === state)
  const path = findShortestPath(merged, state).map((link) => ({ ...link, labels: link.labels.slice(0, 1) }))
  return [
    h('h2', {}, `State ${state}`, merged.graph.initial.includes(state) && renderMuted(' (initial)')),
    merged.graph.violations[state]?.map((name) => renderNotice('bad', ['Violates ', h('code', {}, name)])),
    renderTable(['Variable', 'Value'], values, 'values'),
    h('h3', {}, 'Calls from here'),
    outgoingEdges.length
      ? h('ul', { class: 'moves' }, outgoingEdges.map(renderTransition))
      : h('p', { class: 'muted' }, 'None was found.'),
    path.length > 0 && [h('h3', {}, 'A shortest way here'), h('ol', { class: 'moves' }, path.map(renderTransition))],
  ]
}
