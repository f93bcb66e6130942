// Reads recorded conversations: a line that names the source, then `{user}` or `{think?, text?, calls?}` on each line.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'

/** @import { Message } from '../host/dsh.js' */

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
          source: { kind: 'model', provider: 'deepseek-official', model: 'deepseek-flash' },
          content,
        },
        ...results,
      ]
    },
  )
}
