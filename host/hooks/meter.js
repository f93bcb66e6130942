// Wraps DSH's token meter, so that a session is compacted by what it sends and not by what it has logged.

/**
 * @param {any} ctx
 * @param {import('../diet.js').Diet} diet
 */
export function wrapMeter(ctx, diet) {
  ctx.inject(['tokenMeter'], (/** @type {any} */ scope) => {
    scope.effect(() => {
      try {
        return wrap(scope.tokenMeter, diet)
      } catch {
        diet.notices.add("DSH's token meter could not be wrapped, so sessions compact as early as without dsh-diet.")
        return () => {}
      }
    })
  })
}

/**
 * DSH has no API for this. Only the total changes: compaction picks its range by `nodes`, and logs their prices.
 * @param {any} meter
 * @param {import('../diet.js').Diet} diet
 */
function wrap(meter, diet) {
  const before = Object.getOwnPropertyDescriptor(meter, 'measure')
  const inner = before?.value ?? Object.getPrototypeOf(meter).measure
  if (typeof inner !== 'function') throw new TypeError('the meter has no measure')
  let active = true

  /**
   * @this {unknown}
   * @param {import('../types.js').HostSession} host
   * @param {unknown[]} rest
   */
  function measure(host, ...rest) {
    const measured = inner.call(this, host, ...rest)
    let session
    try {
      session = active ? diet.runningSession(host.header.id) : undefined
      const totalTokens =
        session?.host === host ? session.sync().call('measure', measured.totalTokens) : measured.totalTokens
      return totalTokens === measured.totalTokens ? measured : Object.freeze({ ...measured, totalTokens })
    } catch (error) {
      ;(session ?? diet).fault('measuring the context', error)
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
