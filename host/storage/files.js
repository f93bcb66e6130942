// What every stored file needs.
import { renameSync, statSync } from 'node:fs'
import { attempt, codeOf } from '../faults.js'

const PAUSES_MS = process.platform === 'win32' ? [10, 20, 40, 80, 160] : []
const IN_USE = ['EPERM', 'EACCES', 'EBUSY']

/** @template T @param {T} fallback */
export function orIfAbsent(fallback) {
  return (/** @type {unknown} */ error) => {
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) return fallback
    throw error
  }
}

/** @param {string} path */
export const statOf = (path) => attempt(() => statSync(path, { throwIfNoEntry: false })).value

/**
 * Windows refuses to rename over a file that anyone has open, such as a virus scanner or the model's own `read`.
 * @param {string} draft @param {string} path
 */
export function replaceSync(draft, path) {
  for (const pause of PAUSES_MS) {
    try {
      return renameSync(draft, path)
    } catch (error) {
      if (!IN_USE.includes(codeOf(error) ?? '')) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    }
  }
  renameSync(draft, path)
}
