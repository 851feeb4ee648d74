// Two-stage (SLL, then LL) parsing with identical results. Parsing dominates the time to load a spec.
import { PredictionMode } from 'antlr4ts/atn/PredictionMode'
import { QuintParser } from 'quint/generated/QuintParser'
import type { IdGenerator } from 'quint/idGenerator'

import { type ParserPhase1, parsePhase1fromText } from 'quint/parsing/quintParserFrontend'

/** Generates IR node ids from 1, as Quint does. Resetting `last` reuses the ids of a discarded parse. */
export class ResettableIdGenerator implements IdGenerator {
  last = 0n

  nextId(): bigint {
    return ++this.last
  }
}

/** Parses `text` in SLL mode, which gives the LL tree or an error. After an error, parses again in LL mode. */
export function parseText(ids: ResettableIdGenerator, text: string, path: string): ParserPhase1 {
  const { last } = ids
  const { modules } = QuintParser.prototype
  QuintParser.prototype.modules = function () {
    this.interpreter.setPredictionMode(PredictionMode.SLL)
    return modules.call(this)
  }
  try {
    const parsed = parsePhase1fromText(ids, text, path)
    if (parsed.errors.length === 0) return parsed
  } finally {
    QuintParser.prototype.modules = modules
  }
  ids.last = last
  return parsePhase1fromText(ids, text, path)
}
