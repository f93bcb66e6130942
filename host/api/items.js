// A session's trimmed items, for the Diet tab. A request names an item and never a file.
import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { Refusal, say } from '../faults.js'
import { firstMatch } from '../storage/archive/search.js'

/** @import { Session } from '../session.js' */

/** The most of one file that the tab is handed. */
const MAX_DETAIL_BYTES = 1 << 20
/** About a screen of text. */
const BYTES_BEFORE_HIT = 4096

/**
 * The core searches what the conversation has, and the host what only the archive has.
 * @param {Session} session @param {string} query
 */
export async function matchingItems(session, query) {
  const places = await placesInLog(session)
  const { items } = session.sync().call('items', '')
  const found = new Set((query ? session.call('items', query).items : items).map(({ id }) => id))
  const matching = []
  for (const item of items) {
    const file = item.archivedIn && session.plugin.archive.locate(item.archivedIn)
    if (!found.has(item.id) && !(file && (await firstMatch(file, query)))) continue
    matching.push({ ...item, ...places.get(item.id.replace(/^\w+:\d+:/, '')), isPurged: file === undefined })
  }
  return matching
}

/** DSH's own turn and step of each message. The core's count starts again at a compaction. @param {Session} session */
async function placesInLog({ plugin, id }) {
  const events = (await plugin.ctx.get('sessionQuery')?.readSession(id))?.events ?? []
  const places = new Map()
  let place = {}
  for (const { type, data } of events) {
    if (type === 'turn/start' || type === 'step/start') place = { turn: data.turn, step: data.step ?? 1 }
    const messageId = (data.message ?? data).id
    if (!places.has(messageId)) places.set(messageId, place)
  }
  return places
}

/**
 * @param {Session} session
 * @param {string} id
 * @param {string} query Of a long file, the part that holds it is shown.
 */
export async function itemDetail(session, id, query) {
  const detail = session.sync().call('item', { id })
  if (!detail) throw new Refusal(say('noSuchItem'), 404)
  const file = detail.file && session.plugin.archive.locate(detail.file)
  if (!file) return { ...detail, file: null }
  if (!detail.clipped) return detail
  const hit = query ? await firstMatch(file, query) : undefined
  const start = hit && hit.offset > MAX_DETAIL_BYTES / 2 ? hit.offset - BYTES_BEFORE_HIT : 0
  const bytes = await buffer(createReadStream(file, { start, end: start + MAX_DETAIL_BYTES - 1 }))
  const lineStart = start && bytes.indexOf('\n') + 1
  const firstLine =
    start && hit ? hit.line + 1 - `${bytes.subarray(lineStart, BYTES_BEFORE_HIT)}`.split('\n').length : 1
  const archived = {
    text: `${bytes.subarray(lineStart)}`,
    firstLine,
    isWhole: !start && bytes.length < MAX_DETAIL_BYTES,
  }
  return { ...session.sync().call('item', { id, archived }), file }
}
