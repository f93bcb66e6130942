// An MCP server over stdio with one tool, which answers with the text of a file.
import { readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'

const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'ci', version: '1' },
  }),
  'tools/list': () => ({ tools: [{ name: 'log', description: 'A log.', inputSchema: { type: 'object' } }] }),
  'tools/call': ({ arguments: { path, isError } }) => ({
    content: [{ type: 'text', text: readFileSync(path, 'utf8') }],
    isError,
  }),
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const answer = answers[method] ? { result: answers[method](params) } : { error: { code: -32601, message: method } }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
}
