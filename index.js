import { isAgentLoopRequest, markAgentLoopRequest } from '@deepseek-ai/dsh-llm'
import z from '@deepseek-ai/schemastery'
import { registerCommand, runCommand } from './host/command/index.js'
import { configSchema } from './host/config.js'
import { loadCore } from './host/core.js'
import { Diet } from './host/diet.js'
import { messageOf } from './host/faults.js'
import { wrapMeter } from './host/meter.js'
import { registerOutput } from './host/output/index.js'
import { registerRequests } from './host/request.js'
import { registerRoutes } from './host/routes.js'

// Loaded at import, since the core describes the options and DSH reads Config before it calls apply.
const { core, failure } = tryToLoadCore()

export const name = 'dsh-diet'
export const inject = ['llm', 'tools']
export const Config = core && configSchema(z, core)

/**
 * @param {any} ctx DSH's plugin context.
 * @param {{ get(): object }} config
 */
export function apply(ctx, config) {
  if (!core) {
    const text = `dsh-diet is passing everything through: ${failure}`
    ctx.logger.warn(text)
    registerCommand(ctx, () => ({ kind: 'error', text }))
    return
  }
  const diet = new Diet(ctx, core, config)
  registerRequests(ctx, diet, (original, copy) => isAgentLoopRequest(original) && markAgentLoopRequest(copy))
  registerOutput(ctx, diet)
  wrapMeter(ctx, diet)
  registerCommand(ctx, (input) => runCommand(diet, input))
  registerRoutes(ctx, diet)
}

function tryToLoadCore() {
  try {
    return { core: loadCore() }
  } catch (error) {
    return { failure: messageOf(error) }
  }
}
