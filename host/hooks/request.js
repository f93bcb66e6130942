// The `llm/stream` seam: sends the trimmed copy, and falls back to the original when the provider refuses it.
import { trimCompaction, trimRequest } from './outbound.js'
import { Reply } from './reply.js'

/** @import { Session } from '../session.js' */
/** @import { Message, Request } from '../types.js' */
/** @typedef {() => AsyncIterable<any>} Send */

const REFUSALS = ['INVALID_REQUEST', 'UNSUPPORTED_CONTENT']
const OVERFLOW = ['CONTEXT_WINDOW_EXCEEDED']

/**
 * @param {any} ctx
 * @param {import('../diet.js').Diet} diet
 * @param {(original: Request, copy: Request) => unknown} carryMarks Tells DSH that the copy is what the original was.
 */
export function registerRequests(ctx, diet, carryMarks) {
  const copies = new WeakSet()

  /**
   * `next` ignores its argument, so a copy has to start the waterfall again.
   * @param {Request} request
   * @param {Message[]} messages
   * @returns {Send}
   */
  const sendCopy = (request, messages) => () => {
    const copy = Object.freeze({ ...request, messages: Object.freeze(messages) })
    copies.add(copy)
    carryMarks(request, copy)
    return ctx.llm.stream(copy)
  }

  /**
   * @param {Request} request
   * @param {Send} next
   */
  async function prepare(request, next) {
    let session
    try {
      session = diet.runningSession(String(request.sessionId))
      if (!session) return next
      const { messages, ...figures } = await (request.purpose ? trimCompaction : trimRequest)(session, request)
      const trimmed = messages && sendCopy(request, messages)
      const ready = session
      return () =>
        'fits' in figures ? compact(ready, figures, next, trimmed) : step(ready, figures.estimate, next, trimmed)
    } catch (error) {
      ;(session ?? diet).fault('trimming a request', error)
      return next
    }
  }

  /**
   * @param {Request} request
   * @param {Send} next
   */
  async function* stream(request, next) {
    yield* (await prepare(request, next))()
  }

  // Not async: DSH fails the turn unless it gets the iterable at once.
  const listener = (/** @type {Request} */ request, /** @type {Send} */ next) => {
    const isOurs = request?.sessionId && (request.purpose ?? 'compaction') === 'compaction' && !copies.has(request)
    return isOurs ? stream(request, next) : next()
  }
  ctx.on('llm/stream', listener, { global: true, prepend: true })
}

/**
 * @param {Session} session
 * @param {any} estimate
 * @param {Send} original
 * @param {Send | undefined} trimmed
 */
async function* step(session, estimate, original, trimmed) {
  const reply = new Reply(session, () => {
    if (reply.fellBack && reply.succeeded) pause(session, { refused: true }, REFUSED)
    const outcome = { estimate, usage: reply.usage, empty: reply.empty, untrimmed: reply.fellBack }
    if (session.count('noteOutcome', outcome)) pause(session, { thinkingRestored: true }, EMPTY_REPLIES)
  })
  yield* trimmed ? reply.watchWithFallback(trimmed, REFUSALS, original) : reply.watch(original)
}

/**
 * The summary is made from the whole text wherever that fits.
 * @param {Session} session
 * @param {{ fits: boolean, removed: number }} figures
 * @param {Send} original
 * @param {Send | undefined} trimmed
 */
async function* compact(session, { fits, removed }, original, trimmed) {
  const startsTrimmed = trimmed !== undefined && (!fits || session.settings.trimCompaction === true)
  const reply = new Reply(session, () => {
    const wasTrimmed = startsTrimmed !== reply.fellBack
    session.trace('compaction', { trimmed: wasTrimmed })
    if (reply.usage) session.count('noteCompaction', [reply.usage, wasTrimmed ? removed : 0])
  })
  if (!trimmed) yield* reply.watch(original)
  else if (startsTrimmed) yield* reply.watchWithFallback(trimmed, REFUSALS, original)
  else yield* reply.watchWithFallback(original, OVERFLOW, trimmed)
}

const REFUSED = 'The provider refused a trimmed request and took the original, so requests are no longer rewritten.'
const EMPTY_REPLIES = 'Replies came back empty after thinking was swept, so thinking is sent in full again.'

/**
 * @param {Session} session
 * @param {Partial<import('../types.js').SessionRecord>} change
 * @param {string} why
 */
function pause(session, change, why) {
  session.diet.warn(`${why} /diet resume lifts this (session ${session.id}).`)
  session.trace('watchdog', change)
  // It has to hold even if it cannot be saved, or every request would be sent twice.
  session.record = { ...session.record, ...change }
  session.changeRecord(change)
}
