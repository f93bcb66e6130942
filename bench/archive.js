// Times a write to an archive at its cap, where passes have to make room, against one to an empty archive.
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { Readable } from 'node:stream'
import { fileURLToPath } from 'node:url'
import { loadCore } from '../host/core/index.js'
import { Archive } from '../host/storage/archive/index.js'

const FILES = 20_000
const FILE_BYTES = 5000
/** Enough for several passes on the way, so that the mean has its share of them. */
const WRITES = 5000

/** @param {number} n */
const nameOf = (n) => `000000/${n.toString(16).padStart(12, '0')}.txt`

/** @param {number} n */
export const onlyCopy = (n) => ({
  session: 'bench',
  kind: 'output',
  tool: 'bash',
  file: nameOf(n),
  fallback: `fallback-${n}`,
})

/** @param {string} home @param {number} cap */
export function openArchive(home, cap) {
  const fault = (/** @type {unknown} */ error) => void Promise.reject(error)
  return new Archive(join(home, 'archive'), {
    core: loadCore(),
    home,
    maxBytes: () => cap,
    ctx: { get: () => undefined },
    fault,
  })
}

/** Lays out the swept text of an idle session directly, which is much quicker than storing each file. @param {string} home */
function fill(home) {
  for (const folder of ['sessions', 'archive/000000']) mkdirSync(join(home, folder), { recursive: true })
  const claims = Array.from({ length: FILES }, (_, n) => {
    writeFileSync(join(home, 'archive', nameOf(WRITES + n)), Buffer.alloc(FILE_BYTES, 'x'))
    return JSON.stringify({ session: 'idle', kind: 'results', file: nameOf(WRITES + n) })
  })
  writeFileSync(join(home, 'sessions', 'idle.archive.jsonl'), claims.join('\n'))
  utimesSync(join(home, 'sessions', 'idle.archive.jsonl'), 0, 0)
}

/** @param {string} home */
async function timeWrites(home) {
  const archive = openArchive(home, FILES * FILE_BYTES)
  const start = performance.now()
  for (let n = 0; n < WRITES; n++)
    await archive.add(Readable.from([Buffer.alloc(FILE_BYTES, 'x')]), 'x'.repeat(FILE_BYTES), onlyCopy(n))
  const ms = (performance.now() - start) / WRITES
  await archive.run({ kind: 'tidy' })
  return ms
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = mkdtempSync(join(tmpdir(), 'dsh-diet-bench-'))
  try {
    fill(join(folder, 'full'))
    const [emptyMs, delay] = [await timeWrites(join(folder, 'empty')), monitorEventLoopDelay({ resolution: 1 })]
    delay.enable()
    const fullMs = await timeWrites(join(folder, 'full'))
    const figures = {
      full_archive_write: fullMs / emptyMs,
      full_archive_write_ms: fullMs,
      archive_stall_ms: delay.max / 1e6,
    }
    console.log(JSON.stringify(figures))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
