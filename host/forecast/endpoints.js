// The endpoints of the overview, and of the forecast that it can start on the sessions that DSH has stored.
import { dirname } from 'node:path'
import { messageOf } from '../faults.js'
import { SessionFiles } from '../storage/stored.js'
import { storedLogs } from './logs.js'
import { overviewOf } from './overview.js'
import { forecast } from './run.js'

/** @import { Plugin } from '../plugin.js' */
/** @import { ForecastRun } from '../protocol.js' */
/** @typedef {{ sessions: { plugin: Plugin }, query: URLSearchParams }} Call */

/** @type {ForecastRun} */
const IDLE = { state: 'idle', done: 0, total: 0, forecast: null, error: null, startedAt: 0 }
/**
 * Each with the options about money that it ran under.
 * @type {WeakMap<Plugin, { run: ForecastRun, pricing: string }>}
 */
const runs = new WeakMap()

/** @type {Record<string, Record<string, (call: Call) => Promise<unknown>>>} */
export const FORECAST_ENDPOINTS = {
  overview: {
    GET: ({ sessions, query }) =>
      overviewOf(sessions.plugin, query.has('utcOffset') ? { utcOffset: Number(query.get('utcOffset')) } : {}),
  },
  forecast: {
    async GET({ sessions: { plugin } }) {
      const last = runs.get(plugin)
      if (last?.run.state === 'done' && last.pricing !== pricingOf(plugin)) void start(plugin)
      return runs.get(plugin)?.run ?? IDLE
    },
    async POST({ sessions: { plugin } }) {
      if (runs.get(plugin)?.run.state !== 'running') void start(plugin)
      return runs.get(plugin)?.run
    },
  },
}

/** @param {Plugin} plugin */
const pricingOf = ({ settings }) => JSON.stringify([settings.currency, settings.yuanPerDollar, settings.prices])

/** @param {Plugin} plugin */
async function start(plugin) {
  /** @type {ForecastRun} */
  const run = { ...IDLE, state: 'running', startedAt: Date.now() }
  runs.set(plugin, { run, pricing: pricingOf(plugin) })
  try {
    const unloaded = new AbortController()
    plugin.ctx.effect(() => () => unloaded.abort())
    const period = { now: Date.now(), utcOffset: 0 }
    const logs = await allLogs(plugin, period)
    run.total = logs.length
    const { global: settings, archive } = plugin.surroundings
    const request = { period, settings, archive: archive.folder }
    await plugin.catalogueLoaded
    run.forecast = await forecast(plugin.core, request, logs, {
      onProgress(done) {
        run.done = done
        unloaded.signal.throwIfAborted()
      },
      listed(route) {
        const [provider, ...model] = route.split('/')
        return plugin.listedPrices(provider, model.join('/'))
      },
    })
    run.state = 'done'
  } catch (error) {
    Object.assign(run, { state: 'failed', error: messageOf(error) })
  }
}

/**
 * The files that the command reads too, and through DSH the sessions that it keeps in any other way.
 * @param {Plugin} plugin @param {import('../protocol.js').Period} period @returns {Promise<import('./run.js').Log[]>}
 */
async function allLogs({ ctx, core, home }, period) {
  const store = ctx.get('sessionQuery')
  const listed = ((await store?.listSessions()) ?? []).map(({ header: { id } }) => ({
    name: id,
    ledger: () => new SessionFiles(home, id).readLedger(),
    async *read() {
      const read = await store?.readSession(id)
      for (const line of [read?.session, ...(read?.events ?? [])]) yield Buffer.from(`${JSON.stringify(line)}\n`)
    },
  }))
  const byId = new Map(listed.map((log) => [log.name, log]))
  const files = storedLogs(core, dirname(home), period).filter(({ skip }) => skip?.reason !== 'sqlite')
  const inFiles = new Set(files.map(({ id }) => id))
  return [
    ...files.map((log) => ({ ...log, otherwise: byId.get(log.id) })),
    ...listed.filter(({ name }) => !inFiles.has(name)),
  ]
}
