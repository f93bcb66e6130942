// Times the whole llm/stream listener on a long conversation, with its record and archive on a real disk.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { loadCore } from '../host/core/index.js'
import { registerRequests } from '../host/hooks/request.js'
import { Plugin } from '../host/plugin.js'
import { Sessions } from '../host/sessions.js'
import { trimLikeContextSaver } from './history-baseline.js'
import { conversation } from './history-sample.js'

/** @import { Message } from '../host/dsh.js' */

const MESSAGES = 2200
const STEPS = 200
const RESTARTS = 5
const SESSIONS = 20
const SHORT_SESSION_STEPS = 500
/** About the 678,000 tokens at which DSH compacts on its defaults. */
const COMPACTS_AT_MESSAGES = 1500
const THIS_FILE = fileURLToPath(import.meta.url)
const ROUTE = { provider: 'deepseek-official', model: 'deepseek-flash' }

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1]

/** @param {() => unknown} work */
async function time(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** @param {readonly Message[]} messages */
const requestOf = (messages) => Object.freeze({ ...ROUTE, sessionId: 'bench', messages: Object.freeze(messages) })

/**
 * The plugin on default settings, with a model that answers at once.
 * @param {import('../host/core/index.js').Core} core
 * @param {string} home
 */
function startPlugin(core, home) {
  /** @type {Record<string, Function>} */
  const listeners = {}
  /** @type {readonly Message[]} */
  let log = []
  const session = { header: { id: 'bench' }, deriveMessages: () => log }
  /** @type {Record<string, unknown>} */
  const services = { dshHomePath: () => home, sessions: { get: () => session } }
  async function* reply() {
    yield { type: 'text-delta', text: 'Done.' }
    yield { type: 'usage', usage: { inputTokens: 500, cacheReadTokens: 300_000 } }
    yield { type: 'finish', reason: { kind: 'stop' } }
  }
  const ctx = {
    get: (/** @type {string} */ name) => services[name],
    on: (/** @type {string} */ event, /** @type {Function} */ listener) =>
      Object.assign(listeners, { [event]: listener }),
    effect() {},
    llm: { stream: (/** @type {object} */ copy) => listeners['llm/stream'](copy, reply) },
    logger: console,
  }
  const settings = {}
  const sessions = new Sessions(new Plugin(/** @type {never} */ (ctx), core, { get: () => settings }))
  registerRequests(sessions, { isAgentLoopRequest: () => true, markAgentLoopRequest() {} })
  sessions.plugin.rewritesRequests = true
  return {
    /** @param {{ messages: readonly Message[] }} request */
    async send(request) {
      log = request.messages
      for await (const _ of listeners['llm/stream'](request, reply));
    },
    /** A session that the plugin has not seen has saved nothing to risk on a sweep of its own. */
    queueSweep: () => sessions.of(session).apply({ kind: 'queue' }),
    dispose() {
      const { savedByRule, warnings } = sessions.of(session).report()
      if (warnings.length > 0 || savedByRule.results <= 0)
        throw new Error(`the plugin did not do its work: ${JSON.stringify(warnings)}`)
      listeners['session/disposed'](session)
    },
  }
}

/**
 * @param {import('../host/core/index.js').Core} core
 * @param {string} home
 */
async function timeSteps(core, home) {
  const all = conversation(MESSAGES + STEPS * 3)
  const ends = [...all.keys()].filter((at) => at >= MESSAGES && all[at].role === 'assistant').slice(0, STEPS)
  const plugin = startPlugin(core, home)
  await plugin.send(requestOf(all.slice(0, ends[0])))
  const [ours, theirs] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])]
  for (const end of ends.slice(1)) {
    const request = requestOf(all.slice(0, end))
    ours.push(await time(() => plugin.send(request)))
    theirs.push(await time(() => trimLikeContextSaver(request)))
  }
  plugin.dispose()
  return [median(ours), median(theirs)]
}

/**
 * @param {keyof typeof PARTS} part
 * @param {string} home
 * @param {number} length
 */
function inNewProcess(part, home, length) {
  return JSON.parse(
    execFileSync(process.execPath, ['--expose-gc', THIS_FILE, part, home, `${length}`], { encoding: 'utf8' }),
  )
}

/**
 * @param {string} home
 * @param {number} length
 */
