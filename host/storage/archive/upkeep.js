// Keeps the archive within its cap, in slices of a few milliseconds, so that neither a write nor DSH waits for long.
import { rmSync, writeFileSync } from 'node:fs'
import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { DRAFT_SUFFIX, FILE_NAME, orIfAbsent, statOf } from './folder.js'

/** @import { Catalog, File } from './catalog.js' */
/** @import { Owners, SessionStore } from './owners.js' */
/**
 * @typedef {object} Policy
 * @property {() => number} maxBytes
 * @property {() => Set<string>} inUse Files that running sessions name.
 * @property {string} evictedNotice
 * @property {() => SessionStore | undefined} [sessions]
 * @property {(error: unknown) => void} [fault] Told of a failure in work that nobody waits for.
 */

/** Writes wait this long for room. Past it they go ahead, and the room is made behind them. */
const PATIENCE_MS = 200
const SLICE_MS = 10
/** Between slices, other processes get the lock. */
const PAUSE_MS = 2
const SURVEY_BATCH = 500
/** Void lines may take this share of the cap, or of the index if that is less, before the index is rewritten. */
const VOID_SHARE = { cap: 0.01, index: 0.25 }
/** Past this share of the cap, notices go before any text. */
const NOTICE_SHARE = 0.02
/** A list of DSH's sessions serves for this many times as long as it took to make. */
const LIST_LIFETIMES = 50
/** A draft this old was left by a process that died. */
const ABANDONED_MS = 3_600_000

export class Upkeep {
  /** The writes that wait for room. @type {Set<{ name: string, bytes: number }>} */
  incoming = new Set()
  /** @type {{ done: Promise<void>, waited: Promise<unknown> } | undefined} */
  #run
  /** @type {{ of?: object, done?: Promise<unknown> }} */
  #survey = {}
  /** @type {{ files: Set<File>, of?: object, until: number }} */
  #abandoned = { files: new Set(), until: 0 }

  /**
   * @param {Catalog} catalog
   * @param {Owners} owners
   * @param {Policy} policy
   */
  constructor(catalog, owners, policy) {
    this.catalog = catalog
    this.owners = owners
    this.policy = policy
  }

  /** The bytes that would be free if everything went that no running session names. */
  room() {
    const { files } = this.catalog.held
    let room = this.policy.maxBytes()
    for (const name of this.policy.inUse()) {
      const file = files.get(name)
      if (file) room -= file.size + file.lineBytes
    }
    return room
  }

