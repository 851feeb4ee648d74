import type { Citation, Failure, Requirement, Spec } from '../data'
import { type Child, h } from '../dom'
import { getFailureStatus, type Status } from '../status'
import { renderInlineCode } from '../text'
import { renderBadge, renderEmptyState, renderIcon, renderRow, renderSourceLink, renderTable } from '../widgets'
import { renderFailureLinks } from './failures'

export function renderRequirementsView(spec: Spec): Child {
  if (spec.requirements.length === 0) {
    return renderEmptyState(
      'No requirements',
      'Give the gate a Markdown file of numbered requirements, and cite them in the spec’s doc comments: `/// @req A1`.',
    )
  }
  const rows = spec.requirements
    .map((item) => {
      const failures = spec.failures.filter((failure) => failure.requirements.includes(item.id))
      return { item, failures, status: getFailureStatus(failures) ?? getStatus(item) }
    })
    .sort((a, b) => Number(a.status.tone === 'good') - Number(b.status.tone === 'good'))
    .map(({ item, failures, status }) =>
      renderRow(renderBadge(status), [
        h('p', {}, h('strong', {}, item.id), ' ', renderInlineCode(item.text)),
        renderFailureLinks(spec, failures),
        item.problem && h('p', { class: 'problem lines' }, renderInlineCode(item.problem)),
        item.citations.map((citation) => renderCitation(spec, citation, failures)),
      ]),
    )
  return renderTable(['Status', 'Requirement, and what cites it'], rows, 'list')
}

function getStatus({ problem, citations }: Requirement): Status {
  if (problem !== null) return { tone: 'bad', label: 'problem' }
  if (citations.length === 0) return { tone: 'plain', label: 'not cited' }
  return citations.every((item) => item.met) ? { tone: 'good', label: 'met' } : { tone: 'warn', label: 'not met' }
}

function renderCitation(spec: Spec, { definition, at, status, met }: Citation, failures: Failure[]) {
  const failureStatus = getFailureStatus(failures.filter((failure) => failure.definitions.includes(definition)))
  const { tone, label } = failureStatus ?? { tone: met ? 'good' : 'warn', label: status }
  return h(
    'p',
    { class: 'chips' },
    renderIcon(tone),
    h('code', {}, definition),
    h('span', {}, label),
    renderSourceLink(spec, at),
  )
}