async function timeFirstRequest(home, length) {
  const isFirstProcess = !existsSync(home)
  const plugin = startPlugin(loadCore(), home)
  const request = requestOf(conversation(length))
  if (isFirstProcess) await plugin.send(request).then(plugin.queueSweep)
  globalThis.gc?.()
  const times = [await time(() => plugin.send(request)), await time(() => JSON.stringify(request))]
  plugin.dispose()
  return times
}

/**
 * The first process sweeps and archives. The timed ones find that on disk, as after a restart.
 * @param {string} home
 * @param {number} length
 */
function timeRestarts(home, length) {
  const [, ...runs] = Array.from({ length: 1 + RESTARTS }, () => inNewProcess('timeFirstRequest', home, length))
  return [0, 1].map((column) => median(runs.map((times) => times[column])))
}

export async function measureHistory() {
  const core = loadCore()
  const folder = mkdtempSync(join(tmpdir(), 'dsh-diet-history-'))
  try {
    const [step, stepJs] = await timeSteps(core, join(folder, 'steps'))
    const [cold, stringify] = timeRestarts(join(folder, 'cold'), MESSAGES)
    const [coldLarge] = timeRestarts(join(folder, 'large'), MESSAGES * 10)
    const [shortSession, longSession] = [1, 10].map((factor) =>
      inNewProcess('timeSession', join(folder, `session-${factor}`), SHORT_SESSION_STEPS * factor),
    )
    return {
      step_vs_js: step / stepJs,
      cold_vs_stringify: cold / stringify,
      cold_growth_10x: coldLarge / cold,
      session_growth_10x: longSession / shortSession,
      ...inNewProcess('measureMemory', join(folder, 'cold'), MESSAGES),
      step_ms: step,
      step_js_ms: stepJs,
      cold_ms: cold,
      stringify_ms: stringify,
      cold_10x_ms: coldLarge,
      session_ms: shortSession,
      session_10x_ms: longSession,
    }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/**
 * What one more conversation adds to the process while it is live, and once it is disposed. The first ones only fill
 * the room that the allocators had free, so they are not counted.
 * @param {string} home
 * @param {number} length
 */
async function measureMemory(home, length) {
  const core = loadCore()
  const request = requestOf(conversation(length))
  const texts = request.messages.flatMap(({ content }) => content.map((block) => block.text ?? block.arguments ?? ''))
  const textBytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0)
  /** @type {ReturnType<typeof startPlugin>[]} */
  const plugins = []

  async function residentAfterMore(/** @type {boolean} */ dispose) {
    for (let count = 0; count < SESSIONS; count++) {
      const plugin = startPlugin(core, home)
      plugins.push(plugin)
      await plugin.send(request)
      if (dispose) plugin.dispose()
      globalThis.gc?.()
    }
    await sleep(100)
    globalThis.gc?.()
    return process.memoryUsage.rss()
  }

  async function growth(/** @type {boolean} */ dispose) {
    const before = await residentAfterMore(dispose)
    return ((await residentAfterMore(dispose)) - before) / SESSIONS / textBytes
  }

  return { disposed_memory_ratio: await growth(true), live_memory_ratio: await growth(false) }
}

/**
 * The CPU time of a whole session, with its sweeps, its archive and its compactions.
 * @param {string} home
 * @param {number} steps
 */
async function timeSession(home, steps) {
  const all = conversation(steps * 2.2)
  const ends = [...all.keys()].filter((at) => all[at].role === 'assistant').slice(0, steps)
  const plugin = startPlugin(loadCore(), home)
  let [microseconds, start] = [0, 0]
  /** @type {Message[]} */
  let summary = []
  for (const end of ends) {
    if (end - start > COMPACTS_AT_MESSAGES) {
      start = ends.find((at) => at > end - COMPACTS_AT_MESSAGES / 5) ?? end
      const content = [{ type: 'text', text: 'The story so far.' }]
      summary = [{ id: `summary-${end}`, role: 'user', source: { kind: 'compact-checkpoint' }, content }]
    }
    const request = requestOf([...summary, ...all.slice(start, end)])
    const before = process.cpuUsage()
    await plugin.send(request)
    const { user, system } = process.cpuUsage(before)
    microseconds += user + system
  }
  plugin.dispose()
  return microseconds / 1000
}

const PARTS = { timeSession, timeFirstRequest, measureMemory }

if (process.argv[1] === THIS_FILE) {
  const [part, home, length] = process.argv.slice(2)
  const figures = part ? PARTS[/** @type {keyof typeof PARTS} */ (part)](home, Number(length)) : measureHistory()
  console.log(JSON.stringify(await figures))
}
