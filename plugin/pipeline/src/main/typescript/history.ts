// Keeps the rendered page of each history entry, so that Back and Forward restore its filters and scroll position.

interface Snapshot {
  title: string
  nodes: Node[]
  scrollY: number
}

const snapshots = new Map<number, Snapshot>()
let currentEntryId = getEntryId()
// The browser would scroll the page that is being left.
history.scrollRestoration = 'manual'

/** Saves the page of the entry that was left. Restores that of the current entry and returns true, if there is one. */
export function switchEntry(): boolean {
  snapshots.set(currentEntryId, { title: document.title, nodes: [...document.body.childNodes], scrollY })
  currentEntryId = getEntryId()
  const snapshot = snapshots.get(currentEntryId)
  if (!snapshot) return false
  document.title = snapshot.title
  document.body.replaceChildren(...snapshot.nodes)
  scrollTo(0, snapshot.scrollY)
  return true
}

/** The id is random, since entries outlive a reload and a counter would not. */
function getEntryId(): number {
  if (typeof history.state !== 'number') history.replaceState(Math.random(), '')
  return history.state
}
