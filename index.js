// The plugin's entry. Some builds of DSH do not start if a plugin fails to load, so nothing here may throw.
import { registerCommand, runCommand } from './host/api/command.js'
import { configSchema } from './host/api/config.js'
import { registerEndpoints } from './host/api/endpoints.js'
import { loadCore } from './host/core/index.js'
import { attempt } from './host/faults.js'
import { guardMarkers } from './host/hooks/markers.js'
import { wrapMeter } from './host/hooks/meter.js'
import { registerOutput } from './host/hooks/output/index.js'
import { registerRequests } from './host/hooks/request.js'
import { Plugin } from './host/plugin.js'
import { Sessions } from './host/sessions.js'

const marks = await import('@deepseek-ai/dsh-llm').catch(() => undefined)
const z = (await import('@deepseek-ai/schemastery').catch(() => undefined))?.default
// Loaded at import, since the core describes the options and DSH reads Config before it calls apply.
const { value: core, failure } = attempt(loadCore)

export const name = 'dsh-diet'
export const inject = ['llm', 'tools']
export const Config = core && z && attempt(() => configSchema(z, core)).value

/** @param {import('./host/dsh.js').Context} ctx @param {unknown} config */
export function apply(ctx, config) {
  const started = core && attempt(() => new Sessions(new Plugin(ctx, core, config)))
  const sessions = started?.value
  if (!sessions) {
    const text = `dsh-diet is passing everything through: ${started?.failure ?? failure}`
    ctx.logger.warn('%s', text)
    return void attempt(() => registerCommand(ctx, () => ({ kind: 'error', text })))
  }
  const { plugin } = sessions
  plugin.rewritesRequests = plugin.start('history', () => registerRequests(sessions, marks))
  plugin.start('output', () => registerOutput(sessions))
  plugin.start('markerCheck', () => guardMarkers(sessions))
  plugin.start('command', () => registerCommand(ctx, (input) => runCommand(sessions, input)))
  plugin.start('panel', () => registerEndpoints(sessions))
  wrapMeter(sessions)
}
