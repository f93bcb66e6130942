// A JSON file of a session's. One that cannot be read is left exactly as it is.
import { randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { messageOf } from '../faults.js'
import { replaceSync } from './replace.js'

export class StoredFile {
  /**
   * Why the file could not be read.
   * @type {string | undefined}
   */
  damage

  /**
   * @param {string} home The plugin's folder.
   * @param {string} sessionId
   * @param {'record' | 'ledger'} part
   */
  constructor(home, sessionId, part) {
    // Counters are written at every step, and are not worth waiting for the disk.
    this.flush = part === 'record'
    const name = sessionId.replace(/[^\w-]/g, (character) => `%${character.charCodeAt(0).toString(16)}%`)
    this.path = join(home, 'sessions', `${name}.${part}.json`)
  }

  /**
   * Returns undefined when the file is absent or damaged.
   * @template T
   * @param {(stored: unknown) => T} accept Throws on a value that is not understood.
   */
  read(accept) {
    try {
      return accept(JSON.parse(new TextDecoder().decode(readFileSync(this.path))) ?? {})
    } catch (error) {
      const code = /** @type {NodeJS.ErrnoException} */ (error).code
      if (code !== 'ENOENT' && code !== 'ENOTDIR') {
        this.damage = `${this.path} cannot be read, and is kept as it is: ${messageOf(error)}`
      }
    }
  }

  /** @param {unknown} value */
  write(value) {
    if (this.damage) throw new Error(this.damage)
    const draft = `${this.path}.${randomUUID()}.draft`
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    try {
      writeFileSync(draft, JSON.stringify(value), { mode: 0o600, flush: this.flush })
      replaceSync(draft, this.path)
    } finally {
      rmSync(draft, { force: true })
    }
  }
}
