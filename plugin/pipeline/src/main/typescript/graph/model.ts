import type { Graph } from '../data'
import { computeStateLabels } from './labels'

/** All transitions from the state `from` to the state `to`, merged into one edge. */
export interface MergedEdge {
  from: number
  to: number
  labels: string[]
}

export interface Model {
  graph: Graph
  /** For each state, the lines that distinguish it from the others. */
  labels: string[][]
  links: MergedEdge[]
  /** For each state that is not initial, the last edge of a shortest path to it. */
  parentEdges: Map<number, MergedEdge>
}

export function buildModel(graph: Graph): Model {
  const merged = new Map<string, MergedEdge>()
  for (const { from, to, label } of graph.edges) {
    const link = merged.get(`${from} ${to}`) ?? { from, to, labels: [] }
    merged.set(`${from} ${to}`, link)
    if (!link.labels.includes(label)) link.labels.push(label)
  }
  const links = [...merged.values()]
  const parentEdges = new Map<number, MergedEdge>()
  // Breadth-first search: a Set iterator also visits the elements that are added during iteration.
  const visited = new Set(graph.initial)
  for (const state of visited) {
    for (const link of links) {
      if (link.from !== state || visited.has(link.to)) continue
      visited.add(link.to)
      parentEdges.set(link.to, link)
    }
  }
  return { graph, labels: computeStateLabels(graph.states), links, parentEdges }
}

export function findShortestPath({ parentEdges }: Model, state: number): MergedEdge[] {
  const path: MergedEdge[] = []
  for (let link = parentEdges.get(state); link; link = parentEdges.get(link.from)) path.unshift(link)
  return path
}
