// Faults of ours never reach the agent. Each is logged once and kept for /diet.

import { readFileSync } from 'node:fs'

/** @import { Sentence } from './protocol.js' */

/** More than a person would read. It bounds a fault that names a new cause each time. */
const MAX_WARNINGS = 20
/** @type {Record<string, string>} */
const ENGLISH = JSON.parse(readFileSync(new URL('../locale/en.json', import.meta.url), 'utf8')).said

/**
 * A value can be a code too: `part.panel` words the value `panel` of `{part}`.
 * @param {string} code A key under `said` in the locales. @param {Sentence['values']} [values] @returns {Sentence}
 */
export const say = (code, values = {}) => ({
  code,
  values,
  text: ENGLISH[code].replace(/\{(\w+)\}/g, (_, name) => ENGLISH[`${name}.${values[name]}`] ?? values[name]),
})

/** A mistake in what a person asked for, as opposed to a fault of ours. */
export class Refusal extends Error {
  /** @param {string | Sentence} message @param {number} [status] The HTTP status that an endpoint answers with. */
  constructor(message, status = 400) {
    super(typeof message === 'string' ? message : message.text)
    this.sentence = typeof message === 'string' ? undefined : message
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

export class Warnings {
  /** @type {Map<string, Sentence>} */
  #byTopic = new Map()

  /** @param {(text: string) => void} warn */
  constructor(warn) {
    this.warn = warn
  }

  /** @param {Sentence} warning @param {string} [topic] Only the first warning on a topic counts. */
  add(warning, topic = warning.text) {
    if (this.#byTopic.has(topic) || this.#byTopic.size >= MAX_WARNINGS) return
    this.#byTopic.set(topic, warning)
    this.warn(warning.text)
  }

  /** @param {string} doing A code under `doing.` in the locales. @param {unknown} error */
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
