type State = Record<string, string>

const MAX_VARIABLES = 4
const MAX_VALUE_LENGTH = 30
const CONTEXT_LENGTH = 10

/** Returns the lines of each state's label: the variables that distinguish it from the other `states`. */
export function computeStateLabels(states: State[]): string[][] {
  const names = selectVariables(states)
  return states.map((state) =>
    names.map((name) => {
      const values = states.map((other) => other[name] ?? '')
      return `${name}: ${excerptValue(state[name] ?? '', values)}`
    }),
  )
}

/** Selects varying variables greedily, until they distinguish all states and there are `MAX_VARIABLES` of them. */
function selectVariables(states: State[]): string[] {
  const allNames = Object.keys(states[0] ?? {})
  const countDistinct = (names: string[]) =>
    new Set(states.map((state) => JSON.stringify(names.map((name) => state[name])))).size
  if (states.length === 1) return allNames.slice(0, MAX_VARIABLES)
  const candidates = allNames.filter((name) => countDistinct([name]) > 1)
  const maxDistinctCount = countDistinct(candidates)
  const selected: string[] = []
  while (candidates.length > 0 && (selected.length < MAX_VARIABLES || countDistinct(selected) < maxDistinctCount)) {
    candidates.sort((a, b) => countDistinct([...selected, b]) - countDistinct([...selected, a]))
    selected.push(...candidates.splice(0, 1))
  }
  return allNames.filter((name) => selected.includes(name))
}

/** Shortens a long `value` to the words around its first difference from each of `others`. */
function excerptValue(value: string, others: string[]): string {
  const characters = [...value]
  if (characters.length <= MAX_VALUE_LENGTH) return value
  const offsets = others
    .filter((other) => other !== value)
    .map((other) => {
      const otherCharacters = [...other]
      const offset = characters.findIndex((character, i) => character !== otherCharacters[i])
      return offset < 0 ? characters.length : offset
    })
  const isShown = (index: number) =>
    offsets.length ? offsets.some((offset) => Math.abs(index - offset) <= CONTEXT_LENGTH) : index < MAX_VALUE_LENGTH
  return characters.map((character, i) => (isShown(i) ? character : i === 0 || isShown(i - 1) ? '…' : '')).join('')
}
