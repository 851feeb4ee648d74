import type { History, Span } from '../data'
import { h } from '../dom'
import { formatCount } from '../text'

/** Draws a row for each thread, in which each call is a bar from its invocation to its completion. */
export function renderTimeline(history: History): HTMLElement {
  const processes = [...new Set(history.operations.map((span) => span.process))]
  const endOfTime = Math.max(...history.operations.flatMap((span) => [span.start, span.end])) + 1
  const renderSpan = (span: Span) => {
    const tone = span.unexplained ? 'bad' : span.order > 0 ? 'good' : 'plain'
    const bar = h(
      'div',
      { class: `span ${tone}${span.end < 0 ? ' running' : ''}` },
      span.order > 0 && h('small', {}, `${span.order}.`),
      h('code', {}, span.label),
      span.unexplained && h('small', {}, 'unexplained'),
    )
    // A process may go on after a call whose outcome is unknown, and then the bar stops there.
    const next = history.operations.find((other) => other.process === span.process && other.start > span.start)
    const end = span.end < 0 ? (next ? next.start - 1 : endOfTime) : span.end
    return placeInGrid(bar, processes.indexOf(span.process) + 1, span.start + 2, end + 3)
  }
  return h(
    'figure',
    { class: 'card timeline' },
    h(
      'div',
      { class: 'lanes' },
      processes.map((process, index) => placeInGrid(h('strong', {}, process), index + 1, 1, 2)),
      history.operations.map(renderSpan),
    ),
    h(
      'figcaption',
      { class: 'muted' },
      'Time runs to the right.',
      history.operations.some((span) => span.order > 0) && ' The numbers give the longest linearization.',
      history.omittedCount > 0 && ` Not shown: ${formatCount(history.omittedCount, 'earlier call')}.`,
    ),
  )
}

function placeInGrid(element: HTMLElement, row: number, startColumn: number, endColumn: number): HTMLElement {
  element.style.gridArea = `${row} / ${startColumn} / auto / ${endColumn}`
  return element
}
