// The Messages format, as DeepSeek and Anthropic both speak it.

/**
 * @typedef {object} Block One part of a request, flattened.
 * @property {'header' | 'user' | 'system' | 'thinking' | 'text' | 'call' | 'result'} kind
 * @property {string} text What the model reads. For an image, its JSON.
 * @property {string} [id] Of a call or its result.
 */

/** @param {any} content @returns {any[]} */
const partsOf = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []))

/** @param {any} content */
const textOf = (content) =>
  partsOf(content)
    .map((part) => part.text ?? JSON.stringify(part))
    .join('')

/** @param {{ role: string, content: any }} message @returns {Block[]} */
export function blocksOf({ role, content }) {
  return partsOf(content).map((part) => {
    if (part.type === 'thinking') return { kind: 'thinking', text: part.thinking }
    if (part.type === 'tool_use') return { kind: 'call', id: part.id, text: JSON.stringify([part.name, part.input]) }
    if (part.type === 'tool_result') return { kind: 'result', id: part.tool_use_id, text: textOf(part.content) }
    return { kind: role === 'assistant' ? 'text' : role === 'user' ? 'user' : 'system', text: textOf([part]) }
  })
}

/** @param {any} body @returns {Block[]} */
export function requestBlocks(body) {
  const header = textOf(body.system) + JSON.stringify(body.tools ?? [])
  return [{ kind: 'header', text: header }, ...body.messages.flatMap(blocksOf)]
}

/** @param {any} part @returns {[start: object, ...deltas: object[]]} */
function streamed(part) {
  if (part.type === 'text')
    return [
      { ...part, text: '' },
      { type: 'text_delta', text: part.text },
    ]
  if (part.type === 'tool_use') {
    return [
      { ...part, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(part.input) },
    ]
  }
  return [
    { type: 'thinking', thinking: '' },
    { type: 'thinking_delta', thinking: part.thinking },
    { type: 'signature_delta', signature: part.signature },
  ]
}

/** @param {any} message A whole reply. @returns {string} Its server-sent events. */
export function eventStream({ content, stop_reason, ...message }) {
  const events = [
    { type: 'message_start', message: { ...message, content: [] } },
    ...content.flatMap((/** @type {any} */ part, /** @type {number} */ index) => {
      const [content_block, ...deltas] = streamed(part)
      return [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]
    }),
    { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: message.usage.output_tokens } },
    { type: 'message_stop' },
  ]
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
}
