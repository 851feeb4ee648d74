import type { Report, Spec } from '../data'
import { type Child, h } from '../dom'
import { buildHref } from '../route'
import { countMetObligations, filterByStatus, getVerdictStatus, hasFailed, listReplays } from '../status'
import { formatCount, formatNumber } from '../text'
import { renderBadge, renderEmptyState, renderIcon, renderMessage, renderNotice, renderSection } from '../widgets'
import { renderFailures } from './failures'
import { renderMetrics } from './figures'

export function renderOverview(report: Report): Child {
  const tone = report.passed ? 'good' : 'bad'
  const failureNotices = [
    ...report.failures.map((failure) => renderNotice('bad', 'The build failed', renderMessage(failure))),
    ...report.specs.flatMap((spec) => renderFailures(spec, `${spec.name}: `)),
  ]
  return [
    h(
      'div',
      { class: `verdict ${tone}` },
      renderIcon(tone),
      h('div', {}, h('h1', {}, report.passed ? 'Passed' : 'Failed'), h('p', {}, formatTotals(report.specs))),
    ),
    failureNotices.length > 0 && renderSection('Failures', failureNotices),
    failureNotices.length === 0 &&
      !report.passed &&
      renderNotice('bad', 'No cause was recorded here. See the build’s log.'),
    renderSection(
      'Specs',
      report.specs.map(renderSpecCard),
      report.specs.length === 0 &&
        renderEmptyState('No spec was checked', 'Put a `.qnt` file in `src/test/quint` and run `mvn verify`.'),
    ),
  ]
}

function formatTotals(specs: Spec[]): string {
  const failed = specs.filter(hasFailed).length
  const failureCount = specs.flatMap((spec) => spec.failures).length
  const traces = specs.flatMap(listReplays)
  const obligations = specs.flatMap((spec) => spec.obligations)
  const metCount = specs.reduce((sum, spec) => sum + countMetObligations(spec), 0)
  const notRun = filterByStatus(traces, 'not run').length
  return [
    failed
      ? `${formatNumber(failed)} of ${formatCount(specs.length, 'spec')} failed`
      : formatCount(specs.length, 'spec'),
    failureCount > 0 && formatCount(failureCount, 'distinct failure'),
    traces.length > 0 &&
      `${formatNumber(filterByStatus(traces, 'passed').length)} of ${formatCount(traces.length, 'replay')} passed`,
    notRun > 0 && `${formatNumber(notRun)} not run`,
    obligations.length > 0 && `${formatNumber(metCount)} of ${formatCount(obligations.length, 'obligation')} met`,
  ]
    .filter(Boolean)
    .join(' · ')
}

function renderSpecCard(spec: Spec) {
  return h(
    'article',
    { class: 'card spec' },
    h(
      'div',
      { class: 'heading' },
      h('h3', {}, h('a', { href: buildHref(spec.name) }, spec.name)),
      renderBadge(getVerdictStatus(spec)),
      spec.warnings.length > 0 && renderBadge({ tone: 'warn', label: formatCount(spec.warnings.length, 'warning') }),
    ),
    h('p', { class: 'muted' }, spec.headline),
    renderMetrics(spec),
  )
}
