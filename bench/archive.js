// Times a write to an archive that is full of only copies, where each write has to evict, against one to an empty one.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { loadCore } from '../host/core/index.js'
import { Archive } from '../host/storage/archive/index.js'

const FILES = 20_000
const FILE_BYTES = 5000
/** Enough for the index to be rewritten on the way, so that the mean has its share of that. */
const WRITES = 5000
const ENTRY = { session: 'bench', kind: 'output', turn: 1, step: 1, tool: 'bash', summary: 'cargo test --workspace' }

/**
 * Lays out an archive directly, which is much quicker than storing each file. Returns its size.
 * @param {string} dir
 * @param {number} files
 * @param {number} size
 */
export function fillArchive(dir, files, size) {
  mkdirSync(dir, { recursive: true })
  const lines = Array.from({ length: files }, (_, n) => {
    const file = `${n.toString(16).padStart(12, '0')}.txt`
    writeFileSync(join(dir, file), Buffer.alloc(size, 'x'))
    return `${JSON.stringify({ time: new Date(n).toISOString(), ...ENTRY, size, file })}\n`
  })
  const index = lines.join('')
  writeFileSync(join(dir, 'index.jsonl'), index)
  return files * size + index.length
}

async function measureArchive() {
  const folder = mkdtempSync(join(tmpdir(), 'dsh-diet-bench-'))
  try {
    const cap = fillArchive(join(folder, 'full'), FILES, FILE_BYTES)
    const store = {
      listSessions: async () => [{ header: { id: ENTRY.session } }],
      readSession: async () => ({ session: { id: ENTRY.session }, events: [] }),
    }
    const policy = { maxBytes: () => cap, inUse: () => new Set(), core: loadCore(), sessions: () => store }
    const archives = ['full', 'empty'].map((name) => new Archive(join(folder, name), policy))
    /** @type {number[][]} */
    const times = [[], []]
    // In turns, so that both meet the same disk.
    for (let n = 0; n < WRITES; n++) {
      for (const [at, archive] of archives.entries()) {
        const start = performance.now()
        await archive.put(`${n}\n`.padEnd(FILE_BYTES, 'x'), ENTRY)
        times[at].push(performance.now() - start)
      }
    }
    await archives[0].tidy()
    const [fullMs, emptyMs] = times.map((all) => all.reduce((sum, ms) => sum + ms) / WRITES)
    return {
      full_archive_write: fullMs / emptyMs,
      full_archive_write_ms: fullMs,
      empty_archive_write_ms: emptyMs,
      full_archive_slowest_ms: Math.max(...times[0]),
    }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(JSON.stringify(await measureArchive()))
