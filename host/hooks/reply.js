// Passes a model's reply through unchanged, and tells the core what came of it.

/** @import { Chunk, Send } from '../dsh.js' */

/**
 * @param {import('../session.js').Session} session @param {import('../protocol.js').Attempt} attempt
 * @param {Send} original @param {Send} [trimmed]
 */
export async function* watchReply(session, attempt, original, trimmed) {
  const outcome = { attempt, fellBack: false, saidSomething: false }
  /** @type {import('../protocol.js').Usage | undefined} */
  let usage

  /** The core hears of the end before DSH does, and so before the next request. @param {Chunk} chunk */
  function note({ type, text, block, usage: counted, reason }) {
    if (counted) {
      const {
        inputTokens = 0,
        cacheReadTokens: cached = 0,
        cacheWriteTokens: written = 0,
        outputTokens: output = 0,
      } = counted
      usage = { sent: inputTokens + cached + written, cached, written, output }
    } else if (type === 'finish' && reason) {
      const ending = { time: Date.now(), finish: reason.kind, failure: reason.failure?.code }
      session.observe({ kind: 'reply', ...outcome, ...ending, usage })
    } else {
      const said = type === 'text-delta' ? text : block?.type === 'text' && block.text
      outcome.saidSomething ||= type === 'tool-call-delta' || block?.type === 'tool-call' || /\S/.test(said || '')
    }
  }

  const [first, second] = trimmed && attempt.startsTrimmed ? [trimmed, original] : [original, trimmed]
  for await (const chunk of second ? withFallback(first, attempt.fallBackOn, second, outcome) : first()) {
    session.notices.guard('counting a reply', () => note(chunk))
    yield chunk
  }
}

/**
 * Sends `second` instead when `first` fails with one of `codes` before it has said anything.
 * @param {Send} first @param {string[]} codes @param {Send} second @param {{ fellBack: boolean }} outcome
 */
async function* withFallback(first, codes, second, outcome) {
  // Some adapters report usage before a failure, and DSH must not see two requests' usage.
  /** @type {Chunk[] | undefined} */
  let held = []
  for await (const chunk of first()) {
    if (held && chunk?.type === 'usage') {
      held.push(chunk)
      continue
    }
    outcome.fellBack = held !== undefined && codes.includes(chunk?.reason?.failure?.code ?? '')
    if (outcome.fellBack) break
    if (held) yield* held
    held = undefined
    yield chunk
  }
  yield* outcome.fellBack ? second() : (held ?? [])
}
