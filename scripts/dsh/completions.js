// The Chat Completions format. The mock model thinks in Messages, so a request is turned into that and a reply back.

/** @param {any} message @returns {{ role: string, content: any[] }} */
function messageOf({ role, content, reasoning_content: thinking, tool_calls: calls = [], tool_call_id: callId }) {
  if (role === 'tool') return { role: 'user', content: [{ type: 'tool_result', tool_use_id: callId, content }] }
  const said = typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])
  const made = calls.map((/** @type {any} */ { id, function: { name, arguments: given } }) => ({
    type: 'tool_use',
    id,
    name,
    input: JSON.parse(given),
  }))
  return { role, content: [...(thinking === undefined ? [] : [{ type: 'thinking', thinking }]), ...said, ...made] }
}

/** @param {any} body A request. @returns {any} The same in the Messages format. */
export function asMessages({ messages, ...body }) {
  const hasSystem = ['system', 'developer'].includes(messages[0].role)
  return { ...body, system: hasSystem ? messages[0].content : '', messages: messages.slice(+hasSystem).map(messageOf) }
}

/** @param {any} part @param {number} index */
function deltaOf(part, index) {
  if (part.type === 'thinking') return { reasoning_content: part.thinking }
  if (part.type === 'text') return { content: part.text }
  const call = { name: part.name, arguments: JSON.stringify(part.input) }
  return { tool_calls: [{ index, id: part.id, type: 'function', function: call }] }
}

/** @param {any} message A whole reply in the Messages format. @returns {string} Its server-sent events. */
export function completionStream({ id, model, content, stop_reason, usage }) {
  const counted = {
    prompt_tokens: usage.input_tokens + usage.cache_read_input_tokens,
    prompt_tokens_details: { cached_tokens: usage.cache_read_input_tokens },
    completion_tokens: usage.output_tokens,
  }
  const finish_reason = stop_reason === 'tool_use' ? 'tool_calls' : 'stop'
  const chunks = [
    ...[{ role: 'assistant' }, ...content.map(deltaOf)].map((delta) => ({ choices: [{ index: 0, delta }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }], usage: counted },
  ]
  const events = chunks.map((chunk) => JSON.stringify({ id, model, object: 'chat.completion.chunk', ...chunk }))
  return [...events, '[DONE]'].map((event) => `data: ${event}\n\n`).join('')
}
