// Writes Quint's typed IR as the JSON that IrReader.java reads.
import type { QuintType, Row } from 'quint/ir/quintTypes'
import type { ParserPhase4, SourceMap } from 'quint/parsing/quintParserFrontend'
import type { AnalysisOutput } from 'quint/quintAnalyzer'
import { type QuintError, quintErrorToString } from 'quint/quintError'

/** File, then line and column of the first and last character, from 0. */
type SourceRange = [string, number, number, number, number]

export function encodeLocation(sourceMap: SourceMap, id: bigint | undefined): SourceRange | undefined {
  const location = id === undefined ? undefined : sourceMap.get(id)
  if (!location) return undefined
  const { source, start, end = start } = location
  return [source, start.line, start.col, end.line, end.col]
}

export function encodeProblem(sourceMap: SourceMap, error: QuintError) {
  return { message: quintErrorToString(error), at: encodeLocation(sourceMap, error.reference) }
}

export function encodeProgram(parsed: ParserPhase4, analysis: AnalysisOutput) {
  const types = new TypeTable(parsed)
  const encode = (node: unknown): unknown => {
    if (typeof node === 'bigint') return node.toString()
    if (typeof node !== 'object' || node === null) return node
    if (Array.isArray(node)) return node.map(encode)
    const { id, type, typeAnnotation, ...rest } = node as { id: bigint; type?: QuintType; typeAnnotation?: QuintType }
    const resolvedType = type ?? typeAnnotation ?? analysis.types.get(id)?.type
    const target = parsed.table.get(id)?.id
    return {
      ...Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, encode(value)])),
      id: Number(id),
      ref: target === undefined ? undefined : Number(target),
      type: resolvedType && types.indexOf(resolvedType),
      at: encodeLocation(parsed.sourceMap, id),
    }
  }
  return { modules: encode(parsed.modules), types: types.entries }
}

/** Interns types. Each entry is an array that refers to its component types by the indices of earlier entries. */
class TypeTable {
  readonly entries: unknown[][] = []
  private readonly byText = new Map<string, number>()
  private readonly byIdentity = new Map<QuintType, number>()

  constructor(private readonly parsed: ParserPhase4) {}

  indexOf(type: QuintType): number {
    let index = this.byIdentity.get(type)
    if (index === undefined) {
      const entry = [type.kind, ...this.encodeTypeParts(type)]
      const text = JSON.stringify(entry)
      index = this.byText.get(text) ?? this.entries.push(entry) - 1
      this.byText.set(text, index)
      this.byIdentity.set(type, index)
    }
    return index
  }

  private encodeTypeParts(type: QuintType): unknown[] {
    switch (type.kind) {
      case 'set':
      case 'list':
        return [this.indexOf(type.elem)]
      case 'fun':
        return [this.indexOf(type.arg), this.indexOf(type.res)]
      case 'oper':
        return [...type.args, type.res].map((part) => this.indexOf(part))
      case 'tup':
      case 'rec':
      case 'sum':
        return this.encodeRow(type.fields)
      case 'var':
        return [type.name]
      case 'const': {
        const definition = type.id === undefined ? undefined : this.parsed.table.get(type.id)
        return definition?.kind === 'typedef' && definition.type
          ? [Number(definition.id), this.indexOf(definition.type)]
          : []
      }
      default:
        return []
    }
  }

  /** Name and type of each field, then the variable that stands for further fields, if the row is open. */
  private encodeRow(row: Row): unknown[] {
    if (row.kind === 'empty') return []
    if (row.kind === 'var') return [row.name]
    return [
      ...row.fields.flatMap((field) => [field.fieldName, this.indexOf(field.fieldType)]),
      ...this.encodeRow(row.other),
    ]
  }
}
