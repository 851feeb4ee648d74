import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const SEPARATOR = `\n\n${'='.repeat(80)}\n\n`

/** Writes the licence of every npm package that one of `inputFiles` belongs to. */
export function writeNotices(inputFiles, classesDirectory) {
  const directories = inputFiles.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [])
  const notices = [...new Set(directories)].sort().map((directory) => {
    const { name, version, license } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'))
    const texts = readdirSync(directory)
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map((file) => readFileSync(join(directory, file), 'utf8'))
    return [`${name} ${version} (${license})`, ...texts].join('\n\n') + SEPARATOR
  })
  mkdirSync(join(classesDirectory, 'META-INF'), { recursive: true })
  writeFileSync(join(classesDirectory, 'META-INF/THIRD-PARTY-NOTICES.txt'), notices.join(''))
}
