// Takes sessions' logs through the core's forecast. The web UI, the command and the benchmarks each bring their own logs.
import { setImmediate } from 'node:timers/promises'
import { messageOf } from '../faults.js'

/** @import { Core } from '../core/index.js' */
/** @import { ForecastRequest, Replayed, StoredLedger } from '../protocol.js' */
/**
 * @typedef {object} Log
 * @property {string} name
 * @property {() => StoredLedger} ledger What the plugin has stored for the session.
 * @property {() => AsyncIterable<Uint8Array> | Iterable<Uint8Array>} read A whole file, or whole lines.
 * @property {import('../protocol.js').Skip} [skip] Why it is not to be read.
 */

/** Agents run in the same process, so the event loop gets a turn this often. */
const SLICE_MS = 5

/**
 * @param {Core} core @param {ForecastRequest} request @param {Log[]} logs
 * @param {(done: number) => void} [onProgress] Stops the run if it throws.
 */
export async function forecast(core, request, logs, onProgress) {
  const sum = core.open()
  try {
    sum.call('beginForecast', request)
    for (const [index, log] of logs.entries()) {
      sum.call('addToForecast', { name: log.name, replayed: await replay(core, request, log) })
      onProgress?.(index + 1)
      await setImmediate()
    }
    return sum.call('finishForecast', null)
  } finally {
    sum.close()
  }
}

/** @param {Core} core @param {ForecastRequest} request @param {Log} log @returns {Promise<Replayed>} */
async function replay(core, request, log) {
  if (log.skip) return { kind: 'skipped', ...log.skip }
  const engine = core.open()
  try {
    const isWanted = engine.call('beginReplay', { forecast: request, ledger: log.ledger() })
    let sliceEnd = 0
    for await (const bytes of isWanted ? log.read() : []) {
      if (performance.now() > sliceEnd) sliceEnd = await setImmediate().then(() => performance.now() + SLICE_MS)
      if (!engine.exchange('replayLog', null, bytes).value) break
    }
    return engine.call('finishReplay', null)
  } catch (error) {
    return { kind: 'skipped', reason: engine.isOpen() ? 'damaged' : 'failed', cause: messageOf(error) }
  } finally {
    engine.close()
  }
}
