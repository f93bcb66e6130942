// Takes sessions' logs through the core's forecast. The web UI, the command and the benchmarks each bring their own
// logs.
import { readFile, stat } from 'node:fs/promises'
import { setImmediate } from 'node:timers/promises'
import { messageOf } from '../faults.js'

/** @import { Core } from '../core/index.js' */
/** @import { ForecastRequest, Listed, Lookups, Replayed, StoredLedger } from '../protocol.js' */
/**
 * @typedef {object} Log
 * @property {string} name
 * @property {() => StoredLedger} ledger What the plugin has stored for the session.
 * @property {() => AsyncIterable<Uint8Array> | Iterable<Uint8Array>} read A whole file, or whole lines.
 * @property {import('../protocol.js').Skip} [skip] Why it is not to be read.
 * @property {Log} [otherwise] Another way to read it, if its format is too new.
 *
 * @typedef {object} Options
 * @property {(done: number) => void} [onProgress] Stops the run if it throws.
 * @property {(route: string) => Listed | undefined} [listed] DSH's catalogue of prices.
 */

/** Agents run in the same process, so the event loop gets a turn this often. */
const SLICE_MS = 5
/** A larger file is not read, since the replay holds it whole. The forecast then says that it is a lower bound. */
const MAX_SPILL_BYTES = 16 << 20

/** @param {Core} core @param {ForecastRequest} request @param {Log[]} logs @param {Options} [options] */
export async function forecast(core, request, logs, { onProgress, listed } = {}) {
  /** @type {Lookups['prices']} */
  const prices = {}

  /** @param {Log} log @returns {Promise<Replayed>} */
  async function play(log) {
    const first = await replay(core, request, log, { prices, spills: {} })
    if (first.kind === 'skipped' && first.reason === 'newer' && log.otherwise) return play(log.otherwise)
    if (first.kind !== 'played') return first
    const routes = Object.keys(first.lacking.prices)
    for (const route of routes) prices[route] = listed?.(route) ?? null
    const spills = await readSpills(Object.keys(first.lacking.spills))
    const hasFound = routes.some((route) => prices[route]) || Object.keys(spills).length > 0
    return hasFound ? replay(core, request, log, { prices, spills }) : first
  }

  const replays = []
  for (const log of logs) {
    replays.push({ name: log.name, replayed: await play(log) })
    onProgress?.(replays.length)
    await setImmediate()
  }
  return core.ask('sumForecast', { request, replays })
}

/** Any output can name a path, so only files in DSH's own spill folders are read. @param {string[]} paths */
async function readSpills(paths) {
  /** @type {Lookups['spills']} */
  const texts = {}
  for (const path of paths.filter((path) => /[\\/]dsh-spill-/.test(path))) {
    const found = await stat(path).catch(() => undefined)
    if (found?.isFile() && found.size <= MAX_SPILL_BYTES) texts[path] = await readFile(path, 'utf8').catch(() => null)
  }
  return texts
}

/**
 * @param {Core} core
 * @param {ForecastRequest} request
 * @param {Log} log
 * @param {Lookups} lookups
 * @returns {Promise<Replayed>}
 */
async function replay(core, request, log, lookups) {
  if (log.skip) return { kind: 'skipped', ...log.skip }
  const engine = core.open()
  try {
    engine.call('beginReplay', { forecast: request, ledger: log.ledger(), lookups })
    let sliceEnd = 0
    for await (const bytes of log.read()) {
      for (let next = bytes, hasMore = true; hasMore; next = Buffer.alloc(0)) {
        if (performance.now() > sliceEnd) sliceEnd = await setImmediate().then(() => performance.now() + SLICE_MS)
        hasMore = engine.exchange('replayLog', null, next).value
      }
    }
    return engine.call('finishReplay', null)
  } catch (error) {
    return { kind: 'skipped', reason: engine.isOpen() ? 'damaged' : 'failed', cause: messageOf(error) }
  } finally {
    engine.close()
  }
}
