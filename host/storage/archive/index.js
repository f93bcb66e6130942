// The archive: originals as plain text, named by their hash, owner-only, written atomically and capped in size.
import { createHash, randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { mkdir, open, rm, stat, utimes, writeFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { replace } from '../replace.js'
import { Catalog } from './catalog.js'
import { chooseVictims, DRAFT_SUFFIX, survey } from './eviction.js'

/** @import { ArchiveEntry } from '../../types.js' */
/**
 * @typedef {object} Policy
 * @property {() => number} maxBytes
 * @property {() => Set<string>} inUse Files that running sessions name.
 * @property {string} evictedNotice
 */

/** As in src/history/original.rs. */
const NAME_DIGITS = 12
/** Other processes write here too, so the folder is measured again after this share of the cap. */
const SURVEY_SHARE = 0.02
/** Room kept for a file's line in the index. */
const INDEX_LINE_BYTES = 1000
/** A folder's time moves in ticks, so a change within the same tick would not show. */
const CLOCK_TICK_MS = 20

export class Archive {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve()
  #bytes = 0
  #unsurveyed = Number.POSITIVE_INFINITY

  /**
   * @param {string} dir
   * @param {Policy} policy
   */
  constructor(dir, policy) {
    this.dir = dir
    this.prefix = join(dir, sep)
    this.policy = policy
    this.catalog = new Catalog(dir)
  }

  /** @param {string} sha256 */
  pathOf(sha256) {
    return this.prefix + nameOf(sha256)
  }

  /**
   * @param {string} name
   * @param {number} bytes
   */
  has(name, bytes) {
    return statOf(this.prefix + name)?.size === bytes
  }

  /** Changes whenever a file comes or goes. Undefined while it cannot be relied on. */
  stamp() {
    const folder = statOf(this.dir)
    return folder && Date.now() - folder.mtimeMs > CLOCK_TICK_MS ? `${folder.ino} ${folder.mtimeMs}` : undefined
  }

  async draftPath() {
    await mkdir(this.dir, { recursive: true, mode: 0o700 })
    return this.prefix + randomUUID() + DRAFT_SUFFIX
  }

  /**
   * @param {string | Uint8Array} content
   * @param {ArchiveEntry} entry
   */
  async put(content, entry) {
    const draft = await this.draftPath()
    const sha256 = createHash('sha256').update(content).digest('hex')
    return this.#store(draft, sha256, entry, Buffer.byteLength(content), () =>
      writeFile(draft, content, { mode: 0o600, flag: 'wx' }),
    )
  }

  /**
   * @param {string} draft
   * @param {string} sha256
   * @param {ArchiveEntry} entry
   */
  async adopt(draft, sha256, entry) {
    return this.#store(draft, sha256, entry, (await stat(draft)).size, async () => {})
  }

  /**
   * @param {string} draft
   * @param {string} sha256
   * @param {ArchiveEntry} entry
   * @param {number} size
   * @param {() => Promise<void>} writeDraft
   */
  #store(draft, sha256, entry, size, writeDraft) {
    const file = nameOf(sha256)
    const path = this.prefix + file
    const stored = this.#inTurn(async () => {
      const isNew = !this.has(file, size)
      // Touched first, so that making room does not take the very file.
      if (!isNew) await utimes(path, new Date(), new Date())
      await this.#makeRoom((isNew ? size : 0) + INDEX_LINE_BYTES, file)
      // The index comes first: a line without its file is harmless, and a file without its line has no owner.
      await this.catalog.add({ time: new Date().toISOString(), ...entry, size, file })
      if (isNew) {
        await writeDraft()
        if (entry.kind === 'output') await flush(draft)
        await replace(draft, path)
      }
      return path
    })
    return stored.finally(() => rm(draft, { force: true }))
  }

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  #inTurn(job) {
    const done = this.#queue.then(job)
    this.#queue = done.catch(() => {})
    return done
  }

  /**
   * @param {number} bytes
   * @param {string} spared
   */
  async #makeRoom(bytes, spared) {
    const max = this.policy.maxBytes()
    if (this.#bytes + bytes > max || this.#unsurveyed > max * SURVEY_SHARE) {
      const { files, total } = await survey(this.dir)
      this.#bytes = total
      this.#unsurveyed = 0
      if (total + bytes > max) {
        const inUse = this.policy.inUse().add(spared)
        const { evictedNotice } = this.policy
        const victims = chooseVictims(files, await this.catalog.read(), {
          inUse,
          evictedNotice,
          max,
          needed: total + bytes - max,
        })
        if (!victims)
          throw Object.assign(new Error(`the archive has no room within its ${max / 1e6} MB`), { code: 'EFULL' })
        await this.#remove(victims)
        this.#bytes = (await survey(this.dir)).total
      }
    }
    this.#bytes += bytes
    this.#unsurveyed += bytes
  }

  /** @param {{ name: string, leavesNotice: boolean }[]} victims */
  async #remove(victims) {
    for (const { name, leavesNotice } of victims) {
      // Written in place: that frees the space first, and on Windows a removed name stays taken while the file is open.
      if (leavesNotice) await writeFile(this.prefix + name, this.policy.evictedNotice, { mode: 0o600 })
      else await rm(this.prefix + name, { force: true })
    }
    const gone = new Set(victims.map(({ name }) => name))
    await this.catalog.drop((entry) => gone.has(entry.file))
  }

  /**
   * Removes what one session archived and no other did, or everything.
   * @param {string} [session]
   */
  purge(session) {
    return this.#inTurn(async () => {
      const entries = await this.catalog.read()
      const filesOf = (/** @type {typeof entries} */ some) => new Set(some.map(({ file }) => file))
      const own = filesOf(entries.filter((entry) => entry.session === session))
      const shared = filesOf(entries.filter((entry) => entry.session !== session))
      const onlyCopies = filesOf(entries.filter(({ kind }) => kind === 'output'))
      const { files } = await survey(this.dir)
      const victims = files.filter(({ name }) => session === undefined || (own.has(name) && !shared.has(name)))
      await this.#remove(victims.map(({ name }) => ({ name, leavesNotice: onlyCopies.has(name) })))
      await this.catalog.drop((entry) => session === undefined || entry.session === session)
      this.#unsurveyed = Number.POSITIVE_INFINITY
      return { files: victims.length, bytes: victims.reduce((sum, { size }) => sum + size, 0) }
    })
  }
}

/** @param {string} sha256 */
function nameOf(sha256) {
  return `${sha256.slice(0, NAME_DIGITS)}.txt`
}

/** @param {string} path */
function statOf(path) {
  try {
    return statSync(path, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/**
 * The only copy of something has to survive a power cut.
 * @param {string} path
 */
async function flush(path) {
  const file = await open(path, 'r+')
  await file.datasync().finally(() => file.close())
}
