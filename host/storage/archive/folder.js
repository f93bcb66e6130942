// The archive's folder: which names in it are ours, and the lock that processes on one home share.
import { randomUUID } from 'node:crypto'
import { closeSync, openSync, rmSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { attempt } from '../../faults.js'

/** Only these names are ours. Anything else in the folder is neither counted nor removed. */
export const FILE_NAME = /^[0-9a-f]{12}\.txt$/
export const DRAFT_SUFFIX = '.diet-draft'

/** A lock is held for milliseconds, so one this old was left by a process that died. */
const STALE_LOCK_MS = 2000
/** Windows gives the second while the last holder's lock is being deleted. */
const TAKEN = ['EEXIST', 'EPERM']

/** @param {{ archiveDir: string }} settings @param {string} home The plugin's folder. */
export const archiveDirOf = ({ archiveDir }, home) =>
  resolve(archiveDir.replace(/^~/, homedir) || join(home, 'archive'))

/** @param {string} dir */
export const draftIn = (dir) => join(dir, randomUUID() + DRAFT_SUFFIX)

/** @template T @param {T} fallback */
export function orIfAbsent(fallback) {
  return (/** @type {NodeJS.ErrnoException} */ error) => {
    if (error.code === 'ENOENT') return fallback
    throw error
  }
}

/** @param {string} path */
export const statOf = (path) => attempt(() => statSync(path, { throwIfNoEntry: false })).value

/** @template T @param {string} dir @param {() => T} job Short and synchronous, as other processes wait for it. */
export async function locked(dir, job) {
  const lock = join(dir, 'index.diet-lock')
  for (const start = Date.now(); ; await setTimeout(1)) {
    try {
      closeSync(openSync(lock, 'wx', 0o600))
      break
    } catch (error) {
      const { code = '' } = /** @type {NodeJS.ErrnoException} */ (error)
      if (!TAKEN.includes(code) || Date.now() - start > 2 * STALE_LOCK_MS) throw error
      if (Math.abs(Date.now() - (statOf(lock)?.mtimeMs ?? Date.now())) > STALE_LOCK_MS) rmSync(lock, { force: true })
    }
  }
  try {
    return job()
  } finally {
    rmSync(lock, { force: true })
  }
}
