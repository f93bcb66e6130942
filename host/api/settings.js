// The settings endpoint.
import { Refusal, say } from '../faults.js'
import { saveForAllSessions } from '../storage/settings-file.js'

/** @import { Plugin } from '../plugin.js' */
/** @import { Session } from '../session.js' */

/**
 * @param {Plugin} plugin @param {Session | undefined} session
 * @param {import('../protocol.js').SettingsPatch} wanted @param {URLSearchParams} flags
 */
export async function changeSettings(plugin, session, wanted, flags) {
  // Otherwise a request could have files written anywhere.
  if ('archiveDir' in wanted && wanted.archiveDir !== plugin.settings.archiveDir)
    throw new Refusal(say('unsaved.archiveDir'))
  const layers = { global: plugin.config.get(), overrides: session?.settingsView.overrides }
  const patch = flags.has('least') ? plugin.core.ask('leastPatch', { ...layers, patch: wanted }) : wanted
  if (session) session.apply({ kind: 'override', patch })
  else {
    const [mistake] = plugin.core.ask('checkSettings', { ...layers.global, ...patch }).mistakes
    if (mistake) throw new Refusal(mistake)
    if (Object.keys(patch).length > 0) await saveForAllSessions(plugin, patch)
  }
  return (session ?? plugin).settingsView
}
