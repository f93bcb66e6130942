// The /diet command. The core reads it and answers it, and the host does what needs the disk.
import { messageOf } from '../faults.js'
import { overviewOf } from '../forecast/overview.js'
import { search } from '../storage/archive/search.js'

/** @import { CommandInput, CommandResult, Context } from '../dsh.js' */
/** @import { Errand, ErrandOutcome } from '../protocol.js' */

/** @param {Context} ctx @param {(input: CommandInput) => CommandResult | Promise<CommandResult>} handler */
export function registerCommand(ctx, handler) {
  const description = 'Show what dsh-diet saved, or change it for this session'
  const command = { name: 'diet', description, handler, input: { hint: 'details | level | on | off | help' } }
  ctx.inject(['commands'], (scope) => scope.effect(() => scope.commands.register(command)))
}

/** @param {import('../sessions.js').Sessions} sessions @param {CommandInput} input @returns {Promise<CommandResult>} */
export async function runCommand(sessions, { agent, commandId, rawInput = '', signal }) {
  try {
    const session = sessions.of(agent.session)
    await session.ready
    const request = { commandId: `${commandId}`, line: rawInput, time: Date.now() }
    let commanded = session.command(request)
    while (commanded.kind === 'waiting') {
      commanded = session.command({ ...request, outcome: await run(commanded.errand, session, signal) })
    }
    return { kind: commanded.isError ? 'error' : 'success', text: commanded.text }
  } catch (error) {
    return { kind: 'error', text: messageOf(error) }
  }
}

/**
 * @param {Errand} errand @param {import('../session.js').Session} session @param {AbortSignal} [signal]
 * @returns {Promise<ErrandOutcome>}
 */
async function run(errand, { plugin, id }, signal) {
  if (errand.kind === 'overview') return { overview: await overviewOf(plugin) }
  if (errand.kind === 'purge')
    return plugin.archive
      .run(errand.all ? { kind: 'purgeAll' } : { kind: 'purge', session: id })
      .then(({ purged }) => ({ purged }))
  const hits = await search(plugin.archive, errand.text, { session: id, limit: errand.limit, signal })
  return { hits: hits.map((hit) => ({ ...hit, isOwn: hit.session === id })) }
}
