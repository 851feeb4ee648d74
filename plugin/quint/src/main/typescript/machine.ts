// Quint's evaluator, instrumented to log states and nondeterministic choices, so that the engine can replay a trace.
import { walkModule } from 'quint/ir/IRVisitor'
import type { QuintEx } from 'quint/ir/quintIr'
import type { ParserPhase4 } from 'quint/parsing/quintParserFrontend'
import { newRng } from 'quint/rng'
import { Builder, buildDef, buildExpr, type EvalFunction } from 'quint/runtime/impl/builder'
import { Context } from 'quint/runtime/impl/Context'
import type { RuntimeValue } from 'quint/runtime/impl/runtimeValue'
import { noExecutionListener, type TraceRecorder } from 'quint/runtime/trace'
import { encode } from './values'

type Probe = (evaluate: EvalFunction) => EvalFunction
type State = Map<string, RuntimeValue>

/** A choice or fold at the IR node `site`, logged while computing the state with the index `state`. */
interface LogEntry {
  state: number
  site: bigint
  value: RuntimeValue | number
}

export class InstrumentedEvaluator {
  states: State[] = []
  private choices: LogEntry[] = []
  private folds: LogEntry[] = []
  private random = newRng(0n)
  private readonly builder: Builder
  private readonly context: Context
  private readonly probes = new Map<bigint, { expr: QuintEx; wrappers: Probe[] }>()

  constructor(
    private readonly parsed: ParserPhase4,
    logFolds: boolean,
  ) {
    this.builder = new Builder(parsed.table, false)
    const { varStorage } = this.builder
    this.context = new Context(noExecutionListener as TraceRecorder, (bound) => this.random.next(bound), varStorage)

    this.context.shift = () => this.commitNextState()
    this.context.trace.dropLast = () => this.states.pop()
    this.builder.memo = this.createProbingMemo()
    for (const module of parsed.modules) {
      walkModule(
        {
          enterInstance: (instance) => this.builder.memoByInstance.set(instance.id, this.createProbingMemo()),
          enterExpr: (expr) => this.instrumentExpression(expr, logFolds),
        },
        module,
      )
    }
  }

  /** Compiles the definition that `name` resolves to in the module `main`. */
  compile(main: string, name: string): () => ReturnType<EvalFunction> {
    const definition = this.parsed.resolver.collector.definitionsByModule.get(main)?.get(name)?.at(-1)
    if (!definition) throw new Error(`Module ${main} has no definition ${name}`)
    const evaluate = buildDef(this.builder, definition)
    return () => evaluate(this.context)
  }

  /** Resets the state and the random generator, as Quint's command line does for `seed`. */
  restart(seed: bigint): void {
    this.random = newRng(seed)
    this.builder.varStorage.reset()
    // Only a shift clears the cached values of the previous sample.
    this.builder.varStorage.shiftVars()
    this.states = []
    this.choices = []
    this.folds = []
  }

  getNextSeed(): bigint {
    return this.random.getState()
  }

  commitNextState(): void {
    this.builder.varStorage.shiftVars()
    const state: State = new Map()
    for (const [key, register] of this.builder.varStorage.vars) {
      if (register.value.isRight()) state.set(key, register.value.value)
    }
    this.states.push(state)
  }

  encodeChoices() {
    return this.choices.map(encodeLogEntry)
  }

  /** Encodes the current sample, each state relative to the one before. */
  encodeTrace() {
    const states = this.states.map((state, index) =>
      Object.fromEntries(Array.from(state, ([key, value]) => [key, encode(value, this.states[index - 1]?.get(key))])),
    )
    return { states, choices: this.encodeChoices(), folds: this.folds.map(encodeLogEntry) }
  }

  private instrumentExpression(expr: QuintEx, logFolds: boolean): void {
    if (expr.kind === 'let' && expr.opdef.qualifier === 'nondet') {
      this.instrumentChoice(expr, [expr.expr], () => {
        const evaluateNondet = this.builder.memo.get(expr.opdef.id) as EvalFunction
        return () => evaluateNondet(this.context).unwrap()
      })
    } else if (expr.kind === 'app' && expr.opcode === 'actionAny') {
      this.instrumentChoice(expr, expr.args, (index) => () => index)
    } else if (logFolds && expr.kind === 'app' && expr.opcode === 'fold' && expr.args[0]) {
      this.addProbe(expr.args[0], (evaluate) => (context) => {
        const set = evaluate(context)
        if (set.isRight()) this.folds.push({ state: this.states.length, site: expr.id, value: set.value.normalForm() })
        return set
      })
    }
  }

  /** Evaluating one of `options` rolls the log back to the start of `choice`, so only the last attempt is kept. */
  private instrumentChoice(
    choice: QuintEx,
    options: QuintEx[],
    createValueGetter: (index: number) => () => LogEntry['value'],
  ): void {
    let choiceCount = 0
    let stateCount = 0
    this.addProbe(choice, (evaluate) => (context) => {
      choiceCount = this.choices.length
      stateCount = this.states.length
      return evaluate(context)
    })
    options.forEach((option, index) => {
      this.addProbe(option, (evaluate) => {
        const value = createValueGetter(index)
        return (context) => {
          this.choices.length = choiceCount
          this.states.length = stateCount
          this.choices.push({ state: stateCount, site: choice.id, value: value() })
          return evaluate(context)
        }
      })
    })
  }

  private addProbe(expr: QuintEx, wrapper: Probe): void {
    this.probes.set(expr.id, { expr, wrappers: [wrapper, ...(this.probes.get(expr.id)?.wrappers ?? [])] })
  }

  /** The builder calls `memo.has` before compiling an expression, so overriding it installs the probes lazily. */
  private createProbingMemo(): Map<bigint, EvalFunction> {
    const memo = new Map<bigint, EvalFunction>()
    const probed = new Set<bigint>()
    const has = memo.has.bind(memo)
    memo.has = (id) => {
      const probe = this.probes.get(id)
      if (probe && !probed.has(id)) {
        probed.add(id)
        const uninstrumented = buildExpr(this.builder, probe.expr)
        memo.set(
          id,
          probe.wrappers.reduce((inner, wrap) => wrap(inner), uninstrumented),
        )
      }
      return has(id)
    }
    return memo
  }
}

function encodeLogEntry({ state, site, value }: LogEntry) {
  return [state, Number(site), typeof value === 'number' ? value : encode(value)]
}
