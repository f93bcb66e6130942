// Windows refuses to rename over a file that anyone has open, such as a virus scanner or the model's own `read`.
import { renameSync } from 'node:fs'
import { codeOf } from '../faults.js'

const PAUSES_MS = process.platform === 'win32' ? [10, 20, 40, 80, 160] : []
const IN_USE = ['EPERM', 'EACCES', 'EBUSY']

/** @param {string} draft @param {string} path */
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
