// A session's trimmed items, for the Diet tab. A request names an item and never a file.
import { createReadStream } from 'node:fs'
import { basename } from 'node:path'
import { text as readText } from 'node:stream/consumers'
import { Refusal } from '../faults.js'
import { FILE_NAME, orIfAbsent } from '../storage/archive/folder.js'
import { firstMatch } from '../storage/archive/search.js'

/** @import { Item, ItemDetail } from '../protocol.js' */
/** @import { Session } from '../session.js' */

const MAX_SHOWN_BYTES = 1 << 20

/**
 * @param {Session} session
 * @param {string} query
 * @returns {Item[]}
 */
const itemsOf = (session, query) => session.sync().call('items', query).items

/**
 * The core searches what the log has, and only the archive has the whole of an output that was cut.
 * @param {Session} session
 * @param {string} query
 */
export async function matchingItems(session, query) {
  const all = itemsOf(session, '')
  if (!query) return all
  const found = new Set(itemsOf(session, query).map(({ id }) => id))
  for (const { id } of all.filter(({ id, rule }) => rule === 'output' && !found.has(id))) {
    const file = archiveFile(session, session.sync().call('item', id)?.file)
    if (file && (await firstMatch(file, query))) found.add(id)
  }
  return all.filter(({ id }) => found.has(id))
}

/**
 * @param {Session} session
 * @param {string} id
 * @returns {Promise<ItemDetail>}
 */
export async function itemDetail(session, id) {
  const detail = session.sync().call('item', id)
  if (!detail) throw new Refusal('this session has no such item', 404)
  if (!detail.clipped) return detail
  const file = archiveFile(session, detail.file)
  const original = file && (await readText(createReadStream(file, { end: MAX_SHOWN_BYTES - 1 })).catch(orIfAbsent('')))
  if (!original) throw new Refusal(`the original is not in the archive: ${detail.file}`, 404)
  return { ...detail, original, clipped: Buffer.byteLength(original) >= MAX_SHOWN_BYTES }
}

/**
 * @param {Session} session
 * @param {string | null} [path] As the ledger has it.
 */
function archiveFile(session, path) {
  return path && FILE_NAME.test(basename(path)) ? session.plugin.archive.prefix + basename(path) : undefined
}
