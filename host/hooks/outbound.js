// Makes the trimmed copy of a request. Its sweep is in the record, and its files are on disk, before it is returned.
import { join } from 'node:path'
import { statOf } from '../storage/files.js'

/** @import { Session } from '../session.js' */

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
  /** @type {string[]} */
  const unwritten = []
  const time = Date.now()
  // The archive takes nothing from a session that is at work, so once a turn is enough.
  if (request.messages.at(-1)?.role !== 'tool') lookForFiles(session)
  for (let mayPlan = true; ; mayPlan = false) {
    const length = sync().mirror.sharedLength(request.messages)
    const attempt = session.prepare({ purpose, length, mayPlan, unwritten, time, place: session.place })
    const { mirror } = session
    if (mirror.unchecked.size === 0) {
      const messages = mirror.trimmed(length)
      messages?.push(...request.messages.slice(length))
      return { attempt, messages }
    }
    const claimed = session.plugin.archive.claimedBy(session.id)
    for (const file of [...mirror.unchecked]) {
      request.signal?.throwIfAborted()
      if (!(await archiveOriginal(sync(), file, claimed.has(file)))) unwritten.push(file)
      mirror.unchecked.delete(file)
    }
  }
}

/** @param {Session} session */
function lookForFiles({ mirror, plugin: { archive } }) {
  for (const [file, bytes] of mirror.files)
    if (statOf(join(archive.dir, file))?.size !== bytes) mirror.unchecked.add(file)
}

/** Whether the archive now holds it. @param {Session} session @param {string} file @param {boolean} isClaimed */
async function archiveOriginal(session, file, isClaimed) {
  const original = session.call('original', file)
  if (!original) return false
  const { text, ...claim } = original
  try {
    await session.plugin.archive.keep(text, { session: session.id, file, ...claim }, isClaimed)
    return true
  } catch (error) {
    session.warnings.fault('archiveText', error)
    return false
  }
}
