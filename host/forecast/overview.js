// The totals of all sessions. An engine keeps what it has read, and asks only for the ledgers that have changed.
import { isLedger, SessionFiles, storedSessions } from '../storage/stored.js'

/** @import { Engine } from '../core/engine.js' */
/** @import { Plugin } from '../plugin.js' */

/** @type {WeakMap<Plugin, Engine>} */
const engines = new WeakMap()

/**
 * @param {Engine} engine
 * @param {string} home The plugin's folder.
 * @param {import('../protocol.js').OverviewRequest} request
 */
export async function readOverview(engine, home, request) {
  const ledgers = [...(await storedSessions(home))].filter(([, files]) => files.some(isLedger))
  const stamps = Object.fromEntries(ledgers.map(([id, files]) => [id, JSON.stringify(files.filter(isLedger))]))
  for (const id of engine.call('staleLedgers', stamps)) {
    engine.call('keepLedger', { id, stamp: stamps[id], ledger: new SessionFiles(home, id).readLedger() })
    await new Promise(setImmediate)
  }
  return engine.call('overview', request)
}

/** @param {Plugin} plugin @param {{ utcOffset?: number }} [reader] Without it, days are those of this machine. */
export async function overviewOf(plugin, { utcOffset = -new Date().getTimezoneOffset() } = {}) {
  const known = engines.get(plugin)
  const engine = known?.isOpen() ? known : plugin.core.open()
  engines.set(plugin, engine)
  const headers = ((await plugin.ctx.get('sessionQuery')?.listSessions()) ?? []).map(({ header }) => header)
  const period = { now: Date.now(), utcOffset }
  return readOverview(engine, plugin.home, { period, headers, settings: plugin.config.get(), withStoredPricing: false })
}