  /** Starts to make room, unless that is under way. */
  start() {
    if (!this.#run) {
      const done = this.#shrink()
      const late = setTimeout(PATIENCE_MS).then(() => void done.catch(this.#fault))
      this.#run = { done, waited: Promise.race([done, late]) }
      this.#run.waited.catch(() => {})
    }
    return this.#run
  }

  /** Resolves once the folder has been surveyed, and is within its cap if it can be. */
  async finish() {
    await this.start().done
    await this.#survey.done
  }

  #fault = (/** @type {unknown} */ error) => this.policy.fault?.(error)

  async #shrink() {
    try {
      for (;;) {
        const held = await this.catalog.load()
        if (this.#survey.of !== held) this.#survey = { of: held, done: this.#reconcile().catch(this.#fault) }
        if (this.#excess() <= 0) return
        if (this.#excess() > this.#surplusVoid() && (await this.#evictSome())) continue
        if (this.catalog.held.voidBytes === 0) return
        await this.catalog.rewrite()
      }
    } finally {
      this.#run = undefined
    }
  }

  /** A write that could never fit costs no other file its place. */
  #excess() {
    const over = this.catalog.held.bytes - this.policy.maxBytes()
    const wanted = [...this.incoming].map(({ bytes }) => bytes)
    if (wanted.reduce((sum, bytes) => sum + bytes, over) <= 0) return 0
    const room = this.room()
    return over + wanted.reduce((sum, bytes) => (sum + bytes <= room ? sum + bytes : sum), 0)
  }

  #surplusVoid() {
    const { voidBytes, lineBytes } = this.catalog.held
    return Math.max(0, voidBytes - Math.min(this.policy.maxBytes() * VOID_SHARE.cap, lineBytes * VOID_SHARE.index))
  }

  /** Tells whether anything could go. */
  async #evictSome() {
    const { held } = this.catalog
    const start = performance.now()
    if (start > this.#abandoned.until || this.#abandoned.of !== held) {
      const files = new Set((await this.owners.abandoned().catch(this.#fault)) ?? [])
      this.#abandoned = { files, of: held, until: start + (performance.now() - start) * LIST_LIFETIMES }
    }
    return (await this.removeSome(() => this.#victims())).length > 0
  }

  *#victims() {
    const { files, tiers, noticeBytes } = this.catalog.held
    const spared = this.policy.inUse()
    for (const { name } of this.incoming) spared.add(name)
    let excess = this.#excess() - this.#surplusVoid()
    let surplusNotices = tiers.notice.size - (this.policy.maxBytes() * NOTICE_SHARE) / noticeBytes
    const order = [tiers.notice, this.#abandoned.files, tiers.inLog, tiers.onlyCopy, tiers.notice]
    for (const [rank, group] of order.entries()) {
      for (const file of group) {
        if (excess <= 0) return
        if (rank === 0 && surplusNotices-- < 1) break
        // A file that was named again since the list was made is another object.
        if (files.get(file.name) !== file) this.#abandoned.files.delete(file)
        else if (!spared.has(file.name)) {
          spared.add(file.name)
          excess -= file.size + file.lineBytes
          yield file
        }
      }
    }
  }

  /**
   * Removes files for one slice of time, and resolves to those that it got to. An only copy leaves a notice.
   * @param {(files: Map<string, File>) => Iterable<File>} choose Called with the lock held.
   */
  async removeSome(choose) {
    /** @type {File[]} */
    const removed = []
    const wasCutShort = await this.catalog.change(({ files, noticeBytes }) => {
      const end = performance.now() + SLICE_MS
      try {
        for (const file of choose(files)) {
          const path = join(this.catalog.dir, file.name)
          // Written in place: that frees the space first, and on Windows a removed name stays taken while the file is open.
          if (file.tier === 'onlyCopy') writeFileSync(path, this.policy.evictedNotice, { mode: 0o600 })
          else rmSync(path, { force: true })
          removed.push(file)
          if (performance.now() > end) return true
        }
      } finally {
        this.catalog.append(
          removed.map(({ name, tier }) => ({ reset: name, size: tier === 'onlyCopy' ? noticeBytes : undefined })),
        )
      }
    })
    if (wasCutShort) await setTimeout(PAUSE_MS)
    return removed
  }

  /** Tells the index of files that came or went behind its back, and clears abandoned drafts. */
  async #reconcile() {
    const { dir, held } = this.catalog
    const listed = new Set(await readdir(dir).catch(orIfAbsent([])))
    const strays = []
    for (const name of listed) {
      const isDraft = name.endsWith(DRAFT_SUFFIX)
      if (!isDraft && (held.files.has(name) || !FILE_NAME.test(name))) continue
      const found = await stat(join(dir, name)).catch(orIfAbsent(undefined))
      if (found && !isDraft) strays.push({ name, modified: found.mtimeMs })
      else if (found && Date.now() - found.mtimeMs > ABANDONED_MS) await rm(join(dir, name), { force: true })
    }
    const lost = [...held.files.keys()].filter((name) => !listed.has(name))
    const doubtful = lost.concat(strays.sort((a, b) => a.modified - b.modified).map(({ name }) => name))
    for (let at = 0; at < doubtful.length; at += SURVEY_BATCH) {
      await this.catalog.change(({ files }) => {
        const batch = doubtful.slice(at, at + SURVEY_BATCH)
        const found = batch.map((name) => ({ reset: name, size: statOf(join(dir, name))?.size }))
        this.catalog.append(found.filter(({ reset, size }) => files.has(reset) === (size === undefined)))
      })
      await setTimeout(PAUSE_MS)
    }
    if (doubtful.length > 0) await this.start().done
  }
}
