import type { Report, Spec } from '../data'
import { type Child, h } from '../dom'
import { buildHref, matchesSegment } from '../route'
import { getVerdictStatus, hasFailed } from '../status'
import { renderButton, renderEmptyState, renderIcon } from '../widgets'
import { renderOverview } from './overview'
import { getViewTitle, renderSpecView } from './spec'

/** Renders the shared page layout and the view that the route selects. */
export function renderPage(report: Report, [name, ...rest]: string[]): { title: string; body: Child } {
  const specs = [...report.specs].sort((a, b) => Number(hasFailed(b)) - Number(hasFailed(a)))
  const passed = report.passed && report.failures.length === 0 && !specs.some(hasFailed)
  const spec = specs.find((each) => matchesSegment(name, each.name))
  const renderContent = () => {
    if (spec) return renderSpecView(spec, rest)
    if (name === undefined) return renderOverview({ ...report, specs, passed })
    return renderEmptyState(
      'No such spec',
      `This report has no spec named ${name}. The link may be from another build.`,
    )
  }
  const main = h('main', { tabindex: -1 }, renderContent())
  const skipButton = renderButton('Skip to content', () => main.focus())
  skipButton.className = 'skip'
  const sidebar = h(
    'header',
    { class: 'side' },
    h('a', { class: 'brand', href: buildHref() }, h('small', {}, 'Quint report'), report.project),
    h(
      'nav',
      { class: 'specs', 'aria-label': 'Specs' },
      h('a', { href: buildHref(), 'aria-current': name === undefined && 'page' }, 'Overview'),
      specs.map((each) => renderSpecLink(each, each === spec)),
    ),
  )
  const view = spec ? getViewTitle(rest) : name === undefined ? 'Overview' : 'No such spec'
  const title = [view, spec?.name, report.project, `Quint report: ${passed ? 'passed' : 'failed'}`]
  return { title: title.filter(Boolean).join(' · '), body: [skipButton, sidebar, main] }
}

function renderSpecLink(spec: Spec, current: boolean) {
  const { tone, label } = getVerdictStatus(spec)
  const title = `${spec.name}: ${label}`
  return h(
    'a',
    { href: buildHref(spec.name), title, 'aria-label': title, 'aria-current': current && 'page' },
    renderIcon(tone),
    h('span', {}, spec.name),
  )
}
