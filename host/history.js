// Keeps one engine in step with a conversation: it gets only the messages that it has not seen, and answers with edits.
import { applyEdit, describeMessage } from './messages.js'

/** @typedef {import('./types.js').Message} Message */

/** Messages cross to the core in batches, so that a long history is never held as one more string. */
const BATCH = 256

export class History {
  /** @type {import('./core.js').Engine | undefined} */
  #engine
  /** @type {readonly Message[]} */
  #messages = []
  /**
   * By index, what is sent in place of a message.
   * @type {(Message[] | undefined)[]}
   */
  #replacements = []
  /**
   * The archive files that the last rendering names, with their sizes.
   * @type {[string, number][]}
   */
  files = []

  /**
   * @param {import('./core.js').Core} core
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
   * @param {import('./types.js').Route} [route]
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
    const limit = Math.min(known.length, messages.length)
    let length = 0
    while (length < limit && known[length] === messages[length]) length++
    return length
  }

  /** Fetches the edits that are new, and returns the core's estimate of the request. */
  render() {
    const { from, edits, files, estimate } = this.call('render')
    this.#replacements.length = Math.min(from, this.#replacements.length)
    for (const edit of edits) this.#replacements[edit.message] = applyEdit(this.#messages[edit.message], edit)
    if (from === 0) this.files = files
    return estimate
  }

  /**
   * The first `length` messages as the last rendering sends them, or undefined where it changes nothing.
   * @param {number} [length]
   */
  trimmed(length = this.#messages.length) {
    const sent = []
    let changed = false
    for (let index = 0; index < length; index++) {
      const replacement = this.#replacements[index]
      if (replacement) for (const message of replacement) sent.push(message)
      else sent.push(this.#messages[index])
      changed ||= replacement !== undefined
    }
    return changed ? sent : undefined
  }

  close() {
    this.#engine?.close()
    this.#engine = undefined
    this.#messages = []
    this.#replacements = []
    this.files = []
  }
}
