// What the archive holds, and what goes first when it is full.
import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'

/** Only these names are ours. Anything else in the folder is neither counted nor removed. */
export const FILE_NAME = /^[0-9a-f]{12}\.txt$/
export const DRAFT_SUFFIX = '.diet-draft'
export const INDEX_NAME = 'index.jsonl'

/** A draft this old was left by a process that died. */
const ABANDONED_MS = 3_600_000
/** Eviction frees this share of the cap beyond what is needed, so that it does not run at every write. */
const SLACK_SHARE = 0.1

/** @typedef {{ name: string, size: number, modified: number }} File */

/**
 * @template T
 * @param {T} fallback
 */
export function orIfAbsent(fallback) {
  return (/** @type {NodeJS.ErrnoException} */ error) => {
    if (error.code === 'ENOENT') return fallback
    throw error
  }
}

/**
 * Lists the originals, oldest first, and clears abandoned drafts.
 * @param {string} dir
 */
export async function survey(dir) {
  /** @type {File[]} */
  const files = []
  let total = 0
  for (const name of await readdir(dir).catch(orIfAbsent([]))) {
    const isOriginal = FILE_NAME.test(name)
    const isDraft = name.endsWith(DRAFT_SUFFIX)
    const found =
      (isOriginal || isDraft || name === INDEX_NAME) && (await stat(join(dir, name)).catch(orIfAbsent(false)))
    if (typeof found === 'boolean') continue
    if (isOriginal) files.push({ name, size: found.size, modified: found.mtimeMs })
    if (!isDraft) total += found.size
    else if (Date.now() - found.mtimeMs > ABANDONED_MS) await rm(join(dir, name), { force: true })
  }
  return { files: files.sort((a, b) => a.modified - b.modified), total }
}

/**
 * First goes text that a log still has, then the only copies, and last the notices that those leave.
 * @param {File[]} files
 * @param {import('./catalog.js').IndexEntry[]} entries
 * @param {{ inUse: Set<string>, evictedNotice: string, max: number, needed: number }} limits
 * @returns {{ name: string, leavesNotice: boolean }[] | undefined} Undefined when even all of them would not be enough.
 */
export function chooseVictims(files, entries, { inUse, evictedNotice, max, needed }) {
  const noticeBytes = Buffer.byteLength(evictedNotice)
  const inLog = new Set(entries.map(({ file }) => file))
  for (const { file, kind } of entries) if (kind === 'output') inLog.delete(file)
  const rank = (/** @type {File} */ { name, size }) => (inLog.has(name) ? 0 : size > noticeBytes ? 1 : 2)
  const victims = []
  let freed = 0
  for (const file of files.filter(({ name }) => !inUse.has(name)).sort((a, b) => rank(a) - rank(b))) {
    // An only copy goes for room that is needed now, and not for slack.
    if (freed >= needed + (rank(file) === 0 ? max * SLACK_SHARE : 0)) break
    const leavesNotice = rank(file) === 1
    victims.push({ name: file.name, leavesNotice })
    freed += file.size - (leavesNotice ? noticeBytes : 0)
  }
  return freed >= needed ? victims : undefined
}
