// Passes a model's reply through unchanged, and tells the core what came of it.

/** @import { Chunk, Send } from '../dsh.js' */
/** @import { Attempt, Usage } from '../protocol.js' */
/** @import { Session } from '../session.js' */

/** @param {Session} session @param {Attempt} attempt @param {Send} original @param {Send} [trimmed] */
export async function* watchReply(session, attempt, original, trimmed) {
  /** @type {{ attempt: Attempt, fellBack: boolean, saidSomething: boolean, usage?: Usage, finish?: string }} */
  const outcome = { attempt, fellBack: false, saidSomething: false }

  /** The core hears of the end before DSH does, and so before the next request. @param {Chunk} chunk */
  function note({ type, text, block, usage, reason }) {
    if (usage) {
      const { inputTokens = 0, cacheReadTokens: cached = 0, cacheWriteTokens: written = 0, outputTokens = 0 } = usage
      outcome.usage = { sent: inputTokens + cached + written, cached, written, output: outputTokens }
    } else if (type === 'finish' && reason && !outcome.finish) {
      outcome.finish = reason.kind
      session.observe({
        ...outcome,
        kind: 'reply',
        time: Date.now(),
        finish: reason.kind,
        failure: reason.failure?.code,
      })
    } else {
      const said = type === 'text-delta' ? text : block?.type === 'text' && block.text
      outcome.saidSomething ||= type === 'tool-call-delta' || block?.type === 'tool-call' || /\S/.test(said || '')
    }
  }

  const count = (/** @type {Chunk} */ chunk) => session.notices.guard('counting a reply', () => note(chunk))
  try {
    for await (const chunk of trimmed ? withResends(session, outcome, original, trimmed) : original()) {
      count(chunk)
      yield chunk
    }
  } finally {
    // DSH may stop reading a request that was cancelled.
    count({ type: 'finish', reason: { kind: 'aborted' } })
  }
}

/**
 * Where a request fails before the model has said anything, the core may have it sent again.
 * @param {Session} session @param {{ attempt: Attempt, fellBack: boolean }} outcome
 * @param {Send} original @param {Send} trimmed @returns {AsyncGenerator<Chunk>}
 */
async function* withResends(session, outcome, original, trimmed, wasResent = false) {
  // Some adapters report usage before a failure, and DSH must not see two requests' usage.
  /** @type {Chunk[] | undefined} */
  let held = []
  let resend
  for await (const chunk of (outcome.attempt.startsTrimmed === outcome.fellBack ? original : trimmed)()) {
    if (held && chunk?.type === 'usage') {
      held.push(chunk)
      continue
    }
    const failure = held && chunk?.reason?.failure
    resend =
      failure && session.notices.guard('answering a failure', () => session.resend({ ...outcome, wasResent, failure }))
    if (resend) break
    yield* [...(held ?? []), chunk]
    held = undefined
  }
  outcome.fellBack ||= resend === 'otherForm'
  yield* resend ? withResends(session, outcome, original, trimmed, true) : (held ?? [])
}
