// The calls that `run_code` programs made. Only DSH's log has them.

export class NestedCalls {
  /** @type {Map<string, import('../protocol.js').NestedCall[]>} */
  #byProgram = new Map()
  #eventsRead = 0

  /** @param {import('../dsh.js').HostSession} host */
  constructor(host) {
    this.host = host
  }

  /** Undefined where the log cannot be read. @param {string} callId */
  of(callId) {
    const events = this.host.snapshotEvents?.(this.#eventsRead)
    this.#eventsRead += events?.length ?? 0
    for (const { type, data } of events ?? []) {
      if (type !== 'tool/ptc-dispatch') continue
      const { rootCallId, name, arguments: given } = /** @type {import('../dsh.js').Dispatch} */ (data)
      const calls = this.#byProgram.get(rootCallId) ?? []
      calls.push({ tool: name, arguments: JSON.stringify(given ?? null) })
      this.#byProgram.set(rootCallId, calls)
    }
    return events && (this.#byProgram.get(callId) ?? [])
  }
}
