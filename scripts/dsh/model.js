// A scripted model on loopback. It records what it is sent, and reports usage as a provider with a prefix cache would.
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'
import { firstVoided, signatureAfter } from './binding.js'
import { asMessages, completionStream } from './completions.js'
import { blocksOf, eventStream, requestBlocks } from './wire.js'

/**
 * @typedef {import('./wire.js').Block} Block
 * @typedef {{ name: string, args: any, replies?: Step[] }} Call `replies` script the subagent that the call starts.
 * @typedef {{ think?: string, text?: string, calls?: Call[], status?: number, message?: string }} Reply
 * @typedef {Reply | string | ((request: Request) => Reply | string | Promise<Reply | string>)} Step
 * @typedef {{ steps: Step[], sessionId?: string, prompt?: string }} Script
 * @typedef {{ countTokens?: (text: string) => number, limit?: number, binding?: string[] }} ModelOptions
 */

const TITLE_PROMPT = 'Create a concise title'
const REFUSED = 'The request was refused.'
const COMPACTION_PROMPT = 'You are now acting as a compaction engine'

export class Request {
  usage = { sent: 0, cached: 0, output: 0 }
  status = 200

  /** @param {string} raw @param {import('node:http').IncomingHttpHeaders} headers */
  constructor(raw, headers, isCompletions = false) {
    this.raw = raw
    this.headers = headers
    this.body = JSON.parse(raw)
    this.blocks = requestBlocks(isCompletions ? asMessages(this.body) : this.body)
    this.sessionId = headers['x-deepseek-harness-session-id']?.toString()
    /** @type {'step' | 'title' | 'compaction'} */
    this.purpose = 'step'
    if (this.blocks[0].text.startsWith(TITLE_PROMPT)) this.purpose = 'title'
    if (this.blocks.at(-1)?.text.startsWith(COMPACTION_PROMPT)) this.purpose = 'compaction'
  }

  /** @param {Block['kind']} kind */
  texts(kind) {
    return this.blocks.filter((block) => block.kind === kind).map((block) => block.text)
  }

  get results() {
    return this.texts('result')
  }
}

