// npm run live [-- --model NAME] [--pause SECONDS]
// Checks, with DEEPSEEK_API_KEY, that the API accepts each shape that the plugin sends and caches as it assumes.
// It makes 13 requests of a few thousand tokens each. No command is run, and nothing of yours is sent.
import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { main } from './lib/run.js'
import { digests, SHAPES } from './live/shapes.js'

/** @typedef {import('./live/shapes.js').Message} Message */

const BASE_URL = process.env.DEEPSEEK_BASE_URL || 'https://api.deepseek.com/anthropic'
const TURNS = 3
/** The cache works in whole units, so a hit may fall this short of the shared prefix. */
const CACHE_SLACK_TOKENS = 256
const TOOL = {
  name: 'bash',
  description: 'Runs a shell command.',
  input_schema: { type: 'object', properties: { command: { type: 'string' } }, required: ['command'] },
}
/** The random start keeps an earlier run's cache out of this one. */
const SYSTEM = `Run ${randomUUID()}. When asked to run a command, call bash once, then answer in one short sentence.`

/** @param {string} model @param {Message[]} messages */
async function send(model, messages) {
  const url = `${BASE_URL.replace(/(\/v1)?\/*$/, '')}/v1/messages`
  const key = process.env.DEEPSEEK_API_KEY?.trim() ?? ''
  const thinking = { thinking: { type: 'enabled' }, output_config: { effort: 'high' } }
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'anthropic-version': '2023-06-01', 'x-api-key': key },
    body: JSON.stringify({ model, max_tokens: 2048, ...thinking, system: SYSTEM, tools: [TOOL], messages }),
    signal: AbortSignal.timeout(180_000),
  }).catch((error) => {
    throw new Error(`cannot reach ${url}: ${error.cause?.message ?? error.message}`)
  })
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${(await response.text()).slice(0, 300)}`)
  const { content, usage } = /** @type {any} */ (await response.json())
  const cached = usage.cache_read_input_tokens ?? 0
  return { content, cached, sent: usage.input_tokens + cached + (usage.cache_creation_input_tokens ?? 0) }
}

/** @param {number} turn */
const logText = (turn) =>
  Array.from({ length: 60 }, (_, n) => `batch ${turn}.${n}: copied ${(n * 7919 * turn) % 1000} records`).join('\n')

/**
 * Only the provider can sign thinking, so the conversation has to be a real one. It ends on a tool result.
 * @param {(messages: Message[]) => ReturnType<typeof send>} ask
 */
async function converse(ask) {
  /** @type {Message[]} */
  const messages = []
  const asked = []
  for (let turn = 1; ; turn++) {
    const text = `Run \`cat ${turn}.log\`, and say which batch copied the most.`
    messages.push({ role: 'user', content: [{ type: 'text', text }] })
    const reply = await ask(messages)
    const calls = reply.content.filter((/** @type {any} */ part) => part.type === 'tool_use')
    if (calls.length === 0) throw new Error('the model called no tool, so there is nothing to check. Try again.')
    const content = [{ type: 'text', text: logText(turn) }]
    const results = calls.map((/** @type {any} */ { id }) => ({ type: 'tool_result', tool_use_id: id, content }))
    messages.push({ role: 'assistant', content: reply.content })
    asked.push({ ...reply, resultAt: messages.length })
    messages.push({ role: 'user', content: results })
    if (turn === TURNS) return { messages, asked }
    const answer = (await ask(messages)).content.filter((/** @type {any} */ part) => part.type !== 'tool_use')
    messages.push({ role: 'assistant', content: answer })
  }
}

/** @param {string} claim @param {() => Promise<string>} attempt Resolves to its evidence, or throws. */
async function check(claim, attempt) {
  try {
    console.log(`ok      ${claim} (${await attempt()})`)
  } catch (error) {
    console.log(`FAILED  ${claim} (${error instanceof Error ? error.message : error})`)
    process.exitCode = 1
  }
}

/** @param {{ cached: number, sent: number }} usage @param {number} shared */
function hitOf({ cached, sent }, shared) {
  const evidence = `${cached} of ${sent} tokens cached; at least ${shared} were sent before`
  if (cached < shared - CACHE_SLACK_TOKENS) throw new Error(evidence)
  return evidence
}

await main(async () => {
  const { values } = parseArgs({
    options: { model: { type: 'string', default: 'deepseek-flash' }, pause: { type: 'string', default: '5' } },
  })
  if (!process.env.DEEPSEEK_API_KEY?.trim()) throw new Error('Set DEEPSEEK_API_KEY. The check costs a few cents.')
  if (!(Number(values.pause) >= 0)) throw new Error('--pause takes a number of seconds')
  const ask = (/** @type {Message[]} */ messages) => send(values.model, messages)

  console.log(`Holding a short conversation with ${values.model} at ${BASE_URL}`)
  const { messages, asked } = await converse(ask)
  const [, middle, last] = asked
  // The provider needs a moment to fill its cache.
  await setTimeout(Number(values.pause) * 1000)

  await check('an extended request hits its prefix', async () => hitOf(await ask(messages), last.sent))
  await check('after a rewrite, the part before the first change still hits', async () => {
    const rewritten = [...messages.slice(0, middle.resultAt), ...digests(messages.slice(middle.resultAt))]
    return hitOf(await ask(rewritten), middle.sent)
  })
  for (const [name, change] of Object.entries(SHAPES)) {
    await check(`the API accepts ${name}`, async () => {
      const changed = change(messages)
      if (JSON.stringify(changed) === JSON.stringify(messages)) throw new Error('the model wrote nothing to change')
      return `${(await ask(changed)).sent} tokens sent`
    })
  }
})
