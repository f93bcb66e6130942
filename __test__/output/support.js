import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { loadCore } from '../../host/core/index.js'
import { trim } from '../../host/hooks/output/trim.js'

export const ERROR = 'src/ledger.c:204:7: error: the balance is used after it was freed\n'

export const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('')

/** About `bytes` of routine lines before and after one error. */
export function buried(bytes) {
  const routine = lines(Math.ceil(bytes / 32), (at) => `Compiling unit ${String(at).padStart(8, '0')} v1.0.12`)
  return routine + ERROR + routine
}

export const archivePath = (result) => / are in (.+?) \(read with/.exec(result)?.[1]

/** Asserts that the result is short and shows the error, and that the file it names holds `whole`. */
export function assertCut(result, whole) {
  assert.ok(result.length < 6000 && result.includes(ERROR), result.slice(0, 3000))
  assert.ok(readFileSync(archivePath(result), 'utf8') === whole, 'the archive has the whole text')
}

/** Trims without DSH. The store keeps nothing. */
export function trimInProcess(task, engine = loadCore().open()) {
  return trim(engine, {
    call: { tool: 'bash', arguments: { command: 'make' }, nested: false, isPreviewed: false, archiveDir: '/archive' },
    async store(chunks) {
      for await (const _ of chunks);
      return '/archive/0123456789ab.txt'
    },
    ...task,
  })
}
