import type { SourceRange, Spec } from '../data'
import { type Child, h } from '../dom'
import type { Tone } from '../status'
import { type Character, classifyCharacters } from './syntax'

export interface Highlight {
  at: SourceRange
  tone: Tone
  title: string
}

const EXCERPT_LINES = 6

/** Sorts `highlights` so that each precedes those that enclose it. The sort is stable for equal ranges. */
export function sortInnermostFirst(highlights: Highlight[]): Highlight[] {
  return [...highlights].sort(
    ({ at: a }, { at: b }) =>
      b.line - a.line || b.column - a.column || a.endLine - b.endLine || a.endColumn - b.endColumn,
  )
}

/** Renders a numbered line. Each character after the indentation gets the first of `highlights` that contains it. */
export function renderLine(text: Character[], number: number, highlights: Highlight[], margin?: Child) {
  const lineHighlights = highlights.filter(({ at }) => at.line <= number && number <= at.endLine)
  const indent = text.findIndex((each) => each.text.trim())
  const runs: (Character & { highlight?: Highlight })[] = []
  text.forEach((character, i) => {
    const highlight = i < indent ? undefined : lineHighlights.find(({ at }) => containsPosition(at, number, i + 1))
    const run = runs.at(-1)
    if (run && run.highlight === highlight && run.syntax === character.syntax) run.text += character.text
    else runs.push({ ...character, highlight })
  })
  const spans = runs.map(({ text, syntax, highlight }) =>
    highlight || syntax
      ? h(
          'span',
          { class: highlight ? `${syntax} cover ${highlight.tone}` : syntax, title: highlight?.title || null },
          text,
        )
      : text,
  )
  return h(
    'div',
    { class: 'line' },
    h('span', { class: 'number' }, String(number)),
    h('span', { class: 'margin' }, margin),
    h('span', { class: 'text' }, spans),
  )
}

/** Renders up to `EXCERPT_LINES` lines of the range `at`, with the range highlighted. */
export function renderExcerpt(spec: Spec, at: SourceRange | null): Child {
  const source = at && new Map(Object.entries(spec.sources)).get(at.file)
  if (!at || !source) return null
  const lines = classifyCharacters(source).slice(at.line - 1, Math.min(at.endLine, at.line - 1 + EXCERPT_LINES))
  const highlight: Highlight = { at, tone: 'warn', title: '' }
  return h('div', { class: 'card listing' }, ...lines.map((text, i) => renderLine(text, at.line + i, [highlight])))
}

function containsPosition(at: SourceRange, line: number, column: number): boolean {
  return (line > at.line || column >= at.column) && (line < at.endLine || column <= at.endColumn)
}
