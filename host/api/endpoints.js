// The endpoints under api/diet/. They go through DSH's connection, which checks the cookie and the Origin.
import { messageOf, Refusal } from '../faults.js'
import { FORECAST_ENDPOINTS } from '../forecast/endpoints.js'
import { itemDetail, matchingItems } from './items.js'
import { changeSettings } from './settings.js'

/** @import { Sessions } from '../sessions.js' */
/** @import { Session } from '../session.js' */
/** @typedef {{ sessions: Sessions, query: URLSearchParams, body: Record<string, unknown> }} Call */

/** Many times the size of all the options at their defaults. */
const MAX_BODY_BYTES = 64 << 10
const CLIENT_PARTS = ['panel', 'tab', 'card']

/** @type {Record<string, Record<string, (call: Call) => Promise<unknown>>>} */
const ENDPOINTS = {
  ...FORECAST_ENDPOINTS,
  settings: {
    GET: async (call) => ((await optionalSession(call)) ?? call.sessions.plugin).settingsView,
    POST: async (call) => changeSettings(call.sessions.plugin, await optionalSession(call), call.body, call.query),
  },
  report: {
    async GET(call) {
      const [session, commandId] = [await sessionOf(call), call.query.get('commandId')]
      if (commandId === null) return session.report()
      return session.sync().call('card', commandId)?.report ?? refuse('no report is kept for that command', 404)
    },
  },
  answer: {
    GET: async (call) =>
      (await sessionOf(call)).sync().call('card', call.query.get('commandId'))?.answer ??
      refuse('no answer is kept for that command', 404),
  },
  items: { GET: async (call) => ({ items: await matchingItems(await sessionOf(call), searchOf(call)) }) },
  item: { GET: async (call) => itemDetail(await sessionOf(call), call.query.get('id') ?? '', searchOf(call)) },
  pin: {
    async POST(call) {
      const { id, pinned } = call.body
      if (typeof id !== 'string' || typeof pinned !== 'boolean') refuse('id must be a string, and pinned true or false')
      return change(call, { kind: 'pin', id, pinned }, ['id', 'pinned'])
    },
  },
  sweep: { POST: (call) => change(call, { kind: 'queue' }, []) },
  client: {
    async POST({ sessions, body }) {
      const given = Array.isArray(body.notShown) ? body.notShown : refuse('notShown must be a list')
      sessions.plugin.partsNotShown = CLIENT_PARTS.filter((part) => given.includes(part))
      return {}
    },
  },
  resume: { POST: (call) => change(call, { kind: 'resume' }, []) },
}

/** @param {Sessions} sessions */
export function registerEndpoints(sessions) {
  sessions.plugin.ctx.inject(['connection'], (scope) => {
    for (const [name, handlers] of Object.entries(ENDPOINTS)) {
      const endpoint = { path: `/api/diet/${name}`, methods: Object.keys(handlers), requestBody: 'buffered' }
      const fetch = (/** @type {Request} */ request) => answer(sessions, request, handlers[request.method])
      sessions.plugin.start('panel', () => scope.effect(() => scope.connection.fetch.register({ ...endpoint, fetch })))
    }
  })
}

/** @param {Sessions} sessions @param {Request} request @param {(call: Call) => Promise<unknown>} handler */
async function answer(sessions, request, handler) {
  const headers = { 'cache-control': 'no-store' }
  try {
    const body = request.method === 'POST' ? await readBody(request) : {}
    return Response.json(await handler({ sessions, query: new URL(request.url).searchParams, body }), { headers })
  } catch (error) {
    const { status = 500, sentence } = error instanceof Refusal ? error : {}
    return Response.json({ error: messageOf(error), notice: sentence }, { status, headers })
  }
}

/** @param {Request} request */
async function readBody(request) {
  const bytes = await request.arrayBuffer()
  if (bytes.byteLength > MAX_BODY_BYTES) refuse('the body is over 64 KiB', 413)
  let body
  try {
    body = JSON.parse(new TextDecoder().decode(bytes))
    // Throws on nesting that could not be handed to the core.
    JSON.stringify(body)
  } catch (error) {
    refuse(`the body is not JSON: ${messageOf(error)}`)
  }
  return typeof body === 'object' && body && !Array.isArray(body) ? body : refuse('the body must be a JSON object')
}

/** @param {string} message @param {number} [status] @returns {never} */
function refuse(message, status) {
  throw new Refusal(message, status)
}

/** @param {Record<string, unknown>} body @param {string[]} keys */
function only(body, keys) {
  const unknown = Object.keys(body).find((key) => !keys.includes(key))
  if (unknown !== undefined)
    refuse(`unknown key ${JSON.stringify(unknown)}; this endpoint takes ${keys.join(' and ') || 'none'}`)
}

/** @param {Call} call */
const searchOf = ({ query }) => query.get('q')?.trim() ?? ''

/** @param {Call} call */
function sessionOf({ sessions, query }) {
  return sessions.find(query.get('sessionId') || refuse('sessionId is missing'))
}

/** @param {Call} call */
function optionalSession(call) {
  // A misspelt sessionId would otherwise change the settings of every session. Comments are kept with or without the
  // flag.
  only(Object.fromEntries(call.query), ['sessionId', 'least', 'keepComments'])
  return call.query.has('sessionId') ? sessionOf(call) : undefined
}

/** @param {Call} call @param {import('../protocol.js').UserChange} userChange @param {string[]} keys */
async function change(call, userChange, keys) {
  only(call.body, keys)
  const session = await sessionOf(call)
  session.apply(userChange)
  return session.report()
}
