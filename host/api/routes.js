// The routes under api/diet/. They go through DSH's connection, which checks the cookie and the Origin.
import { messageOf, Refusal } from '../faults.js'
import { itemDetail, matchingItems, pinItem } from './items.js'

/** @import { Diet } from '../diet.js' */
/** @import { Session } from '../session.js' */
/** @import { SettingsView } from '../protocol.js' */
/** @typedef {{ diet: Diet, query: URLSearchParams, body: Record<string, any> }} Call */

const MAX_BODY_BYTES = 64 << 10

/** @type {Record<string, Record<string, (call: Call) => Promise<unknown>>>} */
const ROUTES = {
  settings: {
    GET: async (call) => settingsView(call.diet, await optionalSession(call)),
    async POST(call) {
      const session = await optionalSession(call)
      // Otherwise a request could have files written anywhere.
      if ('archiveDir' in call.body && call.body.archiveDir !== call.diet.settings.archiveDir)
        refuse("archiveDir can only be set in DSH's settings file")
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
    GET: async (call) => ({ items: await matchingItems(await sessionOf(call), call.query.get('q')?.trim() ?? '') }),
  },
  item: {
    GET: async (call) => itemDetail(await sessionOf(call), call.query.get('id') ?? ''),
  },
  pin: {
    async POST(call) {
      const { id, pinned } = only(call.body, ['id', 'pinned'])
      if (typeof id !== 'string' || typeof pinned !== 'boolean') refuse('id must be a string, and pinned true or false')
      const session = await sessionOf(call)
      pinItem(session, id, pinned)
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

/** @param {Partial<import('../types.js').SessionRecord>} change */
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
