// A provider's prefix cache, and the bill that it leads to, in cached tokens.

/** @import { Message } from '../host/dsh.js' */
/** @typedef {{ next: Map<string, Node>, tokens: number, isEnd: boolean }} Node */

export const MISS_RATIO = 50
/** About what DSH's system prompt and tools take. */
const HEADER_TOKENS = 5000
const FRAMING_TOKENS = 4

/** @param {any} block */
export const textOf = (block) => block.text ?? block.arguments

export class Cache {
  totals = { sent: 0, bill: 0, strictBill: 0 }
  /** @type {Node} */
  #root = { next: new Map(), tokens: HEADER_TOKENS, isEnd: false }

  /** @param {(text: string) => number} countTokens */
  constructor(countTokens) {
    this.countTokens = countTokens
  }

  /**
   * `bill` hits any prefix that was sent before. `strictBill` hits only one at which a request or a reply ended.
   * @param {readonly Message[]} messages
   * @param {Message} reply
   */
  charge(messages, reply) {
    let node = this.#root
    let cached = node.isEnd ? node.tokens : 0
    let strictlyCached = cached
    node.isEnd = true
    for (const message of messages) {
      for (const block of message.content) {
        const known = node.next.get(textOf(block))
        node = known ?? this.#add(node, textOf(block))
        if (known) cached = node.tokens
        if (node.isEnd) strictlyCached = node.tokens
      }
    }
    const sent = node.tokens
    node.isEnd = true
    for (const block of reply.content) node = this.#add(node, textOf(block))
    node.isEnd = true
    this.totals.sent += sent
    this.totals.bill += cached + (sent - cached) * MISS_RATIO
    this.totals.strictBill += strictlyCached + (sent - strictlyCached) * MISS_RATIO
    return { sent, cached }
  }

  /**
   * @param {Node} parent
   * @param {string} text
   */
  #add(parent, text) {
    const node = { next: new Map(), tokens: parent.tokens + FRAMING_TOKENS + this.countTokens(text), isEnd: false }
    parent.next.set(text, node)
    return node
  }
}
