// Passes a model's reply through unchanged, and notes what the ledger and the watchdog need.

/** @typedef {() => AsyncIterable<any>} Send */

export class Reply {
  /** @type {import('../types.js').Usage | undefined} */
  usage
  /**
   * Whether it has neither text nor a call. Unknown when the request failed.
   * @type {boolean | undefined}
   */
  empty
  succeeded = false
  fellBack = false
  #saidSomething = false

  /**
   * @param {import('../session.js').Session} session
   * @param {() => void} onFinish Runs before DSH sees the last chunk, and so before the next request.
   */
  constructor(session, onFinish) {
    this.session = session
    this.onFinish = onFinish
  }

  /** @param {Send} send */
  async *watch(send) {
    for await (const chunk of send()) yield this.#note(chunk)
  }

  /**
   * Sends `second` instead when `first` fails with one of `codes` before it has said anything.
   * @param {Send} first
   * @param {string[]} codes
   * @param {Send} second
   */
  async *watchWithFallback(first, codes, second) {
    // Some adapters report usage before a failure, and DSH must not see two requests' usage.
    /** @type {any[] | undefined} */
    let held = []
    for await (const chunk of first()) {
      if (held && chunk?.type === 'usage') {
        held.push(chunk)
        continue
      }
      this.fellBack = held !== undefined && codes.includes(chunk?.reason?.failure?.code)
      if (this.fellBack) break
      for (const usage of held ?? []) yield this.#note(usage)
      held = undefined
      yield this.#note(chunk)
    }
    yield* this.fellBack ? this.watch(second) : (held ?? [])
  }

  /** @param {any} chunk */
  #note(chunk) {
    try {
      if (chunk.type === 'usage') this.#noteUsage(chunk.usage)
      else if (chunk.type === 'finish') this.#finish(chunk.reason)
      else this.#saidSomething ||= saysSomething(chunk)
    } catch (error) {
      this.session.fault('counting a reply', error)
    }
    return chunk
  }

  /** @param {{ inputTokens?: number, cacheReadTokens?: number, cacheWriteTokens?: number }} usage */
  #noteUsage({ inputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 }) {
    const sent = inputTokens + cacheReadTokens + cacheWriteTokens
    if (sent > 0) this.usage = { sent, cached: cacheReadTokens }
  }

  /** @param {{ kind: string, failure?: { code: string } }} reason */
  #finish({ kind, failure }) {
    this.succeeded = kind !== 'error' && kind !== 'aborted'
    if (this.succeeded || failure?.code === 'EMPTY_RESPONSE') this.empty = !this.#saidSomething
    this.onFinish()
  }
}

/** @param {any} chunk */
function saysSomething({ type, text, block }) {
  if (type === 'tool-call-delta' || block?.type === 'tool-call') return true
  return /\S/.test(type === 'text-delta' ? text : block?.type === 'text' ? block.text : '')
}
