// The loops of `quint test` and `quint run`, with the same random number sequence, with one seed per sample.
import type { QuintError } from 'quint/quintError'
import { isFalse, isTrue } from 'quint/runtime/impl/evaluator'
import type { InstrumentedEvaluator } from './machine'

export interface TestRequest {
  main: string
  name: string
  seed: string
  maxSamples: number
}

export interface SampleRequest {
  main: string
  init: string
  step: string
  invariants: string[]
  observations: string[]
  seeds: string[]
  maxSteps: number
  /** Whether the response includes the states of successful samples. */
  keep: boolean
}

type ErrorEncoder = (error: QuintError) => unknown

/** Runs the test `request.name`. Returns the first failing sample, or else the first of maximum length. */
export function runTest(evaluator: InstrumentedEvaluator, request: TestRequest, encodeError: ErrorEncoder) {
  const evaluate = evaluator.compile(request.main, request.name)
  let seed = BigInt(request.seed)
  let longest: { seed: string; walk: ReturnType<InstrumentedEvaluator['encodeTrace']> } | undefined
  for (let sample = 0; sample < request.maxSamples; sample++) {
    evaluator.restart(seed)
    const result = evaluate()
    if (isTrue(result)) evaluator.commitNextState()
    const createOutcome = () => ({ seed: seed.toString(), walk: evaluator.encodeTrace() })
    if (result.isLeft()) return { end: 'error', problem: encodeError(result.value), ...createOutcome() }
    if (isFalse(result)) return { end: 'false', ...createOutcome() }
    if (!longest || evaluator.states.length > longest.walk.states.length) longest = createOutcome()
    if (evaluator.getNextSeed() === seed) break
    seed = evaluator.getNextSeed()
  }
  return { end: 'ok', ...longest }
}

/** Returns one outcome per seed, up to the first that is a violation or an error. */
export function runSamples(
  evaluator: InstrumentedEvaluator,
  request: SampleRequest,
  seenChoiceLogs: Set<string>,
  encodeError: ErrorEncoder,
) {
  const compile = (name: string) => ({ name, evaluate: evaluator.compile(request.main, name) })
  const init = compile(request.init)
  const step = compile(request.step)
  const invariants = request.invariants.map(compile)
  const observations = request.observations.map(compile)
  const observed = new Set<string>()

  const runSample = () => {
    while (evaluator.states.length <= request.maxSteps) {
      const actionResult = (evaluator.states.length === 0 ? init : step).evaluate()
      if (actionResult.isLeft()) return { end: 'error', problem: encodeError(actionResult.value) }
      if (!isTrue(actionResult)) break
      evaluator.commitNextState()
      for (const property of [...invariants, ...observations.filter(({ name }) => !observed.has(name))]) {
        const result = property.evaluate()
        if (result.isLeft()) return { end: 'error', property: property.name, problem: encodeError(result.value) }
        if (invariants.includes(property)) {
          if (!isTrue(result)) return { end: 'false', property: property.name }
        } else if (isTrue(result)) observed.add(property.name)
      }
    }
    return { end: 'ok' }
  }

  // The same choices give the same states, which need not be sent twice.
  const isNew = () => {
    const previousSize = seenChoiceLogs.size
    return seenChoiceLogs.add(JSON.stringify(evaluator.encodeChoices())).size > previousSize
  }

  const samples = []
  for (const seed of request.seeds) {
    evaluator.restart(BigInt(seed))
    const outcome = runSample()
    const includeTrace = outcome.end !== 'ok' || (request.keep && isNew())
    samples.push({
      ...outcome,
      seed,
      length: evaluator.states.length,
      walk: includeTrace ? evaluator.encodeTrace() : undefined,
    })
    if (outcome.end !== 'ok') break
  }
  return { samples, observed: [...observed] }
}
