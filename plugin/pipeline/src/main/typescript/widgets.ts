import type { SourceRange, Spec } from './data'
import { appendChildren, type Child, h } from './dom'
import { buildSourceHref } from './route'
import { ICONS, type Status, type Tone } from './status'
import { formatNumber, renderInlineCode } from './text'

export function renderIcon(tone: Tone) {
  return h('span', { class: `sign ${tone}`, 'aria-hidden': 'true' }, ICONS[tone])
}

export function renderBadge({ tone, label }: Status) {
  return h('span', { class: `badge ${tone}` }, renderIcon(tone), label)
}

export function renderSection(title: string, ...children: Child[]) {
  return h('section', {}, h('h2', {}, title), children)
}

export function renderNotice(tone: Tone, title: Child, ...children: Child[]) {
  return h(
    'div',
    { class: `notice ${tone}` },
    h('p', { class: 'title' }, renderIcon(tone), h('span', {}, title)),
    children,
  )
}

export function renderEmptyState(title: string, help: string) {
  return h('div', { class: 'empty' }, h('p', { class: 'title' }, title), h('p', {}, renderInlineCode(help)))
}

export function renderMessage(text: string) {
  return h('pre', {}, text)
}

export function renderDetails(summary: string, ...children: Child[]) {
  return h('details', {}, h('summary', {}, summary), children)
}

export function renderMuted(...children: Child[]) {
  return h('span', { class: 'muted' }, children)
}

export function renderButton(label: string, action: () => void) {
  const element = h('button', { type: 'button' }, label)
  element.addEventListener('click', action)
  return element
}

export function renderTable(headings: string[], rows: Child, className = '') {
  const head = headings.map((heading) => h('th', { scope: 'col' }, heading))
  return h(
    'div',
    { class: `card ${className}` },
    h('table', {}, h('thead', {}, h('tr', {}, head)), h('tbody', {}, rows)),
  )
}

export function renderRow(...cells: Child[]) {
  return h('tr', {}, ...cells.map((cell) => h('td', {}, cell)))
}

export function renderMeter(parts: [Tone, number][]) {
  const bars = parts
    .filter(([, size]) => size > 0)
    .map(([tone, size]) => {
      const bar = h('span', { class: tone })
      // The content security policy blocks style attributes.
      bar.style.flexGrow = String(size)
      return bar
    })
  return h('span', { class: 'meter', 'aria-hidden': 'true' }, bars)
}

export function renderSourceLink(spec: Spec, at: SourceRange | null): Child {
  if (!at) return null
  const text = `${at.file.split(/[\\/]/).at(-1)}:${at.line}`
  const hasSource = Object.hasOwn(spec.sources, at.file)
  return hasSource ? h('a', { class: 'place', href: buildSourceHref(spec, at) }, text) : renderMuted(text)
}

/** Puts the first `size` items into `list`, and returns a button that adds more while there are any. */
export function paginateList<T>(
  list: Element,
  items: T[],
  size: number,
  renderItem: (item: T, index: number) => Child,
) {
  let renderedCount = 0
  const moreButton = renderButton('', () => {
    const last = list.lastElementChild
    addPage()
    last?.nextElementSibling?.querySelector('a')?.focus()
  })
  moreButton.className = 'more'
  function addPage() {
    const page = items.slice(renderedCount, renderedCount + size).map((item, i) => renderItem(item, renderedCount + i))
    appendChildren(list, page)
    renderedCount += page.length
    moreButton.textContent = `Show more (${formatNumber(items.length - renderedCount)} left)`
    moreButton.hidden = renderedCount === items.length
  }
  addPage()
  return moreButton
}
