// Scores the Output stage, in process, on CI logs whose failure lines are known.
//
//   node bench/logs.js FOLDER [--half 0|1] [--misses] [--show FILE] [--settings JSON]
//
// FOLDER holds the logs and index.jsonl, with one {"file", "key": [lines]} a log. Tune on one half, check on the other.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { loadCore } from '../host/core/index.js'
import { trim } from '../host/hooks/output/trim.js'

const STATUS = '[exit code: 1]'
const ARCHIVE_DIR = '/home/user/.dsh/dsh-diet/archive'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    half: { type: 'string' },
    misses: { type: 'boolean' },
    show: { type: 'string' },
    settings: { type: 'string', default: '{}' },
  },
})
const [folder] = positionals
if (!folder) {
  console.error('usage: node bench/logs.js FOLDER [--half 0|1] [--misses] [--show FILE] [--settings JSON]')
  process.exit(2)
}

const engine = loadCore().open()
const archive = { folder: `${ARCHIVE_DIR}/`, isOutOfReach: false, isFull: false, owner: '' }
engine.call('configure', { global: JSON.parse(options.settings), cwd: '', archive })

/**
 * @param {string[]} key
 * @param {string} text
 */
function absent(key, text) {
  const squeezed = text.replace(/\s+/g, '')
  return key.filter((line) => !squeezed.includes(line.replace(/\s+/g, '')))
}

/** @param {{ file: string, key: string[] }} log */
async function score({ file, key }) {
  const text = readFileSync(join(folder, file), 'utf8').replace(/\n?$/, `\n${STATUS}`)
  let archived = ''
  const outcome = await trim(engine, {
    call: {
      tool: 'bash',
      arguments: { command: 'sh ci.sh' },
      nested: false,
      isPreviewed: false,
      stockChars: 49_984,
      archiveDir: ARCHIVE_DIR,
    },
    text,
    async store(chunks) {
      for await (const chunk of chunks) archived += Buffer.from(chunk).toString()
      return `${ARCHIVE_DIR}/0123456789ab.txt`
    },
  })
  const seen = outcome?.text ?? text
  const missed = absent(key, seen)
  if (options.show) console.log(seen)
  if (missed.length > 0 && (options.misses || options.show)) {
    console.log(`${file}: ${missed.length} of ${key.length} missed`)
    for (const line of missed.slice(0, 4)) console.log(`    ${line.slice(0, 160)}`)
  }
  return {
    estimated_tokens: outcome?.note.tokensOut ?? 0,
    key_lines: 1 - missed.length / key.length,
    whole_key: Number(missed.length === 0),
    recoverable: Number(absent(missed, archived).length === 0),
    exit_code_last: Number(seen.endsWith(STATUS)),
    cut: Number(archived !== ''),
  }
}

const logs = readFileSync(join(folder, 'index.jsonl'), 'utf8')
  .split('\n')
  .filter((line) => line.trim())
  .map((line) => JSON.parse(line))
  .filter((log, at) => (options.half ?? `${at % 2}`) === `${at % 2}` && log.file.includes(options.show ?? ''))

/** @type {Record<string, number>} */
const sums = {}
for (const log of logs) {
  for (const [name, value] of Object.entries(await score(log))) sums[name] = (sums[name] ?? 0) + value
}
const means = Object.entries(sums).map(([name, sum]) => [name, Number((sum / logs.length).toFixed(3))])
console.log(JSON.stringify({ logs: logs.length, ...Object.fromEntries(means) }))
