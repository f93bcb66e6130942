// Takes one result through the core's passes, a chunk at a time, so that the event loop keeps turning.
import { randomUUID } from 'node:crypto'
import { asLogged } from './spill-policy.js'
import { openText } from './streams.js'

/** @import { Begun, OnlyCopy, OutputCall } from '../../protocol.js' */
/** @import { Part, Text } from './streams.js' */
/**
 * @typedef {object} Task
 * @property {string} [callId]
 * @property {Omit<OutputCall, 'logged' | 'chars'>} call
 * @property {string} text The result as DSH rendered it.
 * @property {(body: string, begun: Begun) => Part[]} [parts] The whole of `body`, where DSH dropped some of it.
 * @property {Store} store
 * @property {AbortSignal} [signal]
 *
 * @typedef {(chunks: AsyncIterable<Uint8Array>, copy: OnlyCopy) => Promise<string>} Store Resolves to the path once all
 *   is stored. A chunk is good until the next is asked for.
 * @typedef {import('../../core/engine.js').Engine} Engine
 */

/** The first pass. @param {Engine} engine @param {string} id @param {Text} whole */
async function needsArchive(engine, id, whole) {
  for await (const { bytes, last } of whole.chunks()) {
    if (engine.exchange('feedOutput', { id, last }, bytes).value.needsArchive) return true
  }
  return false
}

/**
 * The second pass.
 * @param {Engine} engine @param {string} id @param {Text} whole @param {Store} store @param {Begun} begun
 */
async function archive(engine, id, whole, store, { copies }) {
  let isAltered = false
  async function* readable() {
    for await (const { bytes, last } of whole.chunks()) {
      const fed = engine.exchange('feedOutput', { id, last }, bytes)
      isAltered = fed.value.isAltered
      yield fed.bytes
    }
  }
  async function* exact() {
    for await (const { bytes } of whole.chunks()) yield bytes
  }
  const file = await store(readable(), copies[0])
  return { file, unwrapped: isAltered ? await store(exact(), copies[1]) : undefined }
}

/**
 * Resolves to nothing for a result that is left alone, and to `text: null` for one that could not be made smaller.
 * @param {Engine} engine A session's. @param {Task} task
 */
export async function trim(engine, { callId = '', call, text, parts = (body) => [body], store, signal }) {
  const [id, logged] = [randomUUID(), asLogged(text, call.stockChars)]
  const begun = engine.call('beginOutput', { id, callId, call: { ...call, logged, chars: text.length } })
  if (!begun) return undefined
  try {
    const body = text.slice(0, text.length - begun.status.length)
    const whole = await openText(parts(body, begun), signal)
    let files = null
    try {
      if (await needsArchive(engine, id, whole)) files = await archive(engine, id, whole, store, begun)
    } finally {
      await whole.close()
    }
    return engine.call('finishOutput', { id, time: Date.now(), files })
  } catch (error) {
    if (engine.isOpen()) engine.call('abandonOutput', id)
    throw error
  }
}
