// Wraps DSH's token meter, so that a session is compacted by what it sends and not by what it has logged.

/** @import { Sessions } from '../sessions.js' */

/** @param {Sessions} sessions */
export function wrapMeter(sessions) {
  sessions.plugin.ctx.inject(['tokenMeter'], (scope) => {
    scope.effect(() => {
      try {
        return wrap(scope.tokenMeter, sessions)
      } catch {
        const text = "DSH's token meter could not be wrapped, so sessions compact as early as without dsh-diet."
        sessions.plugin.notices.add({ code: 'meterNotWrapped', values: {}, text })
        return () => {}
      }
    })
  })
}

/**
 * DSH has no API for this. Only the total changes: compaction picks its range by `nodes`, and logs their prices.
 * @param {import('../dsh.js').Meter} meter @param {Sessions} sessions
 */
function wrap(meter, sessions) {
  const before = Object.getOwnPropertyDescriptor(meter, 'measure')
  const inner = before?.value ?? Object.getPrototypeOf(meter).measure
  if (typeof inner !== 'function') throw new TypeError('the meter has no measure')
  let active = true

  /** @this {unknown} @param {import('../dsh.js').HostSession} host @param {unknown[]} rest */
  function measure(host, ...rest) {
    const measured = inner.call(this, host, ...rest)
    let session
    try {
      session = active ? sessions.running(host.header.id) : undefined
      if (session?.host !== host) return measured
      const totalTokens = session.sync().call('measure', measured.totalTokens)
      return totalTokens === measured.totalTokens ? measured : Object.freeze({ ...measured, totalTokens })
    } catch (error) {
      ;(session ?? sessions.plugin).notices.fault('measuring the context', error)
      return measured
    }
  }

  Object.defineProperty(meter, 'measure', { value: measure, configurable: true, writable: true })
  return () => {
    active = false
    // Another plugin may have wrapped ours since. Then ours stays, and does nothing.
    if (Object.getOwnPropertyDescriptor(meter, 'measure')?.value !== measure) return
    if (before) Object.defineProperty(meter, 'measure', before)
    else delete meter.measure
  }
}
