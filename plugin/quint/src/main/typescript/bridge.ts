// Handles the plugin's requests. Each request and response is one line of JSON. The client is QuintSession.java.
import './checker'
import { format } from 'node:util'
import type { ParserPhase4 } from 'quint/parsing/quintParserFrontend'

import type { QuintError } from 'quint/quintError'
import { analyze } from './analysis'
import { InstrumentedEvaluator } from './machine'
import { encodeProblem, encodeProgram } from './program'
import { runSamples, runTest, type SampleRequest, type TestRequest } from './runs'
import { parseSpec, readFile, type Source } from './sources'
import warmup from './warmup.qnt'

type Request =
  | { op: 'load'; root: string; file: string }
  | ({ op: 'test'; logFolds: boolean } & TestRequest)
  | ({ op: 'sample'; logFolds: boolean; forget: boolean } & SampleRequest)

const MAX_PRINTED_LINES = 200

/** Returns a request handler, which retains the most recently loaded spec. */
export function connect(read = readFile): (line: string) => string {
  let loaded: { parsed: ParserPhase4; evaluator: InstrumentedEvaluator } | undefined
  const seenChoiceLogs = new Set<string>()
  const printed: string[] = []
  // Standard output carries the responses, so `q::debug` must not reach it.
  console.log = (...parts) => printed.length < MAX_PRINTED_LINES && printed.push(format(...parts))

  const loadSpec = (root: string, file: string) => {
    const sources: Source[] = []
    const parsed = parseSpec(read, root, file, sources)
    const createRejection = (errors: QuintError[]) => ({
      sources,
      problems: errors.map((error) => encodeProblem(parsed.sourceMap, error)),
    })
    if (parsed.errors.length > 0 || !('table' in parsed)) return createRejection(parsed.errors)
    const [errors, analysis] = analyze(parsed)
    if (errors.length > 0) return createRejection(errors)
    loaded = { parsed, evaluator: new InstrumentedEvaluator(parsed, false) }
    return { sources, program: encodeProgram(parsed, analysis) }
  }

  const handleRequest = (request: Request) => {
    if (request.op === 'load') return loadSpec(request.root, request.file)
    if (!loaded) throw new Error('No spec is loaded')
    const { parsed } = loaded
    const encodeError = (error: QuintError) => encodeProblem(parsed.sourceMap, error)
    // A new evaluator evaluates the cached constants again, so their folds are logged too.
    const evaluator = request.logFolds ? new InstrumentedEvaluator(parsed, true) : loaded.evaluator
    if (request.op === 'test') return runTest(evaluator, request, encodeError)
    if (request.forget) seenChoiceLogs.clear()
    return runSamples(evaluator, request, request.logFolds ? new Set() : seenChoiceLogs, encodeError)
  }

  return (line) => {
    try {
      return JSON.stringify({ ...handleRequest(JSON.parse(line)), printed: printed.splice(0) })
    } catch (error) {
      return JSON.stringify({ crash: String(error) })
    }
  }
}

/** Runs each request type once, so that a later snapshot contains compiled code and the parser's DFA cache. */
export function warmUp(): void {
  const handleLine = connect((_, path) => ({ path, text: warmup, sha256: '' }))
  const common = { main: 'warmup', logFolds: false }
  const definitions = { init: 'init', step: 'step', invariants: ['sound'], observations: ['quiet'] }
  const requests: Request[] = [
    { op: 'load', root: '', file: 'warmup.qnt' },
    { op: 'test', ...common, name: 'tripTest', seed: '1', maxSamples: 1 },
    { op: 'sample', ...common, ...definitions, seeds: ['1'], maxSteps: 10, keep: true, forget: true },
  ]
  for (const request of requests) {
    const response = handleLine(JSON.stringify(request))
    const { program, end, samples } = JSON.parse(response)
    if (!program && (end ?? samples?.[0].end) !== 'ok') throw new Error(`The warm-up failed: ${response}`)
  }
}
