// The `llm/stream` seam: sends the trimmed copy in place of an agent's request.
import { trimRequest } from './outbound.js'
import { watchReply } from './reply.js'

/** @import { HostSession, Message, Request, Send } from '../dsh.js' */
/** @typedef {Pick<typeof import('@deepseek-ai/dsh-llm'), 'isAgentLoopRequest' | 'markAgentLoopRequest'>} Marks */

/** @param {import('../sessions.js').Sessions} sessions @param {Marks} [marks] */
export function registerRequests(sessions, marks) {
  const { ctx, warnings, catalogueLoaded } = sessions.plugin
  if (!marks?.isAgentLoopRequest || !marks.markAgentLoopRequest || !ctx.llm.stream)
    throw new Error("it does not let a plugin tell an agent's requests from others, and send a copy")
  const { isAgentLoopRequest, markAgentLoopRequest } = marks
  const copies = new WeakSet()

  /**
   * Other plugins call the model under a session's id too. One that copies the agent's request drops its mark, but
   * keeps its options and the message that the agent waits to have answered.
   * @param {Request} request @param {HostSession} host
   */
  function isStep(request, host) {
    if (isAgentLoopRequest(request)) return true
    const last = request.toolHistory && host.deriveMessages().at(-1)
    return Boolean(last && last.role !== 'assistant' && request.messages.some((message) => message?.id === last.id))
  }

  /**
   * `next` ignores its argument, so a copy has to start the waterfall again.
   * @param {Request} request @param {Message[]} messages @returns {Send}
   */
  const sendCopy = (request, messages) => () => {
    const copy = Object.freeze({ ...request, messages: Object.freeze(messages) })
    copies.add(copy)
    if (isAgentLoopRequest(request)) markAgentLoopRequest(copy)
    return ctx.llm.stream(copy)
  }

  /** Undefined where the request is to pass unwatched. @param {Request} request */
  async function prepare(request) {
    let faults = warnings
    try {
      const session = sessions.running(String(request.sessionId))
      if (session && (request.purpose || isStep(request, session.host))) {
        faults = session.warnings
        await Promise.all([catalogueLoaded, session.ready])
        const { attempt, messages } = await trimRequest(session, request, request.purpose ? 'compaction' : 'step')
        return { session, attempt, trimmed: messages && sendCopy(request, messages) }
      }
    } catch (error) {
      if (!request.signal?.aborted) faults.fault('trimRequest', error)
    }
  }

  // Not async: DSH fails the turn unless it gets the iterable at once.
  const listener = (/** @type {Request} */ request, /** @type {Send} */ next) => {
    const isOurs = request?.sessionId && (request.purpose ?? 'compaction') === 'compaction' && !copies.has(request)
    return isOurs ? watchReply(() => prepare(request), next) : next()
  }
  ctx.on('llm/stream', listener, { global: true, prepend: true })
}
