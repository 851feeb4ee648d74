// Asks Quint's own evaluator whether it can take each step of some traces.
// Arguments: Quint's dist/src directory, the spec, its main module, init, step, then the traces.
const { readFileSync } = require('node:fs')
const { basename, join } = require('node:path')

const [directory, input, main, init, step, ...traces] = process.argv.slice(2)
const quint = (name) => require(join(directory, name))
const { load, parse } = quint('cliCommands')
const { ofItfValue } = quint('itf')
const { Builder, buildDef } = quint('runtime/impl/builder')
const { Context } = quint('runtime/impl/Context')
const { rv } = quint('runtime/impl/runtimeValue')
const nondet = quint('runtime/impl/nondet')

// A trace does not say which branch of an `any` it took, so Quint draws until it agrees.
const ATTEMPTS = 3000
const valueIn = (itf) => rv.fromQuintEx(ofItfValue(itf, () => 0n))
const lastPart = (name) => name.split('::').at(-1)

let picks = []
const freely = nondet.evalNondet
nondet.evalNondet = (name, cache, set, body) => {
  const named = (context) =>
    set(context).map((all) => {
      const members = picks.filter(([picked, value]) => picked === name && all.contains(value))
      return members.length > 0 ? rv.mkSet(members.map(([, value]) => value)) : all
    })
  return freely(name, cache, named, body)
}

async function confirm() {
  const parsed = (await parse((await load({ input })).unwrap())).unwrap()
  const builder = new Builder(parsed.table, false)
  const storage = builder.varStorage
  const rng = quint('rng').newRng(1n)
  const context = new Context(quint('runtime/trace').noExecutionListener, rng.next, storage)
  const definitions = parsed.resolver.collector.definitionsByModule.get(main)
  const compile = (name) => buildDef(builder, definitions.get(name).at(-1))
  const actions = [compile(init), compile(step)]

  const takes = (action, expected) => {
    const cleared = storage.snapshot()
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      storage.recoverSnapshot(cleared)
      const result = action(context)
      const assigned = [...storage.nextVars.values()].filter((register) => register.value.isRight())
      const agrees = ({ name, value }) =>
        expected.some(([variable, wanted]) => lastPart(variable) === lastPart(name) && value.value.equals(wanted))
      if (result.isRight() && result.value.toBool() && assigned.length > 0 && assigned.every(agrees)) return true
    }
    return false
  }

  for (const file of traces) {
    const trace = JSON.parse(readFileSync(file, 'utf8'))
    const broken = trace['#meta'].status === 'violation' && /`(.+)`/.exec(trace['#meta'].description)[1]
    const invariant = broken && compile(broken)
    storage.reset()
    storage.shiftVars()
    const refused = trace.states.findIndex(({ '#meta': meta, ...state }, index) => {
      picks = (meta.picks ?? []).map(([name, value]) => [name, valueIn(value)])
      const expected = Object.entries(state).map(([name, value]) => [name, valueIn(value)])
      const taken = takes(actions[Math.min(index, 1)], expected)
      storage.shiftVars()
      return !taken
    })
    const holds = refused < 0 && invariant && invariant(context).unwrap().toBool()
    const verdict = refused >= 0 ? `cannot take step ${refused}` : holds ? `${broken} holds` : 'confirmed'
    console.log(`${basename(file)}: ${verdict}`)
  }
}

confirm()
