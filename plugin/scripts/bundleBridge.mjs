// Bundles Quint and the bridge into the classes directory that the first argument names.
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { build } from 'esbuild'
import { writeNotices } from './notices.mjs'
import { signatures } from './signatures.mjs'

const classesDirectory = process.argv[2]
const outputDirectory = resolve(classesDirectory, 'dev/quintmbt/quint/bridge')
const { metafile } = await build({
  entryPoints: { bridge: 'quint/src/main/typescript/bridge.ts', 'node-host': 'quint/src/main/typescript/nodeHost.ts' },
  outdir: outputDirectory,
  outExtension: { '.js': '.cjs' },
  bundle: true,
  platform: 'node',
  // The Node version that Javet embeds.
  target: 'node24',
  define: { SIGNATURES: JSON.stringify(signatures()) },
  loader: { '.qnt': 'text' },
  minifyWhitespace: true,
  legalComments: 'none',
  metafile: true,
})

// An error in the warm-up must fail this build, not a user's.
createRequire(import.meta.url)(resolve(outputDirectory, 'bridge.cjs')).warmUp()

writeNotices(Object.keys(metafile.inputs), classesDirectory)
