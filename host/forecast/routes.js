// The routes of the overview, and of the forecast that it can start on the sessions that DSH has stored.
import { messageOf } from '../faults.js'
import { SessionFiles } from '../storage/stored.js'
import { overviewOf } from './overview.js'
import { forecast } from './run.js'

/** @import { Plugin } from '../plugin.js' */
/** @import { ForecastRun } from '../protocol.js' */
/** @typedef {{ sessions: { plugin: Plugin }, query: URLSearchParams }} Call */

/** @type {ForecastRun} */
const IDLE = { state: 'idle', done: 0, total: 0, forecast: null, error: null }
/** @type {WeakMap<Plugin, ForecastRun>} */
const runs = new WeakMap()

/** @type {Record<string, Record<string, (call: Call) => Promise<unknown>>>} */
export const FORECAST_ROUTES = {
  overview: {
    GET: ({ sessions, query }) =>
      overviewOf(sessions.plugin, query.has('utcOffset') ? { utcOffset: Number(query.get('utcOffset')) } : {}),
  },
  forecast: {
    GET: async ({ sessions }) => runs.get(sessions.plugin) ?? IDLE,
    async POST({ sessions: { plugin } }) {
      if (runs.get(plugin)?.state !== 'running') void start(plugin)
      return runs.get(plugin)
    },
  },
}

/** @param {Plugin} plugin */
async function start(plugin) {
  /** @type {ForecastRun} */
  const run = { ...IDLE, state: 'running' }
  runs.set(plugin, run)
  try {
    const unloaded = new AbortController()
    plugin.ctx.effect(() => () => unloaded.abort())
    const logs = await storedLogs(plugin)
    run.total = logs.length
    const { global: settings, archive } = plugin.surroundings
    const request = { period: { now: Date.now(), utcOffset: 0 }, settings, archive: archive.folder }
    run.forecast = await forecast(plugin.core, request, logs, (done) => {
      run.done = done
      unloaded.signal.throwIfAborted()
    })
    run.state = 'done'
  } catch (error) {
    Object.assign(run, { state: 'failed', error: messageOf(error) })
  }
}

/** DSH's own service converts old formats, and works with any store. @param {Plugin} plugin */
async function storedLogs({ ctx, home }) {
  const store = ctx.get('sessionQuery')
  if (!store) throw new Error('this profile cannot read stored sessions')
  return (await store.listSessions()).map(({ header: { id } }) => ({
    name: id,
    ledger: () => new SessionFiles(home, id).readLedger(),
    async *read() {
      const { session, events } = await store.readSession(id)
      for (const line of [session, ...events]) yield Buffer.from(`${JSON.stringify(line)}\n`)
    },
  }))
}
