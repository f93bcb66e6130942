// index.jsonl. A change is an appended line, and the core learns of changes only by being handed the lines.
import { appendFileSync, closeSync, openSync, readSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { replaceSync } from '../replace.js'
import { draftIn, locked, statOf } from './folder.js'

/** @import { Engine } from '../../core/engine.js' */

/** This much is read between two turns of the event loop. */
const CHUNK_BYTES = 1 << 18
/** Enough for a whole line, with its time and its file. */
const MARK_BYTES = 1000

export class Catalog {
  #offset = 0
  /** The last bytes read. Once they are no longer where they were, the index has been rewritten. */
  #mark = Buffer.alloc(0)
  /** What counts against the cap, by the lines read so far. */
  bytes = 0
  /** Grows whenever the lines read may tell of a file that was removed, or overwritten with a notice. */
  removals = 0

  /** @param {string} dir @param {import('../../core/index.js').Core} core */
  constructor(dir, core) {
    this.dir = dir
    this.path = join(dir, 'index.jsonl')
    this.core = core
    /** Another engine whenever the index is read from its start. */
    this.engine = core.open()
  }

  /** Reads a chunk, and tells whether that was the last. */
  readMore() {
    const read = readAt(this.path, this.#offset - this.#mark.length, this.#mark.length + CHUNK_BYTES)
    if (!this.engine.isOpen() || !this.#mark.equals(read.subarray(0, this.#mark.length))) return this.#startOver()
    const fresh = read.subarray(this.#mark.length)
    if (fresh.length > 0) this.bytes = this.engine.exchange('readIndex', null, fresh).value
    if (fresh.length > 0 && read.includes('"reset"')) this.removals++
    this.#mark = read.subarray(-MARK_BYTES)
    this.#offset += fresh.length
    return fresh.length < CHUNK_BYTES
  }

  #startOver() {
    this.engine.close()
    this.engine = this.core.open()
    this.#mark = Buffer.alloc(0)
    this.#offset = this.bytes = 0
    this.removals++
    return false
  }

  async load() {
    while (!this.readMore()) await setImmediate()
    return this.engine
  }

  /**
   * Runs a job that has seen every line, while no other process can add one.
   * @template T @param {(engine: Engine) => T} job
   */
  async change(job) {
    for (;;) {
      await this.load()
      const done = await locked(this.dir, () => this.readMore() && { result: job(this.engine) })
      if (done) return done.result
    }
  }

  /** Only with the lock held. @param {import('../../protocol.js').IndexLine[]} lines */
  append(lines) {
    // A crash or a full disk can leave half a line, which must not swallow the next.
    const last = readAt(this.path, (statOf(this.path)?.size ?? 0) - 1, 1).toString() || '\n'
    const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('')
    if (text) appendFileSync(this.path, (last === '\n' ? '' : '\n') + text, { mode: 0o600 })
  }

  /** Drops the void lines. The lock is held only to take over what was appended meanwhile. */
  async rewrite() {
    const [draft, engine, start] = [draftIn(this.dir), await this.load(), this.#offset]
    try {
      await writeFile(draft, engine.exchange('compactIndex', null).bytes, { mode: 0o600, flush: true })
      await this.change((now) => {
        if (now !== engine) return
        appendFileSync(draft, readAt(this.path, start, this.#offset - start))
        replaceSync(draft, this.path)
        this.#startOver()
      })
    } finally {
      await rm(draft, { force: true })
    }
  }
}

/** @param {string} path @param {number} start @param {number} most */
function readAt(path, start, most) {
  const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(most, (statOf(path)?.size ?? 0) - start)))
  if (start < 0 || bytes.length === 0) return Buffer.alloc(0)
  const file = openSync(path, 'r')
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start))
  } finally {
    closeSync(file)
  }
}
