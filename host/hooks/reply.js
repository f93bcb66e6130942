// Passes a model's reply through unchanged, and tells the core what came of it.

/** @import { Chunk, Send } from '../dsh.js' */
/** @import { Attempt, ReplyOutcome } from '../protocol.js' */
/** @import { Session } from '../session.js' */

/**
 * Where a request fails before the model has said anything, the core may have it sent again.
 * It is one generator, since every chunk of a reply pays for each one that it passes.
 * @param {() => Promise<{ session: Session, attempt: Attempt, trimmed?: Send } | undefined>} prepare
 * @param {Send} original @returns {AsyncGenerator<Chunk>}
 */
export async function* watchReply(prepare, original) {
  const prepared = await prepare()
  if (!prepared) return yield* original()
  const { session, attempt, trimmed } = prepared
  /** @type {ReplyOutcome} */
  const outcome = { attempt, fellBack: false, saidSomething: false, finish: '', time: 0 }
  const counted = (/** @type {Chunk} */ chunk) => {
    session.warnings.guard('countReply', () => note(session, outcome, chunk))
    return chunk
  }
  try {
    for (let wasResent = false; ; wasResent = true) {
      // Some adapters report usage before a failure, and DSH must not see two requests' usage.
      /** @type {Chunk[] | undefined} */
      let held = trimmed && []
      let resend
      for await (const chunk of (trimmed && attempt.startsTrimmed !== outcome.fellBack ? trimmed : original)()) {
        if (held && chunk?.type === 'usage') {
          held.push(chunk)
          continue
        }
        const failure = held && chunk?.reason?.failure
        if (failure)
          resend = session.warnings.guard('answerFailure', () => session.resend({ ...outcome, wasResent, failure }))
        if (resend) break
        if (held) for (const usage of held) yield counted(usage)
        held = undefined
        yield counted(chunk)
      }
      if (held && !resend) for (const usage of held) yield counted(usage)
      if (!resend) return
      outcome.fellBack ||= resend === 'otherForm'
    }
  } finally {
    // DSH may stop reading a request that was cancelled.
    if (!outcome.finish) counted({ type: 'finish', reason: { kind: 'aborted' } })
  }
}

/**
 * The core hears of the end before DSH does, and so before the next request.
 * @param {Session} session @param {ReplyOutcome} outcome @param {Chunk} chunk
 */
function note(session, outcome, { type, text, block, usage, reason }) {
  if (usage) {
    const { inputTokens = 0, cacheReadTokens: cached = 0, cacheWriteTokens: written = 0, outputTokens = 0 } = usage
    outcome.usage = { sent: inputTokens + cached + written, cached, written, output: outputTokens }
  } else if (type === 'finish' && reason && !outcome.finish) {
    outcome.finish = reason.kind
    outcome.failure = reason.failure?.code
    outcome.time = Date.now()
    session.observe(outcome)
  } else if (!outcome.saidSomething) {
    const said = type === 'text-delta' ? text : block?.type === 'text' && block.text
    outcome.saidSomething = type === 'tool-call-delta' || block?.type === 'tool-call' || /\S/.test(said || '')
  }
}
