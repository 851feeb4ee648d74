// The bridge's patches to Quint are for speed alone, so it must answer exactly as it does without them.
import assert from 'node:assert/strict'
import { globSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { test } from 'node:test'
import { build } from 'esbuild'
import { signatures } from '../../../../scripts/signatures.mjs'

const ROOT = resolve(import.meta.dirname, '../../../../..')
const UNPATCHED_SOURCES = {
  'checker.ts': () => '',
  'parser.ts': (text) => text.replace('PredictionMode.SLL', 'PredictionMode.LL'),
}

async function loadBridge(replacements) {
  const replacedFiles = new Set()
  const replacePatches = {
    name: 'replace-patches',
    setup: (bundler) =>
      bundler.onLoad({ filter: /typescript[\\/]\w+\.ts$/ }, ({ path }) => {
        const name = path.split(/[\\/]/).at(-1)
        const text = readFileSync(path, 'utf8')
        const contents = replacements[name]?.(text) ?? text
        if (contents !== text) replacedFiles.add(name)
        return { contents, loader: 'ts' }
      }),
  }
  const { outputFiles } = await build({
    entryPoints: ['quint/src/main/typescript/bridge.ts'],
    bundle: true,
    write: false,
    platform: 'node',
    define: { SIGNATURES: JSON.stringify(signatures()) },
    loader: { '.qnt': 'text' },
    plugins: [replacePatches],
  })
  assert.deepEqual([...replacedFiles].sort(), Object.keys(replacements))
  const module = {}
  new Function('module', 'require', outputFiles[0].text)(module, createRequire(import.meta.url))
  return module.exports.connect()
}

test('loads specs as unpatched Quint does', async () => {
  const patched = await loadBridge({})
  const unpatched = await loadBridge(UNPATCHED_SOURCES)
  const files = globSync(['spec-examples/*/src/test/quint/*.qnt', 'plugin/pipeline/src/test/resources/cases/*.qnt'], {
    cwd: ROOT,
  })
  const outcomes = new Set()
  for (const file of files) {
    const request = JSON.stringify({ op: 'load', root: ROOT, file })
    const answer = patched(request)
    assert.equal(answer, unpatched(request), file)
    outcomes.add('program' in JSON.parse(answer))
  }
  assert.equal(outcomes.size, 2, 'Some specs must load, and some must be rejected')
})
