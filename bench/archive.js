// Times a write to an archive that is full of only copies, where each write has to evict, against one to an empty one.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { loadCore } from '../host/core/index.js'
import { Archive } from '../host/storage/archive/index.js'

const FILES = 20_000
const FILE_BYTES = 5000
/** Enough for the index to be rewritten on the way, so that the mean has its share of that. */
const WRITES = 5000
const HUGE_FILES = 100_000
const HUGE_FILE_BYTES = 1000
/** The pause between two writes. */
const STEP_MS = 200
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

const core = loadCore()
const store = {
  listSessions: async () => [{ header: { id: ENTRY.session } }],
  readSession: async () => ({ session: { id: ENTRY.session }, events: [] }),
}

/** @param {string} dir @param {number} cap */
const open = (dir, cap) =>
  new Archive(dir, { core, maxBytes: () => cap, inUse: () => new Set(), sessions: () => store })

/** @param {Archive} archive @param {number} n */
async function timeWrite(archive, n) {
  const start = performance.now()
  await archive.put(`${n}\n`.padEnd(FILE_BYTES, 'x'), ENTRY)
  return performance.now() - start
}

/** @param {string} folder */
async function measureFull(folder) {
  const cap = fillArchive(join(folder, 'full'), FILES, FILE_BYTES)
  const archives = ['full', 'empty'].map((name) => open(join(folder, name), cap))
  const sums = [0, 0]
  // In turns, so that both meet the same disk.
  for (let n = 0; n < WRITES; n++)
    for (const [at, archive] of archives.entries()) sums[at] += await timeWrite(archive, n)
  await archives[0].tidy()
  const [fullMs, emptyMs] = sums.map((sum) => sum / WRITES)
  return { full_archive_write: fullMs / emptyMs, full_archive_write_ms: fullMs, empty_archive_write_ms: emptyMs }
}

/** A new process writes to a huge archive whose cap has been halved, until that is reached. @param {string} dir */
async function measureHuge(dir) {
  const archive = open(dir, fillArchive(dir, HUGE_FILES, HUGE_FILE_BYTES) / 2)
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  const times = []
  do times.push(await timeWrite(archive, times.length).finally(() => setTimeout(STEP_MS)))
  while (archive.catalog.bytes > archive.policy.maxBytes())
  await archive.tidy()
  delay.disable()
  return { huge_archive_slowest_write_ms: Math.max(...times), huge_archive_stall_ms: delay.max / 1e6 }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = mkdtempSync(join(tmpdir(), 'dsh-diet-bench-'))
  try {
    console.log(JSON.stringify({ ...(await measureFull(folder)), ...(await measureHuge(join(folder, 'huge'))) }))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
