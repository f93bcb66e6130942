// The settings route, and what DSH's own store would lose of the settings file.
import { readFileSync } from 'node:fs'
import { attempt, Refusal } from '../faults.js'

/** @import { Plugin } from '../plugin.js' */
/** @import { Session } from '../session.js' */

/** @param {Plugin} plugin @param {Session} [session] */
export const settingsView = (plugin, session) =>
  session?.settingsView ?? plugin.core.ask('viewSettings', plugin.config.get())

/**
 * @param {Plugin} plugin @param {Session | undefined} session
 * @param {import('../protocol.js').SettingsPatch} wanted @param {URLSearchParams} flags
 */
export async function changeSettings(plugin, session, wanted, flags) {
  // Otherwise a request could have files written anywhere.
  if ('archiveDir' in wanted && wanted.archiveDir !== plugin.settings.archiveDir)
    throw new Refusal("archiveDir can only be set in DSH's settings file")
  const layers = { global: plugin.config.get(), overrides: session?.settingsView.overrides }
  const patch = flags.has('least') ? plugin.core.ask('leastPatch', { ...layers, patch: wanted }) : wanted
  const risks = session ? undefined : settingsFileRisks(plugin)
  const loss = risks?.mistake ?? (flags.has('keepComments') && risks?.comments)
  if (loss) throw new Refusal(loss, 409)
  if (session) session.apply({ kind: 'override', patch })
  else await plugin.changeSettings(patch)
  return settingsView(plugin, session)
}

/** Nothing is known where the file cannot be read, and then DSH does not write it. @param {Pick<Plugin, 'ctx' | 'core'>} plugin */
export function settingsFileRisks({ ctx, core }) {
  return attempt(() => {
    const [editor, row] = [ctx.get('configEditor'), ctx.fiber.entry.options.id]
    const config = editor?.configuration().find(({ entry }) => entry.options.id === row)?.override ?? {}
    const path = editor?.documentPath ?? ''
    return core.ask('settingsFileRisks', { path, text: readFileSync(path, 'utf8'), row, config })
  }).value
}
