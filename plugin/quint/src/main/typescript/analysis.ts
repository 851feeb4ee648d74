// Quint's effect checker identifies variables by name, so it conflates same-named variables of different modules.
import type { ParserPhase4 } from 'quint/parsing/quintParserFrontend'
import { analyzeModules } from 'quint/quintAnalyzer'

/** Checks types and effects, temporarily qualifying each duplicate variable name with its module name. */
export function analyze(parsed: ParserPhase4): ReturnType<typeof analyzeModules> {
  const listVariables = () =>
    parsed.modules.flatMap((module) =>
      module.declarations.flatMap((variable) => (variable.kind === 'var' ? [{ module, variable }] : [])),
    )
  const names = new Map(listVariables().map(({ variable }) => [variable.id, variable.name]))
  for (const { module, variable } of listVariables()) {
    if ([...names.values()].filter((name) => name === variable.name).length > 1) {
      variable.name = `${module.name}::${variable.name}`
    }
  }
  const result = analyzeModules(parsed.table, parsed.modules)
  for (const { variable } of listVariables()) variable.name = names.get(variable.id) ?? variable.name
  return result
}
