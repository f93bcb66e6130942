// Takes a conversation in the Messages format through the real core. Its archive stays in memory.
import { Readable } from 'node:stream'
import { text as textOf } from 'node:stream/consumers'
import { loadCore } from '../../host/core/index.js'
import { Mirror } from '../../host/core/mirror.js'
import { trim } from '../../host/hooks/output/trim.js'

/** @import { Core } from '../../host/core/index.js' */
/** @import { Message } from './api.js' */

export const ARCHIVE = '/home/someone/.dsh/dsh-diet/archive'
/** What DSH lets a result have. */
const STOCK_CHARS = 50_000

/** @param {any} part */
function asBlock(part) {
  if (part.type === 'thinking') return { type: 'reasoning', text: part.thinking, signature: part.signature }
  return part.type === 'tool_use' ? { ...part, type: 'tool-call', arguments: JSON.stringify(part.input) } : part
}

/** @param {any} block */
function asPart({ type, text, signature, id, name, input }) {
  if (type === 'reasoning') return { type: 'thinking', thinking: text, signature }
  return type === 'tool-call' ? { type: 'tool_use', id, name, input } : { type, text }
}

/** @param {Core} core @param {any} call @param {string} text @param {Map<string, string>} files */
async function trimOutput(core, { name, input }, text, files) {
  const engine = core.open()
  const outcome = await trim(engine, {
    call: {
      tool: name,
      arguments: input,
      nested: false,
      isPreviewed: false,
      stockChars: STOCK_CHARS,
      archiveDir: ARCHIVE,
    },
    text,
    async store(chunks) {
      const path = `${ARCHIVE}/${String(files.size).padStart(12, 'a')}.txt`
      files.set(path, await textOf(Readable.from(chunks)))
      return path
    },
  }).finally(engine.close)
  return outcome?.text ?? text
}

/** As DSH would log them with the plugin on. @param {Core} core @param {Message[]} messages @param {Map<string, string>} files */
async function logged(core, messages, files) {
  /** @type {import('../../host/dsh.js').Message[]} */
  const log = []
  for (const [at, { role, content }] of messages.entries()) {
    const results = content.filter((part) => part.type === 'tool_result')
    if (results.length === 0) log.push({ id: `m${at}`, role, source: { kind: role }, content: content.map(asBlock) })
    for (const { tool_use_id: id, content } of results) {
      const call = messages[at - 1].content.find((part) => part.id === id)
      const text = await trimOutput(core, call, content[0].text, files)
      log.push({ id, role: 'tool', toolCallId: id, content: [{ type: 'text', text }] })
    }
  }
  return log
}

/** What the plugin sends after `/diet now`, and the archive's files by path. @param {Message[]} messages */
export async function trimmed(messages) {
  /** @type {Map<string, string>} */
  const files = new Map()
  const core = loadCore()
  const log = await logged(core, messages, files)
  const [engine, mirror] = [core.open(), new Mirror()]
  engine.call('configure', {
    global: {},
    cwd: '',
    archive: { folder: `${ARCHIVE}/`, isOutOfReach: false, isFull: false, owner: '' },
  })
  // The plugin has been there from the first request.
  engine.call('update', mirror.update(log.slice(0, 1)))
  mirror.apply(engine.call('prepare', { purpose: 'step', length: 1, mayPlan: true, unwritten: [] }))
  engine.call('update', mirror.update(log))
  engine.call('apply', { kind: 'queue' })
  mirror.apply(engine.call('prepare', { purpose: 'step', length: log.length, mayPlan: true, unwritten: [] }))
  for (const name of mirror.files.keys()) files.set(`${ARCHIVE}/${name}`, engine.call('original', name)?.text ?? '')
  engine.close()

  /** @type {Message[]} */
  const sent = []
  for (const { role, toolCallId, content } of mirror.trimmed() ?? log) {
    const result = { type: 'tool_result', tool_use_id: toolCallId, content }
    if (!toolCallId) sent.push({ role, content: content.map(asPart) })
    else if (sent[sent.length - 1].role === 'user') sent[sent.length - 1].content.push(result)
    else sent.push({ role: 'user', content: [result] })
  }
  return { messages: sent, files }
}
