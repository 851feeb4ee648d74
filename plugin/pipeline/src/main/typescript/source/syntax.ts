const KEYWORDS =
  'action all and any as assume const def else export from if iff implies import invariant match module nondet ' +
  'observation or pure run temporal type val var'
const TOKEN = new RegExp(String.raw`(//.*|/\*[^]*?(?:\*/|$))|("[^"\n]*")|\b(?:${KEYWORDS.replaceAll(' ', '|')})\b`, 'g')

export interface Character {
  text: string
  syntax: string
}

/** Splits `source` into lines of code points, the unit of `SourceRange` columns, each with its syntax class. */
export function classifyCharacters(source: string): Character[][] {
  const classes = new Array<string>(source.length).fill('')
  for (const { 0: token, 1: comment, 2: string, index } of source.matchAll(TOKEN)) {
    classes.fill(comment ? 'comment' : string ? 'string' : 'keyword', index, index + token.length)
  }
  const lines: Character[][] = [[]]
  let offset = 0
  for (const text of source) {
    if (text === '\n') lines.push([])
    else if (text !== '\r') lines.at(-1)?.push({ text, syntax: classes[offset] ?? '' })
    offset += text.length
  }
  if (lines.at(-1)?.length === 0) lines.pop()
  return lines
}
