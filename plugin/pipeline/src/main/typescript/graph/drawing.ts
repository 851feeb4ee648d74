import type { Point } from '@dagrejs/dagre'
import { svg } from '../dom'
import { type Box, type Layout, LINE_HEIGHT } from './layout'
import type { Model } from './model'

export interface Drawing {
  element: SVGSVGElement
  highlight(state: number): void
}

export function renderGraph({ graph, labels, links }: Model, layout: Layout, select: (state: number) => void): Drawing {
  const arrows = layout.routes.map(({ link, points, label, isOutsideLayout }) => ({
    link,
    element: svg(
      'g',
      { class: isOutsideLayout ? 'arrow loose' : 'arrow' },
      svg('title', {}, link.labels.join('\n')),
      svg('path', { d: buildCurvePath(points) }),
      label && renderText(label),
    ),
  }))
  const states = layout.boxes.map((box, i) => {
    const hasSelfLoop = links.some(({ from, to }) => from === i && to === i)
    const element = renderState(box, i, layout.detailed, graph.initial.includes(i), hasSelfLoop)
    const violations = graph.violations[i] ?? []
    element.classList.toggle('violating', violations.length > 0)
    element.append(svg('title', {}, [...violations.map((name) => `Violates ${name}`), ...(labels[i] ?? [])].join('\n')))
    element.addEventListener('click', () => select(i))
    element.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return
      event.preventDefault()
      select(i)
    })
    return element
  })
  const { width, height } = layout
  const layer = svg('g', {}, ...arrows.map(({ element }) => element))
  const element = svg(
    'svg',
    { viewBox: `0 0 ${width} ${height}`, width, height, role: 'group', 'aria-label': 'State graph' },
    svg('defs', {}, ['head', 'head-out', 'head-in'].map(renderArrowhead)),
    // Routed arrows avoid the states, and their heads show better on top. The others pass behind.
    layout.detailed ? [states, layer] : [layer, states],
  )
  function highlight(selected: number) {
    for (const [i, each] of states.entries()) each.setAttribute('aria-pressed', String(i === selected))
    for (const { link, element } of arrows) {
      element.classList.toggle('out', link.from === selected)
      element.classList.toggle('in', link.to === selected)
      // SVG paints in document order.
      if (link.from === selected || link.to === selected) layer.append(element)
    }
  }
  return { element, highlight }
}

function renderState(box: Box, index: number, detailed: boolean, initial: boolean, hasSelfLoop: boolean) {
  const renderRect = (outset: number, className: string) =>
    svg('rect', {
      class: className,
      x: box.x - box.width / 2 - outset,
      y: box.y - box.height / 2 - outset,
      width: box.width + 2 * outset,
      height: box.height + 2 * outset,
      rx: (detailed ? 6 : box.width / 2) + outset,
    })
  const inset = detailed ? 0 : 3
  return svg(
    'g',
    { class: 'state', role: 'button', tabindex: 0, 'aria-label': `${initial ? 'Initial state' : 'State'} ${index}` },
    hasSelfLoop &&
      svg('circle', { cx: box.x + box.width / 2 - inset, cy: box.y - box.height / 2 + inset, r: detailed ? 8 : 5 }),
    initial && renderRect(3, 'ring'),
    renderRect(0, 'body'),
    renderText(box),
  )
}

function renderText({ x, y, lines }: Box) {
  return lines.map((line, i) => svg('text', { x, y: y + (i - (lines.length - 1) / 2) * LINE_HEIGHT }, line))
}

function renderArrowhead(id: string) {
  const size = { markerWidth: 8, markerHeight: 8, markerUnits: 'userSpaceOnUse' }
  return svg('marker', { id, ...size, refX: 8, refY: 4, orient: 'auto' }, svg('path', { d: 'M0 0.5L8 4L0 7.5z' }))
}

/** Returns an SVG path of quadratic Bézier curves, with the inner `points` as control points. */
function buildCurvePath(points: Point[]): string {
  const parts = points.map(({ x, y }, i) => {
    const next = points[i + 1]
    if (i === 0) return `M${x} ${y}`
    // A curve already ends here, and a zero-length segment would rotate the arrowhead.
    if (!next) return i === 1 ? `L${x} ${y}` : ''
    return i === points.length - 2
      ? `Q${x} ${y} ${next.x} ${next.y}`
      : `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`
  })
  return parts.join('')
}
