// Keeps the archive within its cap, in slices of a few milliseconds, so that neither a write nor DSH waits for long.
import { rmSync, writeFileSync } from 'node:fs'
import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { DRAFT_SUFFIX, orIfAbsent, statOf } from './folder.js'

/** @import { Engine } from '../../core/engine.js' */
/** @import { ArchiveRemoval, IncomingFile } from '../../protocol.js' */
/**
 * @typedef {object} Policy
 * @property {import('../../core/index.js').Core} core
 * @property {() => number} maxBytes
 * @property {() => Set<string>} inUse Files that running sessions name.
 * @property {() => Omit<import('../../dsh.js').Services['sessionQuery'], 'readSurface'> | undefined} [sessions]
 * @property {(error: unknown) => void} [fault] Told of a failure in work that nobody waits for.
 */

/** Writes wait this long for room. Past it they go ahead, and the room is made behind them. */
const PATIENCE_MS = 200
const SLICE_MS = 10
/** Between slices, other processes get the lock. */
const PAUSE_MS = 2
const SURVEY_BATCH = 500
/** A list of DSH's sessions serves for this many times as long as it took to make. */
const LIST_LIFETIMES = 50
/** A draft this old was left by a process that died. */
const ABANDONED_MS = 3_600_000

export class Upkeep {
  /** The writes that wait for room. @type {Set<IncomingFile>} */
  incoming = new Set()
  /** @type {{ done: Promise<void>, waited: Promise<unknown> } | undefined} */
  #run
  /** @type {{ of?: Engine, done?: Promise<unknown> }} */
  #survey = {}
  #wasSurveyed = false
  /** @type {{ of?: Engine, until: number }} */
  #listed = { until: 0 }
  /** @type {Set<string>} */
  #forksRead = new Set()
  #fault = (/** @type {unknown} */ error) => this.policy.fault?.(error)

  /** @param {import('./catalog.js').Catalog} catalog @param {Policy} policy */
  constructor(catalog, policy) {
    this.catalog = catalog
    this.policy = policy
    this.notice = policy.core.ask('evictedNotice', null)
  }

  get demand() {
    return { maxBytes: this.policy.maxBytes(), inUse: [...this.policy.inUse()], incoming: [...this.incoming] }
  }

  /** Whether the archive would be over its cap with the writes that wait. */
  get isTight() {
    return [...this.incoming].reduce((sum, { bytes }) => sum + bytes, this.catalog.bytes) > this.policy.maxBytes()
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

  async #shrink() {
    try {
      for (;;) {
        const engine = await this.catalog.load()
        if (this.#survey.of !== engine) this.#survey = { of: engine, done: this.#surveyAndShrink() }
        // An index that counts files which are gone would have others evicted for nothing.
        const chore = this.#wasSurveyed && this.isTight && engine.call('archiveChore', this.demand)
        if (!chore) return
        await (chore === 'rewrite' ? this.catalog.rewrite() : this.#evictSome(engine))
      }
    } finally {
      this.#run = undefined
    }
  }

  /** @param {Engine} engine */
  async #evictSome(engine) {
    const start = performance.now()
    if (start > this.#listed.until || this.#listed.of !== engine) {
      engine.call('beginListing', null)
      const owners = (await this.owners().catch(this.#fault)) ?? {}
      if ((await this.catalog.load()) !== engine) return
      engine.call('finishListing', owners)
      this.#listed = { of: engine, until: start + (performance.now() - start) * LIST_LIFETIMES }
    }
    await this.removeSome((now) => now.call('evictions', this.demand))
  }

  /** Lists DSH's sessions, and gives each fork that outlives its parent entries of its own. @param {string} [leaving] */
  async owners(leaving) {
    const store = this.policy.sessions?.()
    const owners = { headers: (await store?.listSessions())?.map(({ header }) => header), leaving }
    for (const { id, mustBeRead } of this.policy.core.ask('heirs', owners)) {
      if (this.#forksRead.has(id)) continue
      const log = await store?.readSession(id).catch((error) => (mustBeRead ? Promise.reject(error) : undefined))
      if (!log) continue
      const text = Buffer.concat(log.events.map((event) => Buffer.from(JSON.stringify(event))))
      await this.catalog.change((engine) => this.catalog.append(engine.exchange('inheritedEntries', id, text).value))
      this.#forksRead.add(id)
    }
    return owners
  }

  /**
   * Removes files for one slice of time, and resolves to those that it got to.
   * @param {(engine: Engine) => ArchiveRemoval[]} choose Called with the lock held.
   */
  async removeSome(choose) {
    /** @type {ArchiveRemoval[]} */
    const removed = []
    const heldMs = await this.catalog.change((engine) => {
      const start = performance.now()
      try {
        for (const file of choose(engine)) {
          const path = join(this.catalog.dir, file.name)
          // Written in place: that frees the space first, and on Windows a removed name stays taken while the file is open.
          if (file.isOnlyCopy) writeFileSync(path, this.notice, { mode: 0o600 })
          else rmSync(path, { force: true })
          removed.push(file)
          if (performance.now() - start > SLICE_MS) break
        }
      } finally {
        this.catalog.append(removed.map(({ line }) => line))
      }
      return performance.now() - start
    })
    await (heldMs > PAUSE_MS ? setTimeout(PAUSE_MS) : setImmediate())
    return removed
  }

  async #surveyAndShrink() {
    await this.#reconcile().catch(this.#fault)
    this.#wasSurveyed = true
    await this.start().done.catch(this.#fault)
  }

  /** Tells the index of files that came or went behind its back, and clears abandoned drafts. */
  async #reconcile() {
    const inFolder = (/** @type {string} */ name) => join(this.catalog.dir, name)
    const ageOf = async (/** @type {string} */ name) =>
      Date.now() - ((await stat(inFolder(name)).catch(orIfAbsent(undefined)))?.mtimeMs ?? Date.now())
    const listed = await readdir(this.catalog.dir).catch(orIfAbsent([]))
    for (const name of listed.filter((name) => name.endsWith(DRAFT_SUFFIX)))
      if ((await ageOf(name)) > ABANDONED_MS) await rm(inFolder(name), { force: true })
    const { strays, lost } = (await this.catalog.load()).call('surveyArchive', listed)
    const aged = []
    for (const name of strays) aged.push({ name, age: await ageOf(name) })
    const doubtful = lost.concat(aged.sort((a, b) => b.age - a.age).map(({ name }) => name))
    for (let at = 0; at < doubtful.length; at += SURVEY_BATCH) {
      await this.catalog.change((engine) => {
        const found = doubtful
          .slice(at, at + SURVEY_BATCH)
          .map((reset) => ({ reset, size: statOf(inFolder(reset))?.size }))
        this.catalog.append(engine.call('correctIndex', found))
      })
      await setTimeout(PAUSE_MS)
    }
  }
}
