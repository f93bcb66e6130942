// Makes the trimmed copy of a request. Its sweep is in the record, and its files are on disk, before it is returned.

/** @import { Session } from '../session.js' */
/** @import { Message, Request } from '../types.js' */

/**
 * What was last found of a session's files, so that an ordinary step costs one look at the folder.
 * @type {WeakMap<Session, { files: unknown, stamp: string | undefined }>}
 */
const checked = new WeakMap()
/** @type {WeakSet<Session>} */
const hasUnwritten = new WeakSet()

/**
 * @param {Session} session
 * @param {Request} request
 * @returns {Promise<{ messages: Message[] | undefined, estimate: any }>} No messages where nothing is trimmed.
 */
export async function trimRequest(session, request) {
  const sync = () => session.sync(request.messages, request)
  const plan = sync().call('plan')
  if (plan) adopt(session, plan)
  const estimate = await renderWithFiles(session, sync)
  if (session.settings.trace) {
    const { outlook } = session.history.call('report')
    const [sweep, items] = plan?.sweep ?? []
    session.trace(sweep ? 'sweep' : 'send', {
      reason: sweep,
      items,
      logged: estimate.logged,
      sent: estimate.sent,
      outlook,
    })
  }
  return { messages: session.history.trimmed(), estimate }
}

/**
 * A compaction request holds the start of the history, and takes the edits that the whole history has there.
 * @param {Session} session
 * @param {Request} request
 */
export async function trimCompaction(session, request) {
  await renderWithFiles(session, () => session.sync(undefined, request))
  const length = session.history.sharedLength(request.messages)
  const [fits, removed] = session.history.call('compaction', length)
  return { messages: session.history.trimmed(length)?.concat(request.messages.slice(length)), fits, removed }
}

/**
 * @param {Session} session
 * @param {{ record: import('../types.js').SessionRecord }} plan
 */
function adopt(session, { record }) {
  try {
    session.changeRecord({ ...record, overrides: session.record.overrides })
  } catch (error) {
    session.fault('recording a sweep', error)
  }
}

/**
 * An item whose file cannot be written stays in the request, and is tried again at the next one.
 * @param {Session} session
 * @param {() => import('../core/history.js').History} sync Called again after each wait, since a setting may have changed.
 */
async function renderWithFiles(session, sync) {
  const tried = new Set()
  /** @type {string[]} */
  const unwritten = []
  if (hasUnwritten.delete(session)) sync().call('setUnwritten', unwritten)
  for (;;) {
    const estimate = sync().render()
    const missing = missingFiles(session)
    if (missing.length === 0) return estimate
    const failed = missing.filter((name) => tried.has(name))
    for (const name of missing) {
      if (!tried.has(name)) await archiveOriginal(session, name)
      tried.add(name)
    }
    if (failed.length === 0) continue
    unwritten.push(...failed)
    hasUnwritten.add(session)
    sync().call('setUnwritten', unwritten)
  }
}

/** @param {Session} session */
function missingFiles(session) {
  const { files } = session.history
  if (files.size === 0) return []
  const { archive } = session.diet
  const stamp = archive.stamp()
  const last = checked.get(session)
  if (stamp !== undefined && last?.files === files && last.stamp === stamp) return []
  const missing = [...files].filter(([name, bytes]) => !archive.has(name, bytes)).map(([name]) => name)
  if (missing.length === 0) checked.set(session, { files, stamp })
  return missing
}

/**
 * @param {Session} session
 * @param {string} name
 */
async function archiveOriginal(session, name) {
  const original = session.history.call('original', name)
  if (!original) return
  const { text, ...entry } = original
  try {
    await session.diet.archive.put(text, { session: session.id, ...entry })
  } catch (error) {
    session.fault('archiving swept text', error)
  }
}
