// The calls that `run_code` programs made. Only DSH's log has them.

export class NestedCalls {
  /** @type {Map<string, import('../protocol.js').NestedCall[]>} */
  #byProgram = new Map()
  #lastSeq = -1
  /** Whether it has seen all of the log that can hold such calls. */
  isComplete = true

  /** @param {import('../dsh.js').LogEvent} event */
  see({ type, seq, data }) {
    if (type !== 'tool/ptc-dispatch' || seq <= this.#lastSeq) return
    this.#lastSeq = seq
    const { rootCallId = '', name = '', arguments: given } = data
    const calls = this.#byProgram.get(rootCallId) ?? []
    calls.push({ tool: name, arguments: JSON.stringify(given ?? null) })
    this.#byProgram.set(rootCallId, calls)
  }

  /** Undefined where the log cannot be read. @param {string} callId */
  of(callId) {
    return this.#byProgram.get(callId) ?? (this.isComplete ? [] : undefined)
  }
}
