// The Output stage's seam: each tool result, once, before DSH logs it.
import { isPreviewOf } from './spill-policy.js'
import { archiveStore, spillStore } from './stores.js'
import { commandParts, jobParts } from './streams.js'
import { trim } from './trim.js'

/** Only DSH's own tools are believed when their value names a file. */
const SHELLS = ['bash', 'pwsh']
const SUMMARY_CHARS = 120

/**
 * The text of a result. Several texts around an image cannot be joined without moving it, and give nothing.
 * @param {any[]} content
 */
function textOf(content) {
  const texts = content.filter((block) => block.type === 'text').map((block) => block.text)
  if (texts.some((text) => typeof text !== 'string')) throw new TypeError('a text block of the result holds no text')
  return texts.length === 1 || texts.length === content.length ? texts.join('\n') : ''
}

/**
 * @param {any[]} content
 * @param {string} text
 */
function withText(content, text) {
  const first = content.find((block) => block.type === 'text')
  return content.flatMap((block) => (block === first ? [{ ...block, text }] : block.type === 'text' ? [] : [block]))
}

/**
 * The background job whose output a result holds, as DSH's registry knows it.
 * @param {any} ctx
 * @param {any} exec
 * @param {any} value
 */
function jobOf(ctx, exec, value) {
  const id = exec.name === 'job_output' ? value?.job?.id : SHELLS.includes(exec.name) && value?.jobId
  if (!id) return undefined
  const jobs = ctx.get('jobs')?.list(exec.agent.id) ?? []
  return jobs.find((/** @type {any} */ job) => job.id === id) ?? value.job
}

/**
 * @param {any} ctx
 * @param {import('../../types.js').OutputHost} host
 * @param {import('../../types.js').OutputSession} session
 * @param {any} exec
 * @returns {import('./stores.js').Store}
 */
function storeFor(ctx, { archive }, session, exec) {
  const fs = ctx.get('fs')
  const reach = (/** @type {string} */ path) => (fs ? fs.processPathFromHostPath(path) : path)
  if (!reach(archive.dir)) {
    return spillStore(ctx.get('spillStore'), { sessionId: session.id, toolName: exec.name, callId: exec.callId })
  }
  const { command, url, job_id: job } = exec.arguments ?? {}
  const summary = String(command ?? url ?? job ?? exec.name).slice(0, SUMMARY_CHARS)
  const store = archiveStore(archive, {
    session: session.id,
    kind: 'output',
    ...session.position,
    tool: exec.name,
    summary,
  })
  return async (chunks) => reach(await store(chunks))
}

/**
 * The result's new content, or nothing if it stays as it is.
 * @param {any} ctx
 * @param {import('../../types.js').OutputHost} host
 * @param {import('../../types.js').OutputSession} session
 * @param {{ exec: any, result: any, decision: any }} event
 */
async function trimmedContent(ctx, host, session, { exec, result, decision }) {
  const isPreview = decision.content && isPreviewOf(textOf(decision.content), textOf(result.content))
  const content = isPreview ? result.content : (decision.content ?? result.content)
  const text = textOf(content)
  if (!text) return undefined
  const job = jobOf(ctx, exec, result.value)
  const outcome = await trim(host.core, {
    settings: session.settings,
    call: {
      tool: exec.name,
      arguments: exec.arguments,
      nested: exec.parent !== undefined,
      job: job && { kind: job.kind, label: job.label },
      archiveDir: host.archive.dir,
    },
    text,
    parts(body, status) {
      // The files would bring back whatever another plugin took out of the text.
      if (text !== textOf(result.content)) return [body]
      if (job) return jobParts(body, status, job.output?.spillPaths ?? [])
      return SHELLS.includes(exec.name) ? commandParts(body, result.value) : [body]
    },
    store: (chunks) => storeFor(ctx, host, session, exec)(chunks),
    signal: exec.signal,
  })
  if (!outcome) return undefined
  const { text: trimmed, ...note } = outcome
  session.noteOutput({ callId: exec.callId, ...note })
  const isSmaller = trimmed !== null && (!isPreview || note.charsOut < note.charsIn)
  return isSmaller ? withText(content, trimmed) : undefined
}

/**
 * @param {any} ctx
 * @param {import('../../types.js').OutputHost} host
 */
export function registerOutput(ctx, host) {
  ctx.on('tools/post-execute', async (/** @type {any} */ exec, /** @type {any} */ result, /** @type {any} */ next) => {
    const decision = await next()
    /** @type {import('../../types.js').OutputSession | undefined} */
    let session
    try {
      if (decision.kind !== 'accept' || Object.hasOwn(decision, 'value') || !exec.agent) return decision
      session = host.session(exec.agent.session)
      const content = await trimmedContent(ctx, host, session, { exec, result, decision })
      return content ? { ...decision, content } : decision
    } catch (error) {
      const reporter = session ?? host
      if (!exec.signal?.aborted) reporter.fault('trimming tool output', error)
      return decision
    }
  })
}
