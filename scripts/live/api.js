// Requests to the real API, in the Messages format.
import { randomUUID } from 'node:crypto'

/** @typedef {{ role: string, content: any[] }} Message */
/** @typedef {(messages: Message[]) => ReturnType<typeof send>} Ask */

export const BASE_URL = process.env.DEEPSEEK_BASE_URL || 'https://api.deepseek.com/anthropic'

/** @param {string} name @param {string} description @param {Record<string, string>} types The first is required. */
function tool(name, description, types) {
  const properties = Object.fromEntries(Object.entries(types).map(([key, type]) => [key, { type }]))
  return { name, description, input_schema: { type: 'object', properties, required: Object.keys(types).slice(0, 1) } }
}

const TOOLS = [
  tool('bash', 'Runs a shell command.', { command: 'string' }),
  tool('read', 'Reads lines of a text file.', { file_path: 'string', offset: 'number', limit: 'number' }),
  tool('grep', 'Finds the lines of a file that match a regular expression.', { pattern: 'string', path: 'string' }),
]
/** The random start keeps an earlier run's cache out of this one. */
const SYSTEM = `Run ${randomUUID()}. When asked to run a command, call bash once, then answer in one short sentence.`

/** @param {string} model @param {Message[]} messages @returns {Promise<{ content: any[], cached: number, sent: number }>} */
export async function send(model, messages) {
  const url = `${BASE_URL.replace(/(\/v1)?\/*$/, '')}/v1/messages`
  const key = process.env.DEEPSEEK_API_KEY?.trim() ?? ''
  const thinking = { thinking: { type: 'enabled' }, output_config: { effort: 'high' } }
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'anthropic-version': '2023-06-01', 'x-api-key': key },
    body: JSON.stringify({ model, max_tokens: 8192, ...thinking, system: SYSTEM, tools: TOOLS, messages }),
    signal: AbortSignal.timeout(180_000),
  }).catch((error) => {
    throw new Error(`cannot reach ${url}: ${error.cause?.message ?? error.message}`)
  })
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${(await response.text()).slice(0, 300)}`)
  const { content, usage } = /** @type {any} */ (await response.json())
  const cached = usage.cache_read_input_tokens ?? 0
  return { content, cached, sent: usage.input_tokens + cached + (usage.cache_creation_input_tokens ?? 0) }
}

/** @param {string} text @returns {Message} */
export const prompt = (text) => ({ role: 'user', content: [{ type: 'text', text }] })

/** @param {any[]} content */
export const callsIn = (content) => content.filter((part) => part.type === 'tool_use')

/** @param {any[]} calls @param {(call: any) => string} resultOf @returns {Message} */
export const results = (calls, resultOf) => ({
  role: 'user',
  content: calls.map((call) => ({
    type: 'tool_result',
    tool_use_id: call.id,
    content: [{ type: 'text', text: resultOf(call) }],
  })),
})

/**
 * Only the provider can sign thinking, so a conversation has to be a real one. It ends on a tool result.
 * @param {Ask} ask @param {{ task: string, output: string }[]} turns Each task makes the model run one command.
 */
export async function converse(ask, turns) {
  /** @type {Message[]} */
  const messages = []
  const asked = []
  for (const { task, output } of turns) {
    if (messages.length > 0) messages.push(await closingReply(ask, messages))
    messages.push(prompt(task))
    const reply = await ask(messages)
    const calls = callsIn(reply.content)
    if (calls.length === 0) throw new Error('the model called no tool, so there is nothing to check. Try again.')
    messages.push({ role: 'assistant', content: reply.content })
    asked.push({ ...reply, resultAt: messages.length })
    messages.push(results(calls, () => output))
  }
  return { messages, asked }
}

/** @param {Ask} ask @param {Message[]} messages @returns {Promise<Message>} */
export async function closingReply(ask, messages) {
  return { role: 'assistant', content: (await ask(messages)).content.filter((part) => part.type !== 'tool_use') }
}
