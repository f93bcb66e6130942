// What DSH knows of the route that a session's request takes.
import { attempt } from './faults.js'

/** @import { Context, HostSession, Target } from './dsh.js' */

/** A preset has services of its own. @param {Context} ctx @param {HostSession} host @param {Target} target */
function compactionOf(ctx, host, { provider, model }) {
  const agent = ctx.get('agents')?.get(host.header.id)
  /** @template {'compaction' | 'toolResultPruner'} Name @param {Name} name */
  const service = (name) => (agent && ctx.get('agentPresets')?.serviceFor(agent, name)) ?? ctx.get(name)
  const config = service('compaction')?.config
  const own = config?.modelPolicies?.find((policy) => policy.provider === provider && policy.model === model)
  const { retainTokens, retainRatio } =
    own && (own.retainTokens ?? own.retainRatio) !== undefined ? own : (config ?? {})
  const { auto, thresholdRatio, headroomTokens } = { ...config, ...own }
  const prunes = Boolean(service('toolResultPruner'))
  return config && { auto, thresholdRatio, headroomTokens, retainTokens, retainRatio, prunes }
}

/**
 * @param {import('./plugin.js').Plugin} plugin @param {HostSession} host @param {Target} target
 * @returns {import('./protocol.js').Route}
 */
export function routeOf(plugin, host, target) {
  const { provider, model, maxTokens = 0 } = target
  const compaction = /** @type {import('./protocol.js').Compaction} */ (
    attempt(() => compactionOf(plugin.ctx, host, target)).value
  )
  const window = host.requestContext?.()?.contextWindow ?? 0
  return { provider, model, maxTokens, window, listed: plugin.listedPrices(provider, model), compaction }
}
