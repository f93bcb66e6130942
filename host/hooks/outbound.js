// Makes the trimmed copy of a request. Its sweep is in the record, and its files are on disk, before it is returned.
import { codeOf } from '../faults.js'

/** @import { Session } from '../session.js' */

/** @typedef {{ stamp?: string, removals: number, names: Set<string>, allOf?: Map<string, number> }} Found */

/** What was last found of a session's files, so that an ordinary step costs one look at the folder. @type {WeakMap<Session, Found>} */
const lastFound = new WeakMap()
/** The files for which the archive had no room, with their sizes. @type {WeakMap<Session, Map<string, number>>} */
const crowdedOut = new WeakMap()

/**
 * An item whose file cannot be written stays in the request, and is tried again at the next one.
 * @param {Session} session @param {import('../dsh.js').Request} request
 * @param {import('../protocol.js').Purpose} purpose
 * @returns No messages where nothing is trimmed.
 */
export async function trimRequest(session, request, purpose) {
  // A compaction request holds the start of the history, and takes the edits that the whole history has there.
  // Called again after each wait, since another request or a new setting may have come between.
  const sync = () => session.sync(purpose === 'step' ? request.messages : undefined, request)
  /** @type {Set<string>} */
  const tried = new Set()
  const time = Date.now()
  const [unwritten, found] = [stillCrowdedOut(session), stillFound(session)]
  for (let mayPlan = true; ; mayPlan = false) {
    const length = sync().mirror.sharedLength(request.messages)
    const attempt = session.prepare({ purpose, length, mayPlan, unwritten, time })
    const missing = missingFiles(session, found)
    if (missing.length === 0) {
      const messages = session.mirror.trimmed(length)
      messages?.push(...request.messages.slice(length))
      return { attempt, messages }
    }
    for (const name of missing) {
      request.signal?.throwIfAborted()
      if (tried.has(name)) unwritten.push(name)
      else await archiveOriginal(sync(), name, request.signal)
      tried.add(name)
    }
  }
}

/** Trying these again would cost every step two renderings of the whole history. @param {Session} session */
function stillCrowdedOut(session) {
  const files = crowdedOut.get(session) ?? new Map()
  const room = files.size > 0 ? session.plugin.archive.room() : 0
  for (const [name, bytes] of files) if (bytes <= room) files.delete(name)
  crowdedOut.set(session, files)
  return [...files.keys()]
}

/** Sizes cost more to ask for, and are compared again only if a file may have gone. @param {Session} session */
function stillFound(session) {
  const { archive } = session.plugin
  const [stamp, last] = [archive.stamp(), lastFound.get(session)]
  if (stamp !== undefined && last?.stamp === stamp) return last
  const holds = last && archive.holdsAll([...last.names], last.removals)
  const found = holds ? { ...last, stamp } : { stamp, removals: archive.catalog.removals, names: new Set() }
  lastFound.set(session, found)
  return found
}

/** @param {Session} session @param {Found} found */
function missingFiles({ mirror: { files }, plugin: { archive } }, found) {
  if (found.allOf === files) return []
  const missing = []
  for (const [name, bytes] of files) {
    if (found.names.has(name) || archive.has(name, bytes)) found.names.add(name)
    else missing.push(name)
  }
  if (missing.length === 0) found.allOf = files
  return missing
}

/** @param {Session} session @param {string} name @param {AbortSignal} [signal] */
async function archiveOriginal(session, name, signal) {
  const original = session.call('original', name)
  if (!original) return
  const { text, ...entry } = original
  await session.plugin.archive.put(text, { session: session.id, ...entry }, signal).catch((error) => {
    signal?.throwIfAborted()
    if (codeOf(error) === 'EFULL') crowdedOut.get(session)?.set(name, Buffer.byteLength(text))
    session.notices.fault('archiving swept text', error)
  })
}
