// The routes under api/diet/. They go through DSH's connection, which checks the cookie and the Origin.
import { createReadStream } from 'node:fs'
import { basename, dirname } from 'node:path'
import { text as readText } from 'node:stream/consumers'
import { FILE_NAME, orIfAbsent } from './archive/eviction.js'
import { messageOf, Refusal } from './faults.js'

/** @import { Diet } from './diet.js' */
/** @import { Session } from './session.js' */
/** @import { ItemDetail, SettingsView } from './api.js' */
/** @typedef {{ diet: Diet, query: URLSearchParams, body: Record<string, any> }} Call */

const MAX_BODY_BYTES = 64 << 10
const MAX_SHOWN_BYTES = 1 << 20

/** @type {Record<string, Record<string, (call: Call) => Promise<unknown>>>} */
const ROUTES = {
  settings: {
    GET: async (call) => settingsView(call.diet, await optionalSession(call)),
    async POST(call) {
      const session = await optionalSession(call)
      if (session) session.override(call.body)
      else await call.diet.changeSettings(call.body)
      return settingsView(call.diet, session)
    },
  },
  report: {
    async GET(call) {
      const session = await sessionOf(call)
      const commandId = call.query.get('commandId')
      if (commandId === null) return session.report()
      return session.history.call('snapshot', commandId) ?? refuse('no report is kept for that command', 404)
    },
  },
  items: {
    GET: async (call) => ({ items: (await sessionOf(call)).sync().call('items', call.query.get('q') ?? '') }),
  },
  item: {
    GET: async (call) => itemDetail(await sessionOf(call), call.query.get('id') ?? ''),
  },
  pin: {
    async POST(call) {
      const { id, pinned } = only(call.body, ['id', 'pinned'])
      if (typeof id !== 'string' || typeof pinned !== 'boolean') refuse('id must be a string, and pinned true or false')
      const session = await sessionOf(call)
      const item = session
        .sync()
        .call('items', '')
        .find((/** @type {{ id: string }} */ item) => item.id === id)
      if (!item) refuse('this session has no such item', 404)
      if (!item.canPin) refuse("that cut is in DSH's log and cannot be pinned; the archive has the whole text")
      const others = session.record.pins.filter((pin) => pin !== id)
      session.changeRecord({ pins: pinned ? [...others, id] : others })
      return session.report()
    },
  },
  sweep: { POST: changing({ queued: true }) },
  resume: { POST: changing({ refused: false, thinkingRestored: false }) },
}

/**
 * @param {any} ctx
 * @param {Diet} diet
 */
export function registerRoutes(ctx, diet) {
  ctx.inject(['connection'], (/** @type {any} */ scope) => {
    for (const [name, handlers] of Object.entries(ROUTES)) {
      const route = { path: `/api/diet/${name}`, methods: Object.keys(handlers), requestBody: 'buffered' }
      const fetch = (/** @type {Request} */ request) => answer(diet, request, handlers[request.method])
      scope.effect(() => scope.connection.fetch.register({ ...route, fetch }))
    }
  })
}

/**
 * @param {Diet} diet
 * @param {Request} request
 * @param {(call: Call) => Promise<unknown>} handler
 */
async function answer(diet, request, handler) {
  const headers = { 'cache-control': 'no-store' }
  try {
    const body = request.method === 'POST' ? await readBody(request) : {}
    return Response.json(await handler({ diet, query: new URL(request.url).searchParams, body }), { headers })
  } catch (error) {
    return Response.json(
      { error: messageOf(error) },
      { status: error instanceof Refusal ? error.status : 500, headers },
    )
  }
}

/** @param {Request} request */
async function readBody(request) {
  const bytes = await request.arrayBuffer()
  if (bytes.byteLength > MAX_BODY_BYTES) refuse('the body is over 64 KiB', 413)
  let body
  try {
    body = JSON.parse(new TextDecoder().decode(bytes))
  } catch (error) {
    refuse(`the body is not JSON: ${messageOf(error)}`)
  }
  return isObject(body) ? body : refuse('the body must be a JSON object')
}

/** @param {unknown} value */
function isObject(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/**
 * @param {string} message
 * @param {number} [status]
 * @returns {never}
 */
function refuse(message, status) {
  throw new Refusal(message, status)
}

/**
 * @param {Record<string, any>} body
 * @param {string[]} keys
 */
function only(body, keys) {
  const unknown = Object.keys(body).find((key) => !keys.includes(key))
  if (unknown !== undefined)
    refuse(`unknown key ${JSON.stringify(unknown)}; this route takes ${keys.join(' and ') || 'none'}`)
  return body
}

/** @param {Call} call */
function sessionOf({ diet, query }) {
  return diet.findSession(query.get('sessionId') || refuse('sessionId is missing'))
}

/** @param {Call} call */
function optionalSession(call) {
  // A misspelt sessionId would otherwise change the settings of every session.
  only(Object.fromEntries(call.query), ['sessionId'])
  return call.query.has('sessionId') ? sessionOf(call) : undefined
}

/** @param {Partial<import('./types.js').SessionRecord>} change */
function changing(change) {
  return async (/** @type {Call} */ call) => {
    only(call.body, [])
    const session = await sessionOf(call)
    session.changeRecord(change)
    return session.report()
  }
}

/**
 * @param {Diet} diet
 * @param {Session} [session]
 * @returns {SettingsView}
 */
function settingsView(diet, session) {
  const overrides = /** @type {SettingsView['overrides']} */ (session?.record.overrides ?? {})
  return { settings: (session ?? diet).settings, global: diet.settings, overrides }
}

/**
 * A request names an item and never a file.
 * @param {Session} session
 * @param {string} id
 * @returns {Promise<ItemDetail>}
 */
async function itemDetail(session, id) {
  const detail = session.sync().call('item', id) ?? refuse('this session has no such item', 404)
  if (detail.original !== null) return { ...detail, clipped: false }
  const { archive } = session.diet
  const isArchived = dirname(detail.file) === archive.dir && FILE_NAME.test(basename(detail.file))
  const read = () => readText(createReadStream(detail.file, { end: MAX_SHOWN_BYTES - 1 }))
  const original = isArchived ? await read().catch(orIfAbsent(undefined)) : undefined
  if (original === undefined) refuse(`the original is not in the archive: ${detail.file}`, 404)
  return { ...detail, original, clipped: Buffer.byteLength(original) >= MAX_SHOWN_BYTES }
}
