// Parses a spec and its imports. Quint's own loader is bypassed because it discards syntax errors in imports.
import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, posix, resolve } from 'node:path'

import {
  type ParserPhase1,
  type ParserPhase4,
  parsePhase2sourceResolution,
  parsePhase3importAndNameResolution,
  parsePhase4toposort,
} from 'quint/parsing/quintParserFrontend'
import { fileSourceResolver } from 'quint/parsing/sourceResolver'
import { parseText, ResettableIdGenerator } from './parser'

export interface Source {
  /** With forward slashes. Relative to the project, unless the file is on another drive. */
  path: string
  text: string
  sha256: string
}

const MAX_BYTES = 4 << 20
const MAX_NESTING = 200

/** Returns the source at `path`, or an error message. */
type Reader = (root: string, path: string) => Source | string

export function parseSpec(
  read: Reader,
  root: string,
  mainPath: string,
  sources: Source[],
): ParserPhase1 | ParserPhase4 {
  const ids = new ResettableIdGenerator()
  const merged: ParserPhase1 = { modules: [], errors: [], sourceMap: new Map() }
  const importedAt = new Map<string, bigint | undefined>([[mainPath, undefined]])
  for (const [path, reference] of importedAt) {
    const source = read(root, path)
    if (typeof source === 'string') {
      merged.errors.push({ code: 'QNT013', message: source, reference })
      continue
    }
    sources.push(source)
    const parsed = parseText(ids, source.text, path)
    merged.modules.push(...parsed.modules)
    merged.errors.push(...parsed.errors)
    for (const [id, location] of parsed.sourceMap) merged.sourceMap.set(id, location)
    for (const declaration of parsed.modules.flatMap((module) => module.declarations)) {
      if ('fromSource' in declaration && declaration.fromSource) {
        // Joining would reduce the two slashes that start a UNC path to one.
        const uncPrefix = path.startsWith('//') ? '/' : ''
        const imported = uncPrefix + posix.join(posix.dirname(path), `${declaration.fromSource}.qnt`)
        if (!importedAt.has(imported)) importedAt.set(imported, declaration.id)
      }
    }
  }
  if (merged.errors.length > 0) return merged

  // Everything is loaded, so each import resolves to the main file and this phase only orders the modules.
  const main = { normalizedPath: mainPath, toSourceName: () => mainPath }
  const ordered = parsePhase2sourceResolution(ids, { ...fileSourceResolver(), lookupPath: () => main }, main, merged)
  return ordered.errors.length > 0 ? ordered : parsePhase4toposort(parsePhase3importAndNameResolution(ordered))
}

export function readFile(root: string, path: string): Source | string {
  const file = resolve(root, path)
  try {
    // Matching the listing makes a wrongly cased name fail on every file system.
    const name = basename(file)
    const caseInsensitiveMatches = readdirSync(dirname(file)).filter(
      (entry) => entry.toLowerCase() === name.toLowerCase(),
    )
    if (caseInsensitiveMatches.length === 0) {
      return `${path} does not exist. An import's path is relative to the importing file, without ".qnt".`
    }
    if (!caseInsensitiveMatches.includes(name))
      return `${path} differs in case from the file ${caseInsensitiveMatches[0]}. Spell it as the file does.`
    if (statSync(file).size > MAX_BYTES) return `${path} is larger than the limit of 4 MiB. Split it into modules.`
    const bytes = readFileSync(file)
    if (!isUtf8(bytes)) return `${path} is not UTF-8. Save it as UTF-8.`
    // Quint rejects a final comment that has no line end.
    const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n').replace(/\n?$/, '\n')
    if (computeNestingDepth(text) > MAX_NESTING) {
      return `${path} nests brackets deeper than the limit of ${MAX_NESTING}. Name the inner parts with val.`
    }
    return { path, text, sha256: createHash('sha256').update(bytes).digest('hex') }
  } catch (error) {
    return `${path} cannot be read (${(error as NodeJS.ErrnoException).code}).`
  }
}

/** Returns the maximum bracket depth of `text`. Quint's parser takes minutes on very deep nesting. */
function computeNestingDepth(text: string): number {
  let depth = 0
  let maxDepth = 0
  for (const [token] of text.matchAll(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"]*"|[()[\]{}]/g)) {
    if ('([{'.includes(token)) maxDepth = Math.max(maxDepth, ++depth)
    else if (')]}'.includes(token)) depth--
  }
  return maxDepth
}
