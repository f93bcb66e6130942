// Converts DSH's messages for the core, and applies the core's edits to copies of them.

/** @typedef {import('../types.js').Message} Message */
/** @typedef {{ message: number, note?: string, dropped: boolean, blocks: [number, string][] }} Edit */

/** @param {unknown} value */
const textOf = (value) => (typeof value === 'string' ? value : '')

/**
 * A shape that we do not know becomes one that no rule touches.
 * @param {Message} message
 */
export function describeMessage(message) {
  if (!Array.isArray(message?.content)) return { role: 'unknown', blocks: [] }
  const { id, role, source, toolCallId, isError, content } = message
  return {
    id: textOf(id),
    role: textOf(role),
    source: textOf(source?.kind),
    route: source?.provider ? `${source.provider}/${source.model}` : undefined,
    callId: textOf(toolCallId),
    isError: isError === true,
    blocks: content.map(describeBlock),
  }
}

/** @param {any} block */
function describeBlock(block) {
  const kind = block?.type
  if ((kind === 'text' || kind === 'reasoning') && typeof block.text === 'string') return { kind, text: block.text }
  if (kind === 'tool-call' && typeof block.arguments === 'string') {
    return { kind, text: block.arguments, id: textOf(block.id), tool: textOf(block.name) }
  }
  // DSH sends an offloaded image as a placeholder, so nothing may point at it.
  if (kind === 'image' && !block.offloaded && textOf(block.attachment?.attachmentId)) {
    return { kind, id: block.attachment.attachmentId }
  }
  return { kind: 'unknown' }
}

/**
 * What is sent in place of a message. No block is added or removed, since signatures are matched to them by index.
 * @param {Message} message
 * @param {Edit} edit
 * @returns {Message[]}
 */
export function applyEdit(message, { note, dropped, blocks }) {
  const sent = note === undefined ? [] : [noteBefore(message, note)]
  if (dropped) return sent
  const content = message.content.slice()
  for (const [index, text] of blocks) content[index] = Object.freeze(withText(content[index], text))
  Object.freeze(content)
  sent.push(Object.freeze({ ...message, content }))
  return sent
}

/**
 * @param {any} block
 * @param {string} text
 */
function withText(block, text) {
  if (block.type === 'image') return { type: 'text', text }
  return block.type === 'tool-call' ? { ...block, arguments: text } : { ...block, text }
}

/**
 * @param {Message} message
 * @param {string} text
 * @returns {Message}
 */
function noteBefore(message, text) {
  return { id: `${message.id}-diet`, role: 'user', source: { kind: 'dsh-diet' }, content: [{ type: 'text', text }] }
}
