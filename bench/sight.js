// What a request shows that a model could hardly guess: long lines, paths and compound identifiers.

/** @import { Message } from '../host/dsh.js' */

const LINE_NUMBER = /^\s*(?:Line |[\w./-]+[:-])?\d+[\t:-]/
const MIN_LINE_CHARS = 30

/** @type {WeakMap<object, string[]>} */
const quotesByBlock = new WeakMap()

/** @param {any} block */
function quotesIn(block) {
  let quotes = quotesByBlock.get(block)
  if (quotes) return quotes
  /** @type {string[]} */
  const texts = []
  if (block.type === 'tool-call')
    JSON.parse(block.arguments, (_, value) => typeof value === 'string' && texts.push(value))
  const text = block.text ?? texts.join('\n')
  const lines = text.split('\n').map((/** @type {string} */ line) => line.replace(LINE_NUMBER, '').trim())
  /** @type {string[]} */
  const words = text.match(/[\w./-]{8,200}/g) ?? []
  const paths = words.flatMap((word) => /([\w.-]+\/[\w-][\w.-]*\.[a-z]{1,5})\.?$/i.exec(word)?.[1] ?? [])
  const identifiers = words
    .flatMap((word) => word.match(/[a-z_]\w{9,}/gi) ?? [])
    .filter((name) => /[a-z][A-Z]|[a-zA-Z]_[a-zA-Z]/.test(name))
  quotes = [
    ...new Set([
      ...lines.filter((/** @type {string} */ line) => line.length >= MIN_LINE_CHARS),
      ...paths,
      ...identifiers,
    ]),
  ]
  quotesByBlock.set(block, quotes)
  return quotes
}

export class Sight {
  /** @type {readonly Message[]} */
  #messages = []
  /** @type {Map<string, number>} */
  #counts = new Map()

  /** @param {readonly Message[]} messages */
  show(messages) {
    const before = this.#messages
    for (let index = 0; index < Math.max(before.length, messages.length); index++) {
      if (before[index] === messages[index]) continue
      this.#count(before[index], -1)
      this.#count(messages[index], 1)
    }
    this.#messages = messages
  }

  /**
   * @param {Message | undefined} message
   * @param {number} change
   */
  #count(message, change) {
    for (const quote of message?.content.flatMap(quotesIn) ?? [])
      this.#counts.set(quote, (this.#counts.get(quote) ?? 0) + change)
  }

  /** @param {string} quote */
  has(quote) {
    return Boolean(this.#counts.get(quote))
  }

  /** @param {object} call */
  quotedBy(call) {
    return quotesIn(call).filter((quote) => this.has(quote))
  }
}
