// Wraps DSH's token meter, so that a session is compacted by what it sends and not by what it has logged.
import { say } from '../faults.js'
import { afterMethod } from './after-method.js'

/** @import { Sessions } from '../sessions.js' */

/** @param {Sessions} sessions */
export function wrapMeter(sessions) {
  sessions.plugin.ctx.inject(['tokenMeter'], (scope) => {
    scope.effect(() => {
      try {
        return afterMethod(scope.tokenMeter, 'measure', (measured, host, header) =>
          asSent(sessions, measured, host, header?.config),
        )
      } catch {
        sessions.plugin.warnings.add(say('meterNotWrapped'))
        return () => {}
      }
    })
  })
}

/**
 * Only the total changes: compaction picks its range by `nodes`, and logs their prices.
 * @param {Sessions} sessions @param {{ totalTokens: number }} measured @param {import('../dsh.js').HostSession} host
 * @param {import('../dsh.js').Target} [target] Before a change of model, DSH asks for the new one.
 */
function asSent(sessions, measured, host, target) {
  let session
  try {
    session = sessions.running(host.header.id)
    if (session?.host !== host) return measured
    const totalTokens = session.sync(undefined, target).call('measure', measured.totalTokens)
    return totalTokens === measured.totalTokens ? measured : Object.freeze({ ...measured, totalTokens })
  } catch (error) {
    ;(session ?? sessions.plugin).warnings.fault('measure', error)
    return measured
  }
}
