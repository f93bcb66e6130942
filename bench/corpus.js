// Reads recorded conversations: a line that names the source, then `{user}` or `{think?, text?, calls?}` on each line.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'

/** @import { Message } from '../host/dsh.js' */

const ROUTE = { provider: 'deepseek-official', model: 'deepseek-flash' }
/** About what DSH's system prompt and tools take. */
const HEADER_TOKENS = 5000
const FRAMING_TOKENS = 4
const STEP_MS = 10_000

/** @param {string} folder */
export function conversationFiles(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith('.jsonl'))
  return names.sort().map((name) => ({ name: basename(name, '.jsonl'), path: join(folder, name) }))
}

/**
 * @param {string} path
 * @returns {Message[]}
 */
export function readConversation(path) {
  const lines = new TextDecoder()
    .decode(readFileSync(path))
    .split('\n')
    .filter((line) => line.trim())
  return toMessages(lines.slice(1).map((line) => JSON.parse(line)))
}

/**
 * The rows as DSH would have logged them.
 * @param {any[]} rows
 * @returns {Message[]}
 */
export function toMessages(rows) {
  return rows.flatMap(
    /** @returns {Message[]} */ (row, index) => {
      const id = `m${index}`
      if ('user' in row)
        return [{ id, role: 'user', source: { kind: 'user' }, content: [{ type: 'text', text: row.user }] }]
      /** @type {any[]} */
      const calls = row.calls ?? []
      const content = [
        ...(row.think === undefined ? [] : [{ type: 'reasoning', text: row.think }]),
        ...(row.text === undefined ? [] : [{ type: 'text', text: row.text }]),
        ...calls.map(({ name, args }, n) => ({
          type: 'tool-call',
          id: `${id}-${n}`,
          name,
          arguments: JSON.stringify(args),
        })),
      ]
      const results = calls.map(({ result, failed = false }, n) => ({
        id: `${id}-${n}`,
        role: 'tool',
        toolCallId: `${id}-${n}`,
        isError: failed,
        content: [{ type: 'text', text: failed ? `Error: ${result}` : result }],
      }))
      return [
        {
          id,
          role: 'assistant',
          source: { kind: 'model', ...ROUTE },
          content,
        },
        ...results,
      ]
    },
  )
}

/**
 * The lines of the log that stock DSH would have stored, with the usage of a provider whose cache never fails.
 * @param {string} id @param {Message[]} messages @param {(text: string) => number} countTokens
 */
export function toLog(id, messages, countTokens) {
  let [tokens, cached] = [HEADER_TOKENS, 0]
  const events = messages.map((message) => {
    const texts = message.content.map((block) => block.text ?? block.arguments ?? '')
    const size = texts.reduce((sum, text) => sum + FRAMING_TOKENS + countTokens(text), 0)
    const usage = { inputTokens: tokens - cached, cacheReadTokens: cached, outputTokens: size }
    tokens += size
    if (message.role === 'user') return { type: 'user/message', data: message, surfaceOp: 'append' }
    if (message.role === 'tool') return { type: 'tool/result', data: { message }, surfaceOp: 'append' }
    cached = tokens
    return { type: 'assistant/message', data: { message, usage }, surfaceOp: 'append' }
  })
  const start = [
    { type: 'request/header', data: { header: { config: { ...ROUTE, maxTokens: 256_000 } } } },
    { type: 'request/context', data: { contextWindow: 1e6 } },
  ]
  // A Saturday, which has no peak hours.
  const time = (/** @type {number} */ seq) => Date.UTC(2026, 0, 3) + seq * STEP_MS
  const lines = [{ version: 4, id }, ...[...start, ...events].map((event, seq) => ({ ...event, seq, time: time(seq) }))]
  return lines.map((line) => `${JSON.stringify(line)}\n`)
}
