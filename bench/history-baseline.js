// context-saver's default rules in plain JS: one pass that empties thinking and replaces repeated reads.

/** @import { Message } from '../host/dsh.js' */

const READS = new Set(['read', 'web_fetch'])
const MIN_CHARS = 200

/** @param {{ messages: readonly Message[] }} request */
export function trimLikeContextSaver(request) {
  const readCalls = new Set()
  /** @type {Map<string, number>} */
  const firstCopies = new Map()
  let ordinal = 0
  const messages = request.messages.map((message) => {
    if (message.role === 'assistant') {
      let thinks = false
      for (const block of message.content) {
        if (block.type === 'reasoning') thinks = true
        else if (block.type === 'tool-call' && READS.has(block.name ?? '')) readCalls.add(block.id)
      }
      if (!thinks) return message
      return {
        ...message,
        content: message.content.map((block) => (block.type === 'reasoning' ? { ...block, text: '' } : block)),
      }
    }
    if (message.role !== 'tool') return message
    ordinal++
    const text = message.content[0]?.text ?? ''
    if (!readCalls.has(message.toolCallId) || message.content.length !== 1 || text.length < MIN_CHARS) return message
    const first = firstCopies.get(text)
    if (first === undefined) firstCopies.set(text, ordinal)
    return first === undefined
      ? message
      : { ...message, content: [{ type: 'text', text: `[same as tool result ${first}]` }] }
  })
  return { ...request, messages }
}
