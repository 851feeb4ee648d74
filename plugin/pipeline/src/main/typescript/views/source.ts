import type { Spec } from '../data'
import { type Child, h } from '../dom'
import { buildHref, matchesSegment } from '../route'
import { renderLine, sortInnermostFirst } from '../source/listing'
import { classifyCharacters } from '../source/syntax'
import { getFailureStatus, listMarkedObligations } from '../status'
import { renderInlineCode } from '../text'
import { renderBadge, renderEmptyState, renderIcon } from '../widgets'
import { renderFailureLinks } from './failures'
import { renderLegend, renderWaiver } from './obligations'

export function renderSourceView(spec: Spec, [path, target]: string[]): Child {
  const files = Object.entries(spec.sources).sort(([a], [b]) => Number(b === spec.file) - Number(a === spec.file))
  const selectedFile = path === undefined ? files[0] : files.find(([file]) => matchesSegment(path, file))
  if (!selectedFile) return renderEmptyState('No source', `This report does not hold ${path ?? spec.file}.`)
  const [file, source] = selectedFile
  const links = files.map(([each]) =>
    h('a', { href: buildHref(spec.name, 'source', each), 'aria-current': each === file && 'true' }, each),
  )
  return [
    renderLegend(spec),
    files.length > 1 && h('nav', { class: 'files', 'aria-label': 'Files' }, links),
    h('div', { class: 'card listing' }, renderListing(spec, file, source, Number(target))),
  ]
}

function renderListing(spec: Spec, file: string, source: string, target: number): Child {
  const marks = listMarks(spec).flatMap(({ at, ...rest }) => (at?.file === file ? { ...rest, at } : []))
  const highlights = sortInnermostFirst(
    marks.map(({ at, id, display }) => ({ at, tone: display.tone, title: `${id}: ${display.label}` })),
  )
  return classifyCharacters(source).map((text, i) => {
    const number = i + 1
    const lineMarks = marks.filter(({ at }) => at.line === number)
    const element = renderLine(text, number, highlights, lineMarks[0] && renderIcon(lineMarks[0].display.tone))
    element.classList.toggle('target', number === target)
    const unmet = lineMarks
      .filter(({ display }) => display.tone !== 'good')
      .map((each) =>
        renderAnnotation(
          renderBadge(each.display),
          h('span', {}, each.id),
          renderFailureLinks(spec, each.failures),
          renderWaiver(each),
        ),
      )
    const survivors = spec.mutation?.survivors.map(
      ({ at, change }, index) =>
        at?.file === file &&
        at.line === number &&
        renderAnnotation(
          h('span', { class: 'muted' }, 'Surviving mutant:'),
          h('a', { href: buildHref(spec.name, 'mutation', index) }, renderInlineCode(change)),
        ),
    )
    return [element, unmet, survivors]
  })
}

/** Returns the obligations, after the failing definitions that have none, such as invariants. */
function listMarks(spec: Spec) {
  const definitions = spec.failures.flatMap((failure) => {
    const display = failure.obligations.length === 0 && getFailureStatus([failure])
    return display
      ? { id: failure.name ?? failure.kind, at: failure.at, waiver: null, failures: [failure], display }
      : []
  })
  return [...definitions, ...listMarkedObligations(spec)]
}

function renderAnnotation(...children: Child[]) {
  return h('div', { class: 'remark' }, children)
}
