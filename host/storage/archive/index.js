// The archive: originals as plain text, named by their hash, owner-only, written atomically and capped in size.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync } from 'node:fs'
import { mkdir, open, rm, stat, writeFile } from 'node:fs/promises'
import { basename, join, sep } from 'node:path'
import { attempt } from '../../faults.js'
import { replaceSync } from '../replace.js'
import { Catalog } from './catalog.js'
import { draftIn, FILE_NAME, locked, statOf } from './folder.js'
import { Upkeep } from './upkeep.js'

/** @typedef {Omit<import('../../protocol.js').IndexEntry, 'time' | 'size' | 'file'>} Entry */

/** As in the core's names for swept text. */
const NAME_DIGITS = 12
/** Room kept for a file's line in the index. */
const INDEX_LINE_BYTES = 1000
/** A folder's time moves in ticks, so a change within the same tick would not show. */
const CLOCK_TICK_MS = 20
/** How many files a listing names in the time that it takes to look for one. */
const LISTED_PER_LOOK = 3

export class Archive {
  #upkeep
  #filesLastListed = 0

  /** @param {string} dir @param {import('./upkeep.js').Policy} policy */
  constructor(dir, policy) {
    this.dir = dir
    this.prefix = join(dir, sep)
    this.policy = policy
    this.catalog = new Catalog(dir, policy.core)
    this.#upkeep = new Upkeep(this.catalog, policy)
  }

  /** @param {string} name @param {number} bytes */
  has(name, bytes) {
    return statOf(this.prefix + name)?.size === bytes
  }

  /** False too after any new removal, which may have left a notice. @param {string[]} names @param {number} removalsKnown */
  holdsAll(names, removalsKnown) {
    if (!attempt(() => this.catalog.readMore()).value || this.catalog.removals !== removalsKnown) return false
    if (names.length * LISTED_PER_LOOK <= this.#filesLastListed)
      return names.every((name) => existsSync(this.prefix + name))
    const listed = new Set(attempt(() => readdirSync(this.dir)).value)
    this.#filesLastListed = listed.size
    return names.every((name) => listed.has(name))
  }

  /**
   * Where an output that was cut can be read now. Undefined once it is purged or evicted.
   * @param {string} path As its notice has it.
   */
  locate(path) {
    const here = this.prefix + basename(path)
    const size = FILE_NAME.test(basename(path)) && statOf(here)?.size
    return size && size !== Buffer.byteLength(this.#upkeep.notice) ? here : undefined
  }

  /** Changes whenever a file comes or goes, and again once that tick of the clock is over. */
  stamp() {
    const folder = statOf(this.dir)
    return folder && `${folder.ino} ${folder.mtimeMs} ${Date.now() - folder.mtimeMs > CLOCK_TICK_MS}`
  }

  /** The size of the largest text that could be stored now, however much had to go for it. */
  room() {
    this.catalog.readMore()
    return this.catalog.engine.call('archiveRoom', this.#upkeep.demand) - INDEX_LINE_BYTES
  }

  /** Brings the folder within its cap without a write, as when the cap is lowered. */
  tidy() {
    return this.#upkeep.finish()
  }

  /** A new name for a caller that writes a large file itself, with mode 0o600 and flag `wx`. */
  async draftPath() {
    await mkdir(this.dir, { recursive: true, mode: 0o700 })
    return draftIn(this.dir)
  }

  /**
   * Resolves to the text's path once it is on disk.
   * @param {string | Uint8Array} content @param {Entry} entry @param {AbortSignal} [signal]
   */
  async put(content, entry, signal) {
    signal?.throwIfAborted()
    const draft = await this.draftPath()
    const sha256 = createHash('sha256').update(content).digest('hex')
    return this.#store(draft, sha256, entry, Buffer.byteLength(content), () =>
      writeFile(draft, content, { mode: 0o600, flag: 'wx', signal }),
    )
  }

  /**
   * As `put`, for a finished draft, which is gone afterwards whatever the outcome.
   * @param {string} draft @param {string} sha256 @param {Entry} entry
   */
  async adopt(draft, sha256, entry) {
    return this.#store(draft, sha256, entry, (await stat(draft)).size, async () => {})
  }

  /** @param {string} draft @param {string} sha256 @param {Entry} entry @param {number} size @param {() => unknown} writeDraft */
  async #store(draft, sha256, entry, size, writeDraft) {
    const name = `${sha256.slice(0, NAME_DIGITS)}.txt`
    const path = this.prefix + name
    const write = { name, bytes: (this.has(name, size) ? 0 : size) + INDEX_LINE_BYTES }
    this.#upkeep.incoming.add(write)
    try {
      await this.#upkeep.start().waited
      const max = this.policy.maxBytes()
      if (this.#upkeep.isTight && write.bytes > this.room() + INDEX_LINE_BYTES)
        throw Object.assign(new Error(`the archive has no room within its ${max / 1e6} MB`), { code: 'EFULL' })
      // Written even if the file is there, since another process may evict that before the lock is ours.
      await writeDraft()
      if (entry.kind === 'output') await flush(draft)
      await locked(this.dir, () => {
        // The index comes first: a line without its file is harmless, and a file without its line has no owner.
        this.catalog.append([{ time: new Date().toISOString(), ...entry, size, file: name }])
        if (!this.has(name, size)) replaceSync(draft, path)
        this.#upkeep.incoming.delete(write)
      })
      return path
    } finally {
      this.#upkeep.incoming.delete(write)
      await rm(draft, { force: true })
    }
  }

  /**
   * Deletes the originals that only this session names, or all of them. `onlyCopies` are those that no log has.
   * @param {string} [session]
   */
  async purge(session) {
    if (!statOf(this.dir)) return { files: 0, bytes: 0, onlyCopies: 0, shared: 0, ofSubagents: 0 }
    await this.tidy()
    const owners = session === undefined ? {} : await this.#upkeep.owners(session)
    const removeSome = () => this.#upkeep.removeSome((engine) => engine.call('purgeable', owners))
    const removed = []
    for (let some = await removeSome(); some.length > 0; some = await removeSome()) removed.push(...some)
    const left = await this.catalog.change((engine) => {
      const { lines, ...counts } = engine.call('leftovers', owners)
      this.catalog.append(lines)
      return counts
    })
    // Void lines still hold the commands and paths of what was deleted.
    await this.catalog.rewrite()
    const bytes = removed.reduce((sum, { size }) => sum + size, 0)
    return { files: removed.length, bytes, onlyCopies: removed.filter(({ isOnlyCopy }) => isOnlyCopy).length, ...left }
  }
}

/** The only copy of something has to survive a power cut. @param {string} path */
async function flush(path) {
  const file = await open(path, 'r+')
  await file.datasync().finally(() => file.close())
}
