// The Output stage's seam: each tool result, once, before DSH logs it.
import { followJobs, jobParts } from './jobs.js'
import { previewedText, stockChars } from './spill-policy.js'
import { spillStore } from './spill-store.js'
import { commandParts } from './streams.js'
import { trim } from './trim.js'

/** @import { Block, Context, Decision, Execution, ToolResult } from '../../dsh.js' */
/** @import { Session } from '../../session.js' */

/**
 * The text of a result. Several texts around an image cannot be joined without moving it, and give nothing.
 * @param {Block[]} content
 */
function textOf(content) {
  const texts = content.filter((block) => block.type === 'text').map((block) => block.text)
  if (texts.some((text) => typeof text !== 'string')) throw new TypeError('a text block of the result holds no text')
  return texts.length === 1 || texts.length === content.length ? texts.join('\n') : ''
}

/**
 * @param {Block[]} content
 * @param {string} text
 */
function withText(content, text) {
  const first = content.find((block) => block.type === 'text')
  return content.flatMap((block) => (block === first ? [{ ...block, text }] : block.type === 'text' ? [] : [block]))
}

/**
 * The background job that a result names, as DSH's registry knows it.
 * @param {Context} ctx @param {Execution} exec @param {ToolResult['value']} value
 */
function jobOf(ctx, exec, value) {
  const polled = exec.name === 'job_output' ? value?.job : undefined
  const id = polled?.id ?? value?.jobId
  if (!id) return undefined
  const jobs = ctx.get('jobs')?.list(exec.agent?.id ?? '') ?? []
  return jobs.find((job) => job.id === id) ?? polled
}

/**
 * @param {Session} session @param {Execution} exec @param {string} logged What stock DSH would have logged.
 * @returns {import('./trim.js').Store}
 */
function storeFor({ id, plugin }, exec, logged) {
  if (!plugin.reach(plugin.archive.dir)) {
    return spillStore(plugin.ctx.get('spillStore'), { sessionId: id, toolName: exec.name, callId: exec.callId })
  }
  return async (chunks, copy) => {
    const path = await plugin.archive.add(chunks, logged, { ...copy, session: id, tool: exec.name })
    return plugin.reach(path) ?? path
  }
}

/**
 * The result's new content, or nothing if it stays as it is.
 * @param {Session} session @param {Execution} exec @param {ToolResult} result @param {Decision} decision
 * @param {import('./jobs.js').JobPolls} polls
 */
async function trimmedContent(session, exec, result, decision, polls) {
  const { ctx, core, archive } = session.plugin
  const previewed = decision.content && (await previewedText(core, textOf(decision.content), textOf(result.content)))
  const isPreviewed = previewed !== undefined
  const content = isPreviewed ? withText(result.content, previewed) : (decision.content ?? result.content)
  const text = textOf(content)
  if (!text) return undefined
  const job = jobOf(ctx, exec, result.value)
  const poll = job && polls.take(job.id)
  await session.ready
  const outcome = await trim(session.sync().engine, {
    callId: exec.callId,
    call: {
      tool: exec.name,
      arguments: exec.arguments,
      nested: exec.parent !== undefined,
      made: session.nestedCalls.of(exec.callId),
      job: job && { kind: job.kind, label: job.label },
      archiveDir: archive.dir,
      isPreviewed,
      stockChars: stockChars(ctx),
    },
    text,
    parts(body, { dropped, status }) {
      // The files would bring back whatever another plugin took out of the text.
      if (text !== textOf(result.content)) return [body]
      if (dropped === 'job' && poll) return jobParts(body, status, poll)
      return dropped === 'streams' ? commandParts(body, result.value) : [body]
    },
    // Few results are archived, so the store is chosen only then.
    store: (chunks, copy) => storeFor(session, exec, textOf(decision.content ?? result.content))(chunks, copy),
    signal: exec.signal,
  })
  if (!outcome) return undefined
  session.carryOut(outcome.effects)
  return outcome.text === null ? undefined : withText(content, outcome.text)
}

/** @param {import('../../sessions.js').Sessions} sessions */
export function registerOutput(sessions) {
  const polls = followJobs(sessions.plugin)
  // Prepended, since DSH's search tools save the rest of a long result only if no listener inside theirs changed it.
  sessions.plugin.ctx.on(
    'tools/post-execute',
    async (exec, result, next) => {
      const decision = await next()
      let session
      try {
        if (decision.kind !== 'accept' || Object.hasOwn(decision, 'value') || !exec.agent) return decision
        session = sessions.of(exec.agent.session)
        const content = await trimmedContent(session, exec, result, decision, polls)
        return content ? { ...decision, content } : decision
      } catch (error) {
        if (!exec.signal?.aborted) (session ?? sessions.plugin).warnings.fault('trimOutput', error)
        return decision
      }
    },
    { prepend: true },
  )
}
