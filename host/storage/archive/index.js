// The archive's folder. A write never waits: a pass in the background keeps the folder within its cap.
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, join, resolve, sep } from 'node:path'
import { attempt, codeOf } from '../../faults.js'
import { replaceSync, statOf } from '../files.js'
import { SessionFiles } from '../stored.js'
import { makePass } from './pass.js'

/** @import { Claim, OnlyCopy, Task } from '../../protocol.js' */
/**
 * @typedef {object} Host
 * @property {import('../../core/index.js').Core} core
 * @property {string} home The plugin's folder.
 * @property {() => number} maxBytes
 * @property {Pick<import('../../dsh.js').Context, 'get'>} ctx
 * @property {(error: unknown) => void} fault Told of a failure in work that nobody waits for.
 */

/** How soon a deleted session's originals go, at the latest. */
const PASS_EVERY_MS = 3_600_000
/** Longer than the tombstone of any release, so no larger file has to be opened. */
const MAX_TOMBSTONE_BYTES = 200
/** A fallback takes room too, so only a copy of this many times its size gets one. */
const LEAST_SHRINK = 2

/** @param {{ archiveDir: string }} settings @param {string} home The plugin's folder. */
export const archiveDirOf = ({ archiveDir }, home) =>
  resolve(archiveDir.replace(/^~/, homedir) || join(home, 'archive'))

export class Archive {
  #bytes = 0
  #lastPass = { time: 0, maxBytes: 0 }
  /** @type {Promise<unknown>} */
  #passes = Promise.resolve()
  #isTidying = false
  /** It is over its cap, and the last pass found nothing more that may go. */
  isFull = false

  /** @param {string} dir @param {Host} host */
  constructor(dir, host) {
    this.dir = dir
    this.prefix = join(dir, sep)
    this.host = host
    this.owner = dir === join(host.home, 'archive') ? '' : host.home
    this.words = host.core.constants.archiveWords
  }

  /** Starts a pass, if one is due. */
  tidy() {
    const [maxBytes, last] = [this.host.maxBytes(), this.#lastPass]
    const isOver = this.#bytes > maxBytes && !this.isFull
    if (this.#isTidying || !(isOver || maxBytes !== last.maxBytes || Date.now() - last.time > PASS_EVERY_MS)) return
    this.#isTidying = true
    this.run({ kind: 'tidy' })
      .catch(this.host.fault)
      .finally(() => {
        this.#isTidying = false
      })
  }

  /** Passes take turns. @param {Task} task */
  run(task) {
    const pass = this.#passes.then(async () => {
      if (task.kind === 'search') return makePass(this, task)
      const [before, maxBytes] = [this.#bytes, this.host.maxBytes()]
      this.#lastPass = { time: Date.now(), maxBytes }
      const plan = await makePass(this, task)
      this.#bytes += plan.bytes - before
      this.isFull = plan.bytes > maxBytes
      return plan
    })
    this.#passes = pass.catch(() => {})
    return pass
  }

  /** @param {string} path @param {number} bytes */
  isTombstone(path, bytes) {
    return (
      bytes < MAX_TOMBSTONE_BYTES &&
      !!attempt(() => readFileSync(path, 'utf8')).value?.startsWith(this.words.purgedStart)
    )
  }

  /**
   * Where an original can be read now, although the archive may have moved.
   * @param {string} path As a notice has it.
   */
  locate(path) {
    const places = [join(this.dir, basename(dirname(path)), basename(path)), join(this.dir, basename(path))]
    return places.find((place) => {
      const found = statOf(place)
      return found?.isFile() && !this.isTombstone(place, found.size)
    })
  }

  /** It comes before its file, so that whatever a crash leaves has an owner. @param {Claim} claim */
  #claim(claim) {
    new SessionFiles(this.host.home, claim.session).claims.append(`\n${JSON.stringify(claim)}`)
  }

  /**
   * The files that a session has claimed. Each is a JSON string of its index, and holds no quote.
   * @param {string} session
   */
  claimedBy(session) {
    return new Set(new SessionFiles(this.host.home, session).claims.read().text?.split('"'))
  }

  /** Under another name first, since nobody may find half of it. @param {string} path @param {string} text */
  async #write(path, text) {
    const draft = `${path}.${randomUUID()}.diet-draft`
    await mkdir(dirname(path), { recursive: true, mode: 0o700 })
    try {
      await writeFile(draft, text, { mode: 0o600 })
      replaceSync(draft, path)
    } finally {
      await rm(draft, { force: true })
    }
    this.#grew(Buffer.byteLength(text))
  }

  /** @param {number} bytes */
  #grew(bytes) {
    this.#bytes += bytes
    this.tidy()
  }

  /**
   * Writes swept text, unless its file holds just that.
   * @param {string} text @param {Claim} claim @param {boolean} isClaimed
   */
  async keep(text, claim, isClaimed) {
    const path = join(this.dir, claim.file)
    if (!isClaimed) this.#claim(claim)
    if ((await readFile(path, 'utf8').catch(() => undefined)) !== text) await this.#write(path, text)
  }

  /**
   * Resolves to the path of an only copy, once it would survive a power cut.
   * @param {AsyncIterable<Uint8Array>} chunks @param {string} logged What stock DSH would have logged.
   * @param {OnlyCopy & Pick<Claim, 'session' | 'tool'>} copy
   */
  async add(chunks, logged, { fallback, ...claim }) {
    const [path, shrunk] = [join(this.dir, claim.file), this.words.shrunk + logged]
    this.#claim(claim)
    await mkdir(dirname(path), { recursive: true, mode: 0o700 })
    try {
      await writeFile(path, chunks, { mode: 0o600, flag: 'wx', flush: true })
      const { size } = await stat(path)
      if (size > Buffer.byteLength(shrunk) * LEAST_SHRINK) await this.#write(join(this.dir, fallback), shrunk)
      this.#grew(size)
      return path
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') await rm(path, { force: true })
      throw error
    }
  }
}
