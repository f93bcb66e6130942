// Times the Output stage on a 64 MiB build log, from DSH's spill file to the archive, against the same job in plain JS.
//
//   node bench/scan.js        DSH_DIET_CORE chooses the core
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { loadCore } from '../host/core/index.js'
import { trim } from '../host/hooks/output/trim.js'
import { openArchive } from './archive.js'
import { trimInJs } from './scan-baseline.js'

const BYTES = 64 << 20
const RUNS = 5
const THIS_FILE = fileURLToPath(import.meta.url)
const BURIED = 'src/ledger/post.rs:204:7: error: the balance is used after it was moved'
const SYLLABLES = 'ba ce di fo gu ka le mi no pu ra se ti vo xu ze'.split(' ')

/**
 * Many kinds of line with ever new names: colour, progress bars, time stamps, warnings, Chinese, and one real error.
 * @param {string} path
 * @param {number} bytes
 */
function writeLog(path, bytes) {
  let seed = 1
  const below = (/** @type {number} */ limit) => {
    seed = (seed * 48271) % 2147483647
    return seed % limit
  }
  const name = () => Array.from({ length: 2 + below(3) }, () => SYLLABLES[below(16)]).join('')
  const file = () => `src/${name()}/${name()}_${name()}`
  const stamp = () => new Date(1.7e12 + below(1e9)).toISOString()
  const kinds = [
    () => `\x1b[1m\x1b[32m   Compiling\x1b[0m ${name()}-${name()} v${below(4)}.${below(30)}.${below(9)}`,
    () => `gcc -O2 -Wall -Werror=format -I./include -DBUILD=${below(9999)} -c ${file()}.c -o build/${name()}.o`,
    () => `tests/${name()}.py::test_${name()}_error_${name()} \x1b[32mPASSED\x1b[0m [ ${below(99)}%]`,
    () => `${stamp()} INFO [${name()}] fetched /${file()}.tar.gz in ${below(900)} ms (${below(1e6)} bytes)  `,
    () => `[INFO] 正在编译 ${below(90)} 个源文件到 /build/${name()}/target/classes\r`,
    () => `ok  \texample.com/${name()}/${name()}\t${below(9)}.${below(999)}s`,
  ]
  const rareKinds = [
    () =>
      `${file()}.c:${below(900)}:9: warning: unused variable '${name()}'\n   12 |     int x;\n      |         ^\n\n`,
    () => [10, 40, 70, 100].map((percent) => `Downloading ${name()} ${percent}%`).join('\r'),
    () =>
      Array(12).fill(`npm warn deprecated ${name()}@1.0.6: This module is not supported, and leaks memory`).join('\n'),
  ]
  const line = () => (below(20) === 0 ? rareKinds[below(rareKinds.length)] : kinds[below(kinds.length)])()
  let isBuried = false
  for (let size = 0; size < bytes; size = statSync(path).size) {
    appendFileSync(path, `${Array.from({ length: 500 }, line).join('\n')}\n`)
    if (size > bytes / 2 && !isBuried) appendFileSync(path, `${BURIED}\n`)
    isBuried = size > bytes / 2
  }
}

/**
 * @param {import('../host/core/index.js').Core} core
 * @param {string} path
 * @param {string} folder A new one, for the archive.
 */
async function scan(core, path, folder) {
  const engine = core.open()
  const archive = openArchive(folder, 1 << 30)
  const outcome = await trim(engine, {
    call: { tool: 'bash', arguments: { command: 'make' }, nested: false, isPreviewed: false, archiveDir: folder },
    text: `${'the last of the output\n'.repeat(2800)}[exit code: 2]`,
    parts: (body) => [{ path, otherwise: body }],
    store: (chunks, copy) => archive.add(chunks, '', { ...copy, session: 'bench', tool: 'bash' }),
  }).finally(engine.close)
  if (!outcome?.text?.includes(BURIED)) throw new Error('the scan missed the buried error')
}

/**
 * How long the work takes, and the longest that a 1 ms timer had to wait meanwhile.
 * @param {() => Promise<unknown>} work
 */
async function time(work) {
  const start = performance.now()
  let [tick, stall] = [start, 0]
  const timer = setInterval(() => {
    stall = Math.max(stall, performance.now() - tick)
    tick = performance.now()
  }, 1)
  await work().catch((error) => {
    clearInterval(timer)
    throw error
  })
  const ms = performance.now() - start
  await sleep(2)
  clearInterval(timer)
  return { ms, stall }
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1]

/** Medians of five runs. Memory is measured in a process of its own, since a peak cannot be reset. */
export async function measureScan() {
  const core = loadCore()
  const folder = mkdtempSync(join(tmpdir(), 'dsh-diet-scan-'))
  const [large, small, stored] = ['large.log', 'small.log', 'stored'].map((name) => join(folder, name))
  try {
    writeLog(large, BYTES)
    writeLog(small, BYTES / 10)
    const jobs = [() => scan(core, large, stored), () => scan(core, small, stored), () => trimInJs(large, stored)]
    /** @type {{ ms: number, stall: number }[][]} */
    const runs = jobs.map(() => [])
    for (let run = 0; run < RUNS; run++) {
      for (const [at, job] of jobs.entries()) {
        runs[at].push(await time(job))
        rmSync(stored, { recursive: true })
      }
    }
    const [ms, smallMs, jsMs] = runs.map((times) => median(times.map(({ ms }) => ms)))
    const [stall, , jsStall] = runs.map((times) => median(times.map(({ stall }) => stall)))
    const grown = Number(execFileSync(process.execPath, [THIS_FILE, large], { encoding: 'utf8' }))
    return {
      scan_vs_js: ms / jsMs,
      scan_growth_10x: ms / smallMs,
      stall_vs_js: stall / jsStall,
      scan_memory_ratio: grown / BYTES,
      scan_ms: ms,
      scan_tenth_ms: smallMs,
      scan_js_ms: jsMs,
      stall_ms: stall,
      stall_js_ms: jsStall,
    }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/**
 * How many bytes one scan adds to this process at its peak.
 * @param {string} log
 */
async function peakGrowth(log) {
  const core = loadCore()
  const before = process.memoryUsage.rss()
  let peak = before
  const sample = () => {
    peak = Math.max(peak, process.memoryUsage.rss())
  }
  const timer = setInterval(sample, 1)
  await scan(core, log, join(dirname(log), 'stored')).finally(() => clearInterval(timer))
  sample()
  return peak - before
}

if (process.argv[1] === THIS_FILE) {
  console.log(JSON.stringify(await (process.argv[2] ? peakGrowth(process.argv[2]) : measureScan())))
}
