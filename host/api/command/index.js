// The /diet command.

import { messageOf, Refusal } from '../../faults.js'
import { search } from '../../storage/archive/search.js'
import { count, describeSweep, reportText } from './report.js'

/** @import { Session } from '../../session.js' */
/** @import { CommandInput as Input, CommandResult as Outcome, Context } from '../../dsh.js' */

const MAX_HITS = 20

const HELP = `/diet shows what was saved. It also takes on, off, now, set, unset, find, purge, resume, reset and help.
/diet on, /diet off      switch trimming for this session
/diet now                sweep at the next request, whether or not that pays
/diet set OPTION VALUE   set an option for this session
/diet unset OPTION       follow the setting for all sessions again
/diet find TEXT          search the archive
/diet purge              delete this session's originals from the archive
/diet purge all          delete every session's originals
/diet resume             lift a pause that the watchdog made
/diet reset              clear this session's counters`

/**
 * Each takes the rest of the line.
 * @type {Record<string, (session: Session, rest: string, input: Input) => string | Promise<string>>}
 */
const WITH_ARGUMENTS = {
  set(session, rest) {
    const [name, text] = splitWord(rest, /[\s=]+/)
    if (!text) throw new Refusal('it takes an option and a value, as in /diet set keepRecentSteps 20')
    return setOption(session, name, text)
  },
  unset(session, name) {
    if (!name) throw new Refusal('it takes an option, as in /diet unset keepRecentSteps')
    return setOption(session, name, '')
  },
  async find(session, rest, { signal }) {
    const text = rest.replace(/^(["'“])(.+)["'”]$/s, '$2')
    if (!text) throw new Refusal('it takes the text to look for')
    const hits = await search(session.plugin.archive, text, { session: session.id, limit: MAX_HITS, signal })
    const lines = hits.flatMap(({ path, line, excerpt, kind, tool, turn, session: owner }) => [
      `${path}:${line} (${[kind, tool, owner === session.id ? `turn ${turn}` : 'another session'].filter(Boolean).join(', ')})`,
      `  ${excerpt}`,
    ])
    const found =
      hits.length === MAX_HITS ? `The first ${MAX_HITS} archived files` : count(hits.length, 'archived file')
    return [`${found} with ${JSON.stringify(text)}`, ...lines].join('\n')
  },
  async purge(session, scope) {
    const all = scope.toLowerCase() === 'all'
    if (scope && !all) throw new Refusal('it takes nothing for this session, or "all"')
    const { files, bytes } = await session.plugin.archive.purge(all ? undefined : session.id)
    return `Deleted ${count(files, 'original')} (${(bytes / 1e6).toFixed(1)} MB) of ${all ? 'all sessions' : 'this session'}.
Swept text is still in the log, and is archived again when a request names it. Output that was cut is gone.`
  },
}

/** @type {Record<string, (session: Session, input: Input) => string>} */
const PLAIN = {
  ''(session, { commandId }) {
    const report = session.report()
    session.apply({ kind: 'keepSnapshot', commandId: String(commandId), report: { ...report, series: [] } })
    return reportText(report)
  },
  on(session) {
    session.apply({ kind: 'override', patch: { enabled: true } })
    return 'dsh-diet is on for this session.'
  },
  off(session) {
    session.apply({ kind: 'override', patch: { enabled: false } })
    return 'dsh-diet is off for this session. The next request is sent in full.'
  },
  now(session) {
    const { outlook } = session.report()
    if (outlook.state === 'off') return 'No sweep rule is running in this session. /diet says why.'
    if (outlook.tokens === 0) return 'Nothing can be swept yet: all that is left is recent, in use or protected.'
    session.apply({ kind: 'queue' })
    return `The next request will sweep ${describeSweep(outlook)}`
  },
  resume(session) {
    const byWatchdog = session
      .report()
      .paused.some(({ reason }) => ['refused', 'emptyReplies', 'thinkingShrank'].includes(reason))
    session.apply({ kind: 'resume' })
    if (!byWatchdog) return 'The watchdog has paused nothing in this session.'
    return 'Trimming resumes with the next request.'
  },
  reset(session) {
    session.apply({ kind: 'resetCounters', time: Date.now() })
    return "This session's counters are cleared."
  },
}

/**
 * @param {Context} ctx
 * @param {(input: Input) => Outcome | Promise<Outcome>} handler
 */
export function registerCommand(ctx, handler) {
  ctx.inject(['commands'], (scope) => {
    const command = { name: 'diet', description: 'Show what dsh-diet saved, or change it for this session', handler }
    scope.effect(() => scope.commands.register({ ...command, input: { hint: 'on | off | now | set | find | help' } }))
  })
}

/**
 * @param {import('../../sessions.js').Sessions} sessions
 * @param {Input} input
 * @returns {Promise<Outcome>}
 */
export async function runCommand(sessions, input) {
  const [typed, rest] = splitWord(input.rawInput?.trim() ?? '', /\s+/)
  const word = typed.toLowerCase()
  try {
    const session = sessions.of(input.agent.session)
    let text = HELP
    if (Object.hasOwn(WITH_ARGUMENTS, word)) text = await WITH_ARGUMENTS[word](session, rest, input)
    else if (Object.hasOwn(PLAIN, word) && !rest) text = PLAIN[word](session, input)
    return { kind: 'success', text }
  } catch (error) {
    return { kind: 'error', text: `${`/diet ${word}`.trim()}: ${messageOf(error)}` }
  }
}

/**
 * @param {string} text
 * @param {RegExp} separator
 */
function splitWord(text, separator) {
  const found = separator.exec(text)
  return found ? [text.slice(0, found.index), text.slice(found.index + found[0].length)] : [text, '']
}

/**
 * @param {Session} session
 * @param {string} typedName
 * @param {string} text Empty to clear the override.
 */
function setOption(session, typedName, text) {
  const patch = session.plugin.core.ask('readSetting', { name: typedName, text })
  session.apply({ kind: 'override', patch })
  const [[name, value]] = Object.entries(patch)
  return `${name} is ${JSON.stringify(Reflect.get(session.settingsView.settings, name))} ${value === null ? 'again, as for all sessions' : 'for this session'}.`
}
