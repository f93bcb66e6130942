// Faults of ours never reach the agent. Each is logged once and kept for /diet.

import { readFileSync } from 'node:fs'

/** @import { Notice } from './protocol.js' */

const MAX_NOTICES = 20
/** @type {Record<string, string>} */
const ENGLISH = JSON.parse(readFileSync(new URL('../locale/en.json', import.meta.url), 'utf8')).said

/** @param {string} code A key under `said` in the locales. @param {Notice['values']} [values] @returns {Notice} */
export const say = (code, values = {}) => ({
  code,
  values,
  text: ENGLISH[code].replace(/\{(\w+)\}/g, (_, name) => values[name]),
})

/** A mistake in what a person asked for, as opposed to a fault of ours. */
export class Refusal extends Error {
  /** @param {string | Notice} message @param {number} [status] The HTTP status that a route answers with. */
  constructor(message, status = 400) {
    super(typeof message === 'string' ? message : message.text)
    this.notice = typeof message === 'string' ? undefined : message
    this.status = status
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error))

/** @param {unknown} error */
export const codeOf = (error) => /** @type {NodeJS.ErrnoException | undefined} */ (error)?.code

/** @template T @param {() => T} work @returns {{ value?: T, failure?: string }} */
export function attempt(work) {
  try {
    return { value: work() }
  } catch (error) {
    return { failure: messageOf(error) }
  }
}

export class Notices {
  /** @type {Map<string, Notice>} */
  #byTopic = new Map()

  /** @param {(text: string) => void} warn */
  constructor(warn) {
    this.warn = warn
  }

  /** @param {Notice} notice @param {string} [topic] Only the first notice on a topic counts. */
  add(notice, topic = notice.text) {
    if (this.#byTopic.has(topic) || this.#byTopic.size >= MAX_NOTICES) return
    this.#byTopic.set(topic, notice)
    this.warn(notice.text)
  }

  /** @param {string} doing @param {unknown} error */
  fault(doing, error) {
    const cause = messageOf(error)
    // A file error names another path each time, but its code stays.
    const topic = `${doing} ${codeOf(error) ?? cause}`
    this.add(say('fault', { doing, cause }), topic)
  }

  /** Runs work whose failure must reach nobody else. @template T @param {string} doing @param {() => T} work */
  guard(doing, work) {
    try {
      return work()
    } catch (error) {
      this.fault(doing, error)
    }
  }

  list() {
    return [...this.#byTopic.values()]
  }
}
