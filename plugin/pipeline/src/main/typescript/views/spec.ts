import type { Spec } from '../data'
import { type Child, h } from '../dom'
import { buildHref } from '../route'
import { getVerdictStatus, listReplays } from '../status'
import { formatNumber } from '../text'
import { renderBadge, renderEmptyState } from '../widgets'
import { renderGraphView } from './graph'
import { renderMutationView } from './mutation'
import { renderObligationsView } from './obligations'
import { renderRequirementsView } from './requirements'
import { renderSourceView } from './source'
import { renderSummaryView } from './summary'
import { renderTraceView } from './trace'
import { renderTracesView } from './traces'

interface Tab {
  path?: string
  title: string
  size?: (spec: Spec) => number
  view: (spec: Spec, route: string[]) => Child
  /** Returns the title of the item that `segment` selects within the tab. */
  formatItem?: (segment: string) => string
}

const TABS: Tab[] = [
  { title: 'Summary', view: renderSummaryView },
  { path: 'source', title: 'Source', view: renderSourceView, formatItem: (file) => `Source of ${file}` },
  { path: 'obligations', title: 'Obligations', size: (spec) => spec.obligations.length, view: renderObligationsView },
  {
    path: 'requirements',
    title: 'Requirements',
    size: (spec) => spec.requirements.length,
    view: renderRequirementsView,
  },
  {
    path: 'mutation',
    title: 'Mutation',
    view: renderMutationView,
    formatItem: (index) => `Survivor ${Number(index) + 1}`,
  },
  {
    path: 'traces',
    title: 'Traces',
    size: (spec) => listReplays(spec).length || spec.traces.length,
    formatItem: (id) => `Trace ${id}`,
    view: (spec, route) => (route.length ? renderTraceView(spec, route) : renderTracesView(spec)),
  },
  { path: 'graph', title: 'Graph', view: renderGraphView },
]

/** The route `failures/INDEX` selects a failure in the summary. */
function findTab(path: string | undefined): Tab | undefined {
  return TABS.find((tab) => tab.path === (path === 'failures' ? undefined : path))
}

export function getViewTitle([path, segment]: string[]): string {
  const tab = findTab(path)
  return (segment !== undefined && tab?.formatItem?.(segment)) || (tab?.title ?? 'No such view')
}

export function renderSpecView(spec: Spec, [path, ...rest]: string[]): Child {
  const current = findTab(path)
  const renderTabLink = (tab: Tab) => {
    const size = tab.size?.(spec) ?? 0
    return h(
      'a',
      {
        href: tab.path ? buildHref(spec.name, tab.path) : buildHref(spec.name),
        'aria-current': tab === current && 'page',
      },
      tab.title,
      size > 0 && h('small', {}, formatNumber(size)),
    )
  }
  return [
    h('div', { class: 'heading' }, h('h1', {}, spec.name), renderBadge(getVerdictStatus(spec))),
    h('p', { class: 'muted file' }, spec.file),
    h('nav', { class: 'tabs', 'aria-label': 'Views' }, TABS.map(renderTabLink)),
    current ? current.view(spec, rest) : renderEmptyState('No such view', 'Choose one of the tabs above.'),
  ]
}
