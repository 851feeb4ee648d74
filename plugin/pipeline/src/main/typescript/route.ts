import type { SourceRange, Spec } from './data'

/** Returns the decoded segments of the URL fragment: `#/reservation/traces` has two. */
export function getCurrentRoute(): string[] {
  return location.hash.slice(1).split('/').filter(Boolean).map(decodeSegment)
}

export function buildHref(...segments: (string | number)[]): string {
  return `#/${segments.map((segment) => encodeURIComponent(toWellFormed(String(segment)))).join('/')}`
}

export function buildSourceHref(spec: Spec, at: SourceRange): string {
  return buildHref(spec.name, 'source', at.file, at.line)
}

/** Whether the decoded route `segment` equals `name`. */
export function matchesSegment(segment: string | undefined, name: string): boolean {
  return segment === toWellFormed(name)
}

/** Parses `segment` as an index; undefined unless it is an integer below `length`. */
export function parseIndex(segment: string | undefined, length: number): number | undefined {
  return segment !== undefined && /^\d+$/.test(segment) && Number(segment) < length ? Number(segment) : undefined
}

/** Sets the URL to `fragment` without rendering or adding a history entry, so that Back leaves the view. */
export function replaceFragment(fragment: string) {
  try {
    history.replaceState(history.state, '', fragment)
  } catch {
    // Browsers limit how often this is called, and a held arrow key exceeds the limit.
  }
}

// encodeURIComponent throws on a lone surrogate.
function toWellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\ufffd')
}

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    return segment
  }
}
