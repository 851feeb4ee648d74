// Gives Quint's type and effect checkers signatures that were parsed at build time. Import this before them.
import effectParser = require('quint/effects/parser')
import typeParser = require('quint/types/parser')

/** The built-in operators' signatures by their text, each as JSON, from signatures.mjs. */
declare const SIGNATURES: Record<'types' | 'effects', Record<string, string>>

function memoizeParser<T>(parse: (text: string) => T, precomputed: Record<string, string>): (text: string) => T {
  const cache = new Map<string, T>()
  return (text) => {
    let signature = cache.get(text)
    if (signature === undefined) {
      const json = precomputed[text]
      signature = json ? (JSON.parse(json, (key, value) => (key === 'id' ? BigInt(value) : value)) as T) : parse(text)
      cache.set(text, signature)
    }
    return signature
  }
}

// The checkers parse an operator's signature at each use.
typeParser.parseTypeOrThrow = memoizeParser(typeParser.parseTypeOrThrow, SIGNATURES.types)
effectParser.parseEffectOrThrow = memoizeParser(effectParser.parseEffectOrThrow, SIGNATURES.effects)
