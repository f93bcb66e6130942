// Keeps one engine in step with a conversation: it gets only the messages that it has not seen, and answers with edits.
import { applyEdit, describeMessage } from './messages.js'

/** @typedef {import('../types.js').Message} Message */

/** Messages cross to the core in batches, so that a long history is never held as one more string. */
const BATCH = 256

export class History {
  /** @type {import('./index.js').Engine | undefined} */
  #engine
  /** @type {readonly Message[]} */
  #messages = []
  /**
   * The last rendering.
   * @type {Message[]}
   */
  #sent = []
  /** For each message, and for the end, how much of `#sent` comes before it. */
  #sentBefore = [0]
  #firstEdited = Number.POSITIVE_INFINITY
  /**
   * The archive files that the last rendering names, with their sizes.
   * @type {Map<string, number>}
   */
  files = new Map()

  /**
   * @param {import('./index.js').Core} core
   * @param {() => void} onOpen Gives a new engine its configuration and ledger.
   */
  constructor(core, onOpen) {
    this.core = core
    this.onOpen = onOpen
  }

  /**
   * @param {string} operation
   * @param {unknown} [input]
   */
  call(operation, input) {
    try {
      if (!this.#engine) {
        this.#engine = this.core.open()
        this.onOpen()
      }
      return this.#engine.call(`history.${operation}`, input)
    } catch (error) {
      // A panic may have left the state half changed.
      this.close()
      throw error
    }
  }

  /**
   * @param {readonly Message[]} messages
   * @param {import('../types.js').Route} [route]
   */
  update(messages, route) {
    let keep = this.sharedLength(messages)
    do {
      this.call('update', { keep, route, messages: messages.slice(keep, keep + BATCH).map(describeMessage) })
      keep += BATCH
    } while (keep < messages.length)
    this.#messages = Object.isFrozen(messages) ? messages : [...messages]
  }

  /**
   * DSH reuses its frozen message objects, so identity finds the part that is known.
   * @param {readonly Message[]} messages
   */
  sharedLength(messages) {
    const known = this.#messages
    if (known === messages) return known.length
    const limit = Math.min(known.length, messages.length)
    let length = 0
    while (length < limit && known[length] === messages[length]) length++
    return length
  }

  /** Fetches the edits that are new, and returns the core's estimate of the request. */
  render() {
    for (;;) {
      const page = this.call('render')
      this.#apply(page)
      if (page.to >= this.#messages.length) return page.estimate
    }
  }

  /** @param {{ from: number, to: number, edits: import('./messages.js').Edit[], files: [string, number][] }} page */
  #apply({ from, to, edits, files }) {
    this.#sent.length = this.#sentBefore[from]
    this.#sentBefore.length = from + 1
    if (from <= this.#firstEdited) this.#firstEdited = edits[0]?.message ?? Number.POSITIVE_INFINITY
    for (let index = from, next = 0; index < to; index++) {
      const message = this.#messages[index]
      if (edits[next]?.message === index) this.#sent.push(...applyEdit(message, edits[next++]))
      else this.#sent.push(message)
      this.#sentBefore.push(this.#sent.length)
    }
    if (from === 0) this.files = new Map(files)
  }

  /**
   * The first `length` messages as the last rendering sends them, or undefined where it changes nothing.
   * @param {number} [length]
   */
  trimmed(length = this.#messages.length) {
    return this.#firstEdited < length ? this.#sent.slice(0, this.#sentBefore[length]) : undefined
  }

  close() {
    this.#engine?.close()
    this.#engine = undefined
    this.#messages = []
    this.#sent = []
    this.#sentBefore = [0]
    this.files = new Map()
  }
}
