import { type Child, h } from './dom'

export function formatNumber(n: number): string {
  return n.toLocaleString('en-US')
}

export function formatCount(n: number, noun: string): string {
  return `${formatNumber(n)} ${noun}${n === 1 ? '' : 's'}`
}

export function truncateText(text: string, length: number): string {
  const codePoints = [...text]
  return codePoints.length > length ? `${codePoints.slice(0, length - 1).join('')}…` : text
}

/** Renders `text`, with backtick spans as `code` elements. */
export function renderInlineCode(text: string): Child {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? h('code', {}, part) : part))
}

export function splitParagraphs(text: string): string[] {
  return text.split(/\r?\n\s*\n/).filter((paragraph) => paragraph.trim())
}

/** Renders `text`, marking the words between the prefix and the suffix that it shares with `other`. */
export function renderDiff(text: string, other: string): Child {
  const [textWords, otherWords] = [splitWords(text), splitWords(other)]
  const minLength = Math.min(textWords.length, otherWords.length)
  let prefixLength = 0
  while (prefixLength < minLength && textWords[prefixLength] === otherWords[prefixLength]) prefixLength++
  let suffixLength = 0
  while (
    prefixLength + suffixLength < minLength &&
    textWords.at(-1 - suffixLength) === otherWords.at(-1 - suffixLength)
  )
    suffixLength++
  const end = textWords.length - suffixLength
  return [
    textWords.slice(0, prefixLength).join(''),
    prefixLength < end && h('mark', {}, textWords.slice(prefixLength, end).join('')),
    textWords.slice(end).join(''),
  ]
}

function splitWords(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+|./gsu) ?? []
}
