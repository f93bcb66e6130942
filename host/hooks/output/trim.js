// Takes one result through the core's passes, a chunk at a time, so that the event loop keeps turning.
import { asLogged } from './spill-policy.js'
import { openText } from './streams.js'

/**
 * @typedef {object} Task
 * @property {import('../../protocol.js').Settings} settings
 * @property {Omit<import('../../protocol.js').OutputCall, 'logged' | 'chars'>} call
 * @property {string} text The result as DSH rendered it.
 * @property {(body: string, status: string) => import('./streams.js').Part[]} parts The whole of `body`.
 * @property {Store} store
 * @property {AbortSignal} [signal]
 *
 * @typedef {(chunks: AsyncIterable<Uint8Array>, copy: 0 | 1) => Promise<string>} Store Resolves to the path once all is
 *   stored. Copy 1 is the unwrapped twin. A chunk is good until the next is asked for.
 * @typedef {import('../../core/engine.js').Engine} Engine
 */

/**
 * @param {Engine} engine
 * @param {import('./streams.js').Text} whole
 */
async function fits(engine, whole) {
  for await (const chunk of whole.chunks()) {
    if (!engine.exchange('fitOutput', { last: false }, chunk).value) return false
  }
  return engine.call('fitOutput', { last: true })
}

/**
 * @param {Engine} engine
 * @param {import('./streams.js').Text} whole
 * @param {Store} store
 */
async function cut(engine, whole, store) {
  let wrapped = false
  async function* archived() {
    for await (const chunk of whole.chunks()) yield engine.exchange('cutOutput', { last: false }, chunk).bytes
    const { value, bytes } = engine.exchange('cutOutput', { last: true })
    wrapped = value.wrapped
    yield bytes
  }
  const file = await store(archived(), 0)
  return { file, unwrapped: wrapped ? await store(whole.chunks(), 1) : undefined }
}

/**
 * Resolves to nothing for a result that is left alone, and to `text: null` for one that could not be made smaller.
 * @param {import('../../core/index.js').Core} core
 * @param {Task} task
 */
export async function trim(core, { settings, call, text, parts, store, signal }) {
  const engine = core.open()
  let whole
  try {
    const begun = engine.call('beginOutput', {
      settings,
      call: { ...call, logged: asLogged(text, call.stockChars), chars: text.length },
    })
    if (!begun) return undefined
    const body = text.slice(0, text.length - begun.status.length)
    whole = await openText(begun.mayCut ? parts(body, begun.status) : [body], signal)
    const files = (await fits(engine, whole)) ? null : await cut(engine, whole, store)
    return engine.call('finishOutput', files)
  } finally {
    await whole?.close()
    engine.close()
  }
}