export class Model {
  /** @type {Request[]} */
  requests = []
  /** @type {Record<Request['purpose'], Step>} The reply where no script has one. */
  defaults = { step: 'Done.', title: 'A scripted session', compaction: 'A summary of the work so far.' }
  /** @type {(request: Request) => number | undefined} The status with which a request is refused, if it is. */
  refuses = () => undefined
  /** False: it caches all the same, but its usage does not say so. */
  reportsCache = true
  url = ''
  /** @type {Script[]} */
  #scripts = []
  #prefixes = new Set()
  #serial = 0
  #server = createServer(async (incoming, response) => {
    const send = (/** @type {number} */ status, /** @type {any} */ body) => {
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
    }
    try {
      const raw = await readText(incoming)
      const isCompletions = incoming.url?.includes('/chat/completions')
      if (!isCompletions && !incoming.url?.includes('/v1/messages')) return send(404, failure('no such route'))
      const request = new Request(raw, incoming.headers, isCompletions)
      const answer = await this.#answer(request)
      if (request.status !== 200 || !request.body.stream) return send(request.status, answer)
      const events = isCompletions ? completionStream(answer) : eventStream(answer)
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events)
    } catch (error) {
      send(403, failure(`the mock model threw: ${error instanceof Error ? error.stack : error}`))
    }
  })

  /** @param {ModelOptions} [options] */
  constructor({
    countTokens = (text) => Math.ceil(text.length / 4),
    limit = Number.POSITIVE_INFINITY,
    binding = [],
  } = {}) {
    this.countTokens = countTokens
    this.limit = limit
    this.binding = binding
  }

  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening')
    this.url = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (this.#server.address()).port}`
    return this
  }

  expireCache() {
    this.#prefixes.clear()
  }

  close() {
    this.#server.close()
    this.#server.closeAllConnections()
  }

  /**
   * Queues replies for one session, for the first session that is sent `prompt`, or for the next that asks.
   * @param {Step[]} steps @param {{ sessionId?: string, prompt?: string }} [owner]
   */
  script(steps, owner) {
    const script = { steps: [...steps], ...owner }
    this.#scripts.push(script)
    return script
  }

  /** Ends a script, and returns how many of its replies were never asked for. @param {Script} script */
  drop(script) {
    this.#scripts = this.#scripts.filter((other) => other !== script)
    return script.steps.length
  }

  /** @param {Request} request */
  #scriptFor(request) {
    const fits = (/** @type {Script} */ { prompt = '' }) => request.texts('user').some((text) => text.includes(prompt))
    // Only DeepSeek's adapter names the session. On other routes its prompt has to.
    const script = request.sessionId
      ? (this.#scripts.find(({ sessionId, steps }) => sessionId === request.sessionId && steps.length > 0) ??
        this.#scripts.find((script) => !script.sessionId && script.steps.length > 0 && fits(script)))
      : this.#scripts.findLast(fits)
    if (script) script.sessionId = request.sessionId ??= script.sessionId
    return script
  }

  /** @param {Request} request */
  async #answer(request) {
    this.requests.push(request)
    const { usage, blocks, purpose } = request
    usage.sent = this.#count(blocks)
    const script = purpose === 'step' || !request.sessionId ? this.#scriptFor(request) : undefined
    if (usage.sent > this.limit) {
      request.status = 400
      return failure(`This model's maximum context length is ${this.limit} tokens. You sent ${usage.sent}.`)
    }
    const binds = this.binding.includes(request.body.model)
    const voided = binds ? firstVoided(request.body.messages) : -1
    request.status = voided >= 0 ? 400 : (this.refuses(request) ?? 200)
    if (request.status !== 200) return failure(voided >= 0 ? `messages.${voided}: invalid signature` : REFUSED)
    const step = (purpose === 'step' ? script?.steps.shift() : undefined) ?? this.defaults[purpose]
    const chosen = typeof step === 'function' ? await step(request) : step
    const reply = typeof chosen === 'string' ? { text: chosen } : chosen
    if (reply.status) {
      request.status = reply.status
      return failure(reply.message ?? REFUSED)
    }
    const content = this.#content(reply, binds ? signatureAfter(request.body.messages) : `signed_${++this.#serial}`)
    const replyBlocks = blocksOf({ role: 'assistant', content })
    usage.cached = this.#count(blocks.slice(0, this.#cache(request.body.model, [...blocks, ...replyBlocks])))
    usage.output = this.#count(replyBlocks)
    return {
      id: `message_${++this.#serial}`,
      type: 'message',
      role: 'assistant',
      model: request.body.model,
      content,
      stop_reason: reply.calls?.length ? 'tool_use' : 'end_turn',
      usage: {
        input_tokens: usage.sent - (this.reportsCache ? usage.cached : 0),
        cache_read_input_tokens: this.reportsCache ? usage.cached : undefined,
        output_tokens: usage.output,
      },
    }
  }

  /** @param {Reply} reply @param {string} signature */
  #content({ think, text, calls = [] }, signature) {
    for (const { args, replies } of calls) if (replies) this.script(replies, { prompt: args.prompt })
    return [
      ...(think === undefined ? [] : [{ type: 'thinking', thinking: think, signature }]),
      ...(text === undefined ? [] : [{ type: 'text', text }]),
      ...calls.map(({ name, args }) => ({ type: 'tool_use', id: `call_${++this.#serial}`, name, input: args })),
    ]
  }

  /** @param {Block[]} blocks */
  #count(blocks) {
    return blocks.reduce((sum, block) => sum + this.countTokens(block.text), 0)
  }

  /** Caches every prefix, and returns how many blocks were cached before. @param {string} model @param {Block[]} blocks */
  #cache(model, blocks) {
    const hash = createHash('sha1').update(model)
    const prefixes = blocks.map(({ kind, text }) => hash.update(`\0${kind}\0${text}`).copy().digest('base64'))
    const known = prefixes.findLastIndex((prefix) => this.#prefixes.has(prefix)) + 1
    for (const prefix of prefixes) this.#prefixes.add(prefix)
    return known
  }
}

/** @param {string} message */
function failure(message) {
  return { type: 'error', error: { message } }
}
