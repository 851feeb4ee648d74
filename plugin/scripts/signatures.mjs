// Parses the signatures of Quint's built-in operators when the plugin is built, so that no user's build has to.
import { createRequire } from 'node:module'

const MAX_ARITY = 12
const quint = (module) => createRequire(import.meta.url)(`@informalsystems/quint/dist/src/${module}`)

/** What one of Quint's two checkers parses: JSON by text. */
function parsedBy(checker, parserName) {
  const parser = quint(`${checker}/parser`)
  const parse = parser[parserName]
  const parsed = {}
  parser[parserName] = (text) => {
    const signature = parse(text)
    parsed[text] = JSON.stringify(signature, (_, value) => (typeof value === 'bigint' ? String(value) : value))
    return signature
  }
  for (const signatureFor of quint(`${checker}/builtinSignatures`).getSignatures().values()) {
    for (let arity = 0; arity <= MAX_ARITY; arity++) {
      try {
        signatureFor(arity)
      } catch {
        // Not every operator has every arity.
      }
    }
  }
  return parsed
}

export function signatures() {
  return { types: parsedBy('types', 'parseTypeOrThrow'), effects: parsedBy('effects', 'parseEffectOrThrow') }
}
