// Keeps the core's copy of a conversation, and the copy that is sent, in step with DSH's messages.
import { applyEdit, describeMessage } from './messages.js'

/** @import { Message } from '../dsh.js' */
/** @import { Prepared, Route, Update } from '../protocol.js' */

export class Mirror {
  /** @type {Message[]} */
  #messages = []
  /** The frozen array that they came in. @type {readonly Message[] | undefined} */
  #given
  /** @type {Message[]} */
  #sent = []
  /** For each message, and for the end, how much of `#sent` comes before it. */
  #sentBefore = [0]
  #firstEdited = Number.POSITIVE_INFINITY
  /** The archive files that the sent copy names, with their sizes. @type {Map<string, number>} */
  files = new Map()
  /** Those that the archive has not been seen to hold. @type {Set<string>} */
  unchecked = new Set()

  /**
   * What the core has not seen of these messages.
   * @param {readonly Message[]} messages @param {Route} [route]
   * @param {import('./nested.js').NestedCalls} [nested] @returns {Update}
   */
  update(messages, route, nested) {
    // V8 takes five times as long to walk a frozen array as to copy it and walk the copy.
    const copy = messages === this.#given ? this.#messages : [...messages]
    const keep = this.sharedLength(copy)
    this.#messages = copy
    this.#given = Object.isFrozen(messages) ? messages : undefined
    return { keep, route, messages: copy.slice(keep).map((message) => describeMessage(message, nested)) }
  }

  /**
   * DSH reuses its frozen message objects, so identity finds the part that is known.
   * @param {readonly Message[]} messages
   */
  sharedLength(messages) {
    const known = this.#messages
    if (messages === known || messages === this.#given) return known.length
    const limit = Math.min(known.length, messages.length)
    let length = 0
    while (length < limit && known[length] === messages[length]) length++
    return length
  }

  /** @param {Prepared} prepared */
  apply({ from, edits, files, keepsFiles }) {
    this.#sent.length = this.#sentBefore[from]
    this.#sentBefore.length = from + 1
    if (from <= this.#firstEdited) this.#firstEdited = edits[0]?.message ?? Number.POSITIVE_INFINITY
    for (let index = from, next = 0; index < this.#messages.length; index++) {
      const message = this.#messages[index]
      if (edits[next]?.message === index) this.#sent.push(...applyEdit(message, edits[next++]))
      else this.#sent.push(message)
      this.#sentBefore.push(this.#sent.length)
    }
    for (const { name } of files) if (!this.files.has(name)) this.unchecked.add(name)
    if (!keepsFiles) this.files = new Map()
    for (const { name, bytes } of files) this.files.set(name, bytes)
    for (const name of this.unchecked) if (!this.files.has(name)) this.unchecked.delete(name)
  }

  /** The first `length` messages as they are sent, or undefined where nothing changes. */
  trimmed(length = this.#messages.length) {
    return this.#firstEdited < length ? this.#sent.slice(0, this.#sentBefore[length]) : undefined
  }
}
