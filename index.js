import * as marks from '@deepseek-ai/dsh-llm'
import z from '@deepseek-ai/schemastery'
import { registerCommand, runCommand } from './host/api/command/index.js'
import { configSchema } from './host/api/config.js'
import { registerRoutes } from './host/api/routes.js'
import { loadCore } from './host/core/index.js'
import { messageOf } from './host/faults.js'
import { guardMarkers } from './host/hooks/markers.js'
import { wrapMeter } from './host/hooks/meter.js'
import { registerOutput } from './host/hooks/output/index.js'
import { registerRequests } from './host/hooks/request.js'
import { Plugin } from './host/plugin.js'
import { Sessions } from './host/sessions.js'

// Loaded at import, since the core describes the options and DSH reads Config before it calls apply.
const { core, failure } = tryToLoadCore()

export const name = 'dsh-diet'
export const inject = ['llm', 'tools']
export const Config = core && configSchema(z, core)

/** @param {import('./host/dsh.js').Context} ctx @param {Plugin['config']} config */
export function apply(ctx, config) {
  if (!core) {
    const text = `dsh-diet is passing everything through: ${failure}`
    ctx.logger.warn(text)
    registerCommand(ctx, () => ({ kind: 'error', text }))
    return
  }
  const sessions = new Sessions(new Plugin(ctx, core, config))
  registerRequests(sessions, marks)
  registerOutput(sessions)
  guardMarkers(sessions)
  wrapMeter(sessions)
  registerCommand(ctx, (input) => runCommand(sessions, input))
  registerRoutes(sessions)
}

function tryToLoadCore() {
  try {
    return { core: loadCore() }
  } catch (error) {
    return { failure: messageOf(error) }
  }
}
