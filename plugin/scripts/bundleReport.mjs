// Bundles the report page as one file with a placeholder for its data. The first argument names the classes directory.
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { writeNotices } from './notices.mjs'

const SOURCES = 'pipeline/src/main/typescript'

// Dagre ships with graphlib compiled in, so esbuild never sees the second package.
const LIBRARIES = ['node_modules/@dagrejs/dagre', 'node_modules/@dagrejs/graphlib']

const classesDirectory = process.argv[2]
const outputDirectory = join(classesDirectory, 'dev/quintmbt/pipeline/report')
const page = await buildPage()
mkdirSync(outputDirectory, { recursive: true })
writeFileSync(join(outputDirectory, 'page.html'), page.html)
writeNotices(page.inputs, classesDirectory)

async function buildPage() {
  const [style, script] = await Promise.all([compile(`${SOURCES}/style/page.css`), compile(`${SOURCES}/main.ts`)])
  if (/<!--|<\/script/i.test(script.text)) throw new Error('The script holds text that would break its element')
  // Every report is a copy of the libraries, and their licence asks to go with each copy.
  const licences = new Set(LIBRARIES.map((directory) => readFileSync(`${directory}/LICENSE`, 'utf8').trim()))
  const code = `/* Includes dagre and graphlib.\n\n${[...licences].join('\n\n')}\n*/\n${script.text}`
  const policy = [
    "default-src 'none'",
    `script-src ${hash(code)}`,
    `style-src ${hash(style.text)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ]
  // A replacement given as a string would have its dollar signs interpreted.
  const html = readFileSync(`${SOURCES}/page.html`, 'utf8')
    .replace('__POLICY__', () => policy.join('; '))
    .replace('<!-- style -->', () => `<style>${style.text}</style>`)
    .replace('<!-- script -->', () => `<script>${code}</script>`)
  if (html.split('__REPORT_DATA__').length !== 2) throw new Error('The page must hold the placeholder exactly once')
  return { html, inputs: [...script.inputs, ...LIBRARIES] }
}

async function compile(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: 'es2022',
    legalComments: 'none',
    metafile: true,
    write: false,
  })
  return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs) }
}

// A browser normalises line ends before it hashes an element's text.
function hash(text) {
  return `'sha256-${createHash('sha256').update(text.replace(/\r\n?/g, '\n')).digest('base64')}'`
}
