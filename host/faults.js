// Faults of ours never reach the agent. Each is logged once and kept for /diet.

const MAX_NOTICES = 20

/** A mistake in what a person asked for, as opposed to a fault of ours. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status] The HTTP status that a route answers with.
   */
  constructor(message, status = 400) {
    super(message)
    this.status = status
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error)
}

export class Notices {
  /** @type {Map<string, string>} */
  #byTopic = new Map()

  /** @param {(text: string) => void} warn */
  constructor(warn) {
    this.warn = warn
  }

  /**
   * @param {string} text
   * @param {string} [topic] Only the first notice on a topic counts.
   */
  add(text, topic = text) {
    if (this.#byTopic.has(topic) || this.#byTopic.size >= MAX_NOTICES) return
    this.#byTopic.set(topic, text)
    this.warn(text)
  }

  /**
   * @param {string} doing
   * @param {unknown} error
   */
  fault(doing, error) {
    // A file error names another path each time, but its code stays.
    const cause = /** @type {NodeJS.ErrnoException | undefined} */ (error)?.code ?? messageOf(error)
    this.add(`Failed while ${doing}: ${messageOf(error)}`, `${doing} ${cause}`)
  }

  list() {
    return [...this.#byTopic.values()]
  }
}
