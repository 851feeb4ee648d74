import { Graph, layout, type Point } from '@dagrejs/dagre'
import { truncateText } from '../text'
import { findShortestPath, type MergedEdge, type Model } from './model'

export interface Box extends Point {
  width: number
  height: number
  lines: string[]
}

export interface Route {
  link: MergedEdge
  points: Point[]
  label?: Box
  /** Not part of the layout, so it may cross anything. */
  isOutsideLayout: boolean
}

export interface Layout {
  width: number
  height: number
  detailed: boolean
  boxes: Box[]
  routes: Route[]
}

export const LINE_HEIGHT = 15
const CHARACTER_WIDTH = 6.7
const NODE_DIAMETER = 26
const MARGIN = 24
const MAX_HORIZONTAL_DEPTH = 8
const DETAIL_LIMITS = { states: 16, links: 32 }

/**
 * Computes a layered layout with Dagre. Within `DETAIL_LIMITS`, nodes show values and edges show calls. A larger graph
 * has numbered nodes, and only its shortest-path tree is laid out, for speed. Self-loops are left to `renderGraph`.
 */
export function computeLayout(model: Model): Layout {
  const { graph, links, parentEdges } = model
  const nonLoopEdges = links.filter(({ from, to }) => from !== to)
  const detailed = graph.states.length <= DETAIL_LIMITS.states && nonLoopEdges.length <= DETAIL_LIMITS.links
  // The page scrolls vertically, so a shallow, wide graph is laid out from left to right.
  const isHorizontal =
    !detailed && graph.states.every((_, i) => findShortestPath(model, i).length <= MAX_HORIZONTAL_DEPTH)
  const dagre = new Graph()
  dagre.setGraph({
    rankdir: isHorizontal ? 'LR' : 'TB',
    nodesep: detailed ? 24 : 6,
    edgesep: detailed ? 16 : 8,
    ranksep: isHorizontal ? 72 : detailed ? 48 : 36,
    marginx: MARGIN,
    marginy: MARGIN,
  })
  // Dagre writes positions into the objects that it is given.
  const boxes = model.labels.map((lines, i) => {
    const box = detailed
      ? createTextBox([`${graph.violations[i] ? '✕ ' : ''}State ${i}`, ...lines], 10)
      : { x: 0, y: 0, width: NODE_DIAMETER, height: NODE_DIAMETER, lines: [`${i}`] }
    dagre.setNode(`s${i}`, box)
    return box
  })
  const edgeLabels = new Map<MergedEdge, Box & { points?: Point[] }>()
  for (const link of detailed ? nonLoopEdges : parentEdges.values()) {
    const label = {
      ...createTextBox(detailed ? [formatEdgeLabel(link)] : [], detailed ? 2 : 0),
      labelpos: 'c' as const,
    }
    dagre.setEdge(`s${link.from}`, `s${link.to}`, label)
    edgeLabels.set(link, label)
  }
  layout(dagre)
  const routes = nonLoopEdges.flatMap((link): Route | [] => {
    const [from, to, label] = [boxes[link.from], boxes[link.to], edgeLabels.get(link)]
    if (!from || !to) return []
    if (detailed) return { link, points: label?.points ?? [], label, isOutsideLayout: false }
    return { link, points: computeArc(from, to, label ? 0 : 24), isOutsideLayout: !label }
  })
  const { width = 0, height = 0 } = dagre.graph()
  return { width, height, detailed, boxes, routes }
}

function formatEdgeLabel({ labels: [first = '', ...others] }: MergedEdge): string {
  return truncateText(first, 30) + (others.length ? ` +${others.length}` : '')
}

function createTextBox(lines: string[], padding: number): Box {
  const width = Math.max(0, ...lines.map((line) => line.length)) * CHARACTER_WIDTH + 2 * padding
  return { x: 0, y: 0, width, height: lines.length * LINE_HEIGHT + padding, lines }
}

/** Returns an arc between two nodes' boundaries. `offset` bends it, so that it does not overlap the reverse edge. */
function computeArc(from: Point, to: Point, offset: number): Point[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const scale = offset / Math.hypot(dx, dy)
  const middle = { x: from.x + dx / 2 - dy * scale, y: from.y + dy / 2 + dx * scale }
  const findBoundaryPoint = ({ x, y }: Point) => {
    const ratio = NODE_DIAMETER / 2 / Math.hypot(middle.x - x, middle.y - y)
    return { x: x + (middle.x - x) * ratio, y: y + (middle.y - y) * ratio }
  }
  return [findBoundaryPoint(from), middle, findBoundaryPoint(to)]
}
