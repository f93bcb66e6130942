// Converts DSH's messages for the core, and applies the core's edits to copies of them.

/** @import { Block, Message } from '../dsh.js' */
/** @import * as Core from '../protocol.js' */

/** @param {unknown} value */
const textOf = (value) => (typeof value === 'string' ? value : '')

/**
 * A shape that we do not know becomes one that no rule touches.
 * @param {Message} message @param {import('./nested.js').NestedCalls} [nested] @returns {Core.Message}
 */
export function describeMessage(message, nested) {
  if (!Array.isArray(message?.content)) return describeMessage({ role: 'unknown', content: [] })
  const { id, role, source, toolCallId, isError, content } = message
  return {
    id: textOf(id),
    role: textOf(role),
    origin: textOf(source?.kind),
    route: source?.provider ? `${source.provider}/${source.model}` : undefined,
    replayState: source?.replayState,
    callId: textOf(toolCallId),
    isError: isError === true,
    blocks: content,
    nested: toolCallId ? nested?.of(toolCallId) : undefined,
  }
}

/**
 * What is sent in place of a message. No block is added or removed, since signatures are matched to them by index.
 * @param {Message} message @param {Core.Edit} edit @returns {Message[]}
 */
export function applyEdit(message, { note, dropped, blocks }) {
  const source = { kind: 'dsh-diet' }
  /** @type {Message[]} */
  const sent = note ? [{ id: `${message.id}-diet`, role: 'user', source, content: [{ type: 'text', text: note }] }] : []
  if (dropped) return sent
  const content = message.content.slice()
  for (const { block, splices } of blocks) content[block] = Object.freeze(spliced(content[block], splices))
  return [...sent, Object.freeze({ ...message, content: Object.freeze(content) })]
}

/** @param {Block} block @param {Core.Splice[]} splices @returns {Block} */
function spliced(block, splices) {
  const original = block.arguments ?? block.text ?? ''
  const parts = splices.flatMap(({ start, text }, at) => [original.slice(splices[at - 1]?.end ?? 0, start), text])
  const text = [...parts, original.slice(splices.at(-1)?.end)].join('').toWellFormed()
  if (block.type === 'image') return { type: 'text', text }
  return block.type === 'tool-call' ? { ...block, arguments: text } : { ...block, text }
}
