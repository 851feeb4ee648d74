import type { Obligation, Spec } from '../data'
import { type Child, h } from '../dom'
import { getFailureStatus, listMarkedObligations, OBLIGATION_ORDER, OBLIGATION_STATUSES } from '../status'
import { formatCount, formatNumber } from '../text'
import {
  renderBadge,
  renderEmptyState,
  renderMessage,
  renderMuted,
  renderNotice,
  renderRow,
  renderSourceLink,
  renderTable,
} from '../widgets'
import { renderFailureLinks } from './failures'

export function renderObligationsView(spec: Spec): Child {
  const rows = listMarkedObligations(spec).map((each) =>
    renderRow(
      renderBadge(each.display),
      [h('span', { class: 'mono' }, each.id), renderFailureLinks(spec, each.failures), renderWaiver(each)],
      renderSourceLink(spec, each.at),
    ),
  )
  return [
    renderGateNotice(spec),
    rows.length
      ? [renderLegend(spec), renderTable(['Status', 'Obligation', 'Where'], rows, 'list')]
      : renderEmptyState(
          'No obligations',
          'They come from a checked spec’s actions, branches, observations, runs and variables.',
        ),
  ]
}

export function renderWaiver({ waiver }: Pick<Obligation, 'waiver'>): Child {
  return waiver !== null && h('p', { class: 'waiver' }, h('strong', {}, 'Waived: '), waiver || 'no reason is given')
}

export function renderLegend(spec: Spec) {
  const obligations = listMarkedObligations(spec)
  const hasTemporal = obligations.some(({ kind }) => kind === 'temporal')
  const statuses = OBLIGATION_ORDER.filter((each) => hasTemporal || (each !== 'violated' && each !== 'inconclusive'))
  const failureStatus = getFailureStatus(obligations.flatMap(({ failures }) => failures))
  const entries = [
    ...(failureStatus ? [{ ...failureStatus, meaning: 'a test or a check fails there' }] : []),
    ...statuses.map((status) => OBLIGATION_STATUSES[status]),
  ]
  const items = entries.map(({ tone, label, meaning }) => {
    const size = obligations.filter(({ display, failures }) =>
      failures.length ? label === failureStatus?.label : display.label === label,
    ).length
    return h(
      'li',
      {},
      h('span', {}, renderBadge({ tone, label: formatNumber(size) }), h('span', { class: `cover ${tone}` }, label)),
      renderMuted(meaning),
    )
  })
  return h('ul', { class: 'legend', 'aria-label': 'Legend' }, items)
}

function renderGateNotice({ gate }: Spec) {
  if (gate === null) {
    const help = ['Add the ', h('code', {}, 'gate'), ' goal to fail the build unless each obligation is met or waived.']
    return renderNotice('plain', 'The gate is off', h('p', {}, help))
  }
  if (gate.status === 'not run') return renderNotice('plain', 'The gate did not run: the build is incomplete')
  if (gate.status === 'passed') return renderNotice('good', 'The gate passed: every obligation is met or waived')
  return renderNotice(
    'bad',
    `The gate found ${formatCount(gate.faults.length, 'fault')}`,
    gate.faults.map(renderMessage),
  )
}
