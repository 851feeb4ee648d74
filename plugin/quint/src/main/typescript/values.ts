// Writes run-time values as the JSON that QuintTrace.java reads. ITF is ambiguous between records and variants.
import { type RuntimeValue, rv } from 'quint/runtime/impl/runtimeValue'

/** `previous` is of the same class as `value`. */
type Encoder = (value: RuntimeValue, previous?: RuntimeValue) => unknown

const MAX_ELEMENTS = 1_000_000n
/** A map or set is sent as an update if it has at least this many entries for each one that changed. */
const MIN_ENTRIES_PER_CHANGE = 16
const unit = rv.mkTuple([])

// Quint does not export its value classes, so they are obtained from instances.
const encoders = new Map<unknown, Encoder>([
  [rv.mkBool(true).constructor, (value) => value.toBool()],
  [rv.mkStr('').constructor, (value) => value.toStr()],
  [rv.mkInt(0).constructor, (value) => encodeInt(value.toInt())],
  [unit.constructor, encodeSequence],
  [rv.mkRecord([]).constructor, encodeRecord],
  [rv.mkMap([]).constructor, (value, previous) => (previous && encodeMapUpdate(value, previous)) ?? encodeMap(value)],
  [rv.mkSet([]).constructor, (value, previous) => (previous && encodeSetUpdate(value, previous)) ?? encodeSet(value)],
  [rv.mkVariant('', unit).constructor, encodeVariant],
])

/** Encodes `value` relative to `previous`, its counterpart in the state before. An unchanged part is null. */
export function encode(value: RuntimeValue, previous?: RuntimeValue): unknown {
  if (value === previous) return null
  const encoder: Encoder = encoders.get(value.constructor) ?? encodeSet
  return encoder(value, previous?.constructor === value.constructor ? previous : undefined)
}

function encodeInt(value: bigint): unknown {
  return Number.isSafeInteger(Number(value)) ? Number(value) : ['Int', value.toString()]
}

function encodeSequence(value: RuntimeValue, previous?: RuntimeValue): unknown {
  const previousItems = Array.from(previous ?? [])
  const { kind } = value as RuntimeValue & { kind: string }
  return [kind, ...Array.from(value, (item, index) => encode(item, previousItems[index]))]
}

function encodeRecord(value: RuntimeValue, previous?: RuntimeValue): unknown {
  const previousFields = previous?.toOrderedMap()
  return [
    'Rec',
    ...[...value.toOrderedMap()].flatMap(([name, item]) => [name, encode(item, previousFields?.get(name))]),
  ]
}

function encodeVariant(value: RuntimeValue, previous?: RuntimeValue): unknown {
  const [label, payload] = value.toVariant()
  const [previousLabel, previousPayload] = previous?.toVariant() ?? []
  return ['Variant', label, encode(payload, label === previousLabel ? previousPayload : undefined)]
}

function encodeMap(value: RuntimeValue): unknown {
  return ['Map', ...[...value.toMap()].flatMap(([key, item]) => [encode(key), encode(item)])]
}

/** Returns the entries to put into `previous`, unless a key was removed or many entries changed. */
function encodeMapUpdate(value: RuntimeValue, previous: RuntimeValue): unknown {
  const map = value.toMap()
  const previousMap = previous.toMap()
  const changed = [...map.entrySeq().filter(([key, item]) => item !== previousMap.get(key))]
  const addedCount = changed.filter(([key]) => !previousMap.has(key)).length
  return map.size - addedCount === previousMap.size && changed.length * MIN_ENTRIES_PER_CHANGE <= map.size
    ? ['MapUpdate', ...changed.flatMap(([key, item]) => [encode(key), encode(item, previousMap.get(key))])]
    : undefined
}

function encodeSet(value: RuntimeValue): unknown {
  const size = value.cardinality()
  return value.isSetLike && size.isRight() && size.value <= MAX_ELEMENTS ? encodeElements(value) : ['Unlisted']
}

/** Returns the elements to remove from `previous` and those to add, unless they are many. */
function encodeSetUpdate(value: RuntimeValue, previous: RuntimeValue): unknown {
  const set = value.toSet()
  const previousSet = previous.toSet()
  if (set.size < MIN_ENTRIES_PER_CHANGE || Math.max(set.size, previousSet.size) > MAX_ELEMENTS) return undefined
  const removed = [...previousSet].filter((element) => !set.has(element))
  const added = [...set].filter((element) => !previousSet.has(element))
  return (removed.length + added.length) * MIN_ENTRIES_PER_CHANGE <= set.size
    ? ['SetUpdate', encodeElements(removed), encodeElements(added)]
    : undefined
}

function encodeElements(elements: Iterable<RuntimeValue>): unknown {
  return ['Set', ...Array.from(elements, (element) => encode(element))]
}
