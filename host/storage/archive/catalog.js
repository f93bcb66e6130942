// index.jsonl, and what it says that the folder holds. A change is an appended line, and memory changes only by
// reading lines, so a process learns of another's changes just as it learns of its own.
import { appendFileSync, closeSync, openSync, readSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { replaceSync } from '../replace.js'
import { draftIn, FILE_NAME, locked, statOf } from './folder.js'

/**
 * @typedef {object} Entry Who archived a text, and what it is.
 * @property {string} session
 * @property {string} kind `output` is the only copy of its text. The log still has every other kind.
 * @property {number} turn
 * @property {number} step
 * @property {string} tool
 * @property {string} summary
 */
/** @typedef {Entry & { time: string, size: number, file: string }} IndexEntry */
/** @typedef {{ reset: string, size?: number }} Reset Voids a file's earlier lines. With no size, the file is gone. */
/** @typedef {'inLog' | 'onlyCopy' | 'notice'} Tier */
/** @typedef {{ name: string, size: number, lineBytes: number, tier: Tier, entries: IndexEntry[] }} File */

/** This much is read between two turns of the event loop. */
const CHUNK_BYTES = 1 << 18
const CHUNK_LINES = 1000
/** Enough for a whole line, with its time and its file. */
const MARK_BYTES = 1000

/** What the lines read so far add up to. */
class Holdings {
  /** Oldest first, as is each tier. @type {Map<string, File>} */
  files = new Map()
  /** @type {Record<Tier, Set<File>>} */
  tiers = { inLog: new Set(), onlyCopy: new Set(), notice: new Set() }
  /** These stay, since `archiveDir` may be a folder that another plugin used. @type {string[]} */
  foreignLines = []
  fileBytes = 0
  lineBytes = 0
  voidBytes = 0

  /** @param {number} noticeBytes */
  constructor(noticeBytes) {
    this.noticeBytes = noticeBytes
  }

  get bytes() {
    return this.fileBytes + this.lineBytes + this.voidBytes
  }

  /** @param {string} text */
  read(text) {
    const line = parseLine(text)
    if (!line) return void this.foreignLines.push(text)
    const entry = 'file' in line ? line : undefined
    const name = 'file' in line ? line.file : line.reset
    const old = this.files.get(name)
    if (old) this.#forget(old)
    const kept = entry && old?.entries.length ? old : undefined
    const lineBytes = Buffer.byteLength(text) + 1 + (kept?.lineBytes ?? 0)
    if (!kept) this.voidBytes += old?.lineBytes ?? 0
    if (!entry && line.size === undefined) this.voidBytes += lineBytes
    else {
      const size = Number(line.size) || 0
      const entries = kept?.entries ?? []
      if (entry) entries.push(entry)
      // Nothing says that a log has the text of a file with no entry.
      const isOnlyCopy = entry ? entry.kind === 'output' || kept?.tier === 'onlyCopy' : size !== this.noticeBytes
      this.#hold({ name, size, lineBytes, entries, tier: isOnlyCopy ? 'onlyCopy' : entry ? 'inLog' : 'notice' })
    }
  }

  /** @param {File} file */
  #hold(file) {
    this.files.set(file.name, file)
    this.tiers[file.tier].add(file)
    this.fileBytes += file.size
    this.lineBytes += file.lineBytes
  }

  /** @param {File} file */
  #forget(file) {
    this.files.delete(file.name)
    this.tiers[file.tier].delete(file)
    this.fileBytes -= file.size
    this.lineBytes -= file.lineBytes
  }
}

export class Catalog {
  #offset = 0
  /** The last bytes read. Once they are no longer where they were, the index has been rewritten. */
  #mark = Buffer.alloc(0)
  #halfLine = Buffer.alloc(0)

  /**
   * @param {string} dir
   * @param {number} noticeBytes
   */
  constructor(dir, noticeBytes) {
    this.dir = dir
    this.path = join(dir, 'index.jsonl')
    /** Another object whenever the index is read from its start. */
    this.held = new Holdings(noticeBytes)
  }

  /** Reads a chunk, and tells whether that was the last. */
  readMore() {
    const bytes = readAt(this.path, this.#offset - this.#mark.length, this.#mark.length + CHUNK_BYTES)
    if (!this.#mark.equals(bytes.subarray(0, this.#mark.length))) return this.#startOver()
    const fresh = bytes.subarray(this.#mark.length)
    const text = Buffer.concat([this.#halfLine, fresh])
    const end = text.lastIndexOf('\n') + 1
    for (const line of text.toString('utf8', 0, end).split('\n')) if (line) this.held.read(line)
    this.#halfLine = text.subarray(end)
    this.#mark = bytes.subarray(-MARK_BYTES)
    this.#offset += fresh.length
    return fresh.length < CHUNK_BYTES
  }

  #startOver() {
    this.held = new Holdings(this.held.noticeBytes)
    this.#mark = this.#halfLine = Buffer.alloc(0)
    this.#offset = 0
    return false
  }

  async load() {
    while (!this.readMore()) await setImmediate()
    return this.held
  }

  /**
   * Runs a job that has seen every line, while no other process can add one.
   * @template T
   * @param {(held: Holdings) => T} job
   */
  async change(job) {
    for (;;) {
      await this.load()
      const done = await locked(this.dir, () => this.readMore() && { result: job(this.held) })
      if (done) return done.result
    }
  }

  /**
   * Only with the lock held.
   * @param {(IndexEntry | Reset)[]} lines
   */
  append(lines) {
    // A crash or a full disk can leave half a line, which must not swallow the next.
    const last = readAt(this.path, (statOf(this.path)?.size ?? 0) - 1, 1).toString() || '\n'
    if (lines.length > 0) appendFileSync(this.path, (last === '\n' ? '' : '\n') + textOf(lines), { mode: 0o600 })
  }

  /** Drops the void lines. The lock is held only to take over what was appended meanwhile. */
  async rewrite() {
    const held = await this.load()
    const start = this.#offset - this.#halfLine.length
    const lines = [...held.files.values()].flatMap(
      /** @returns {(IndexEntry | Reset)[]} */ ({ name, size, entries }) =>
        entries.length > 0 ? entries : [{ reset: name, size }],
    )
    const foreign = held.foreignLines.map((line) => `${line}\n`).join('')
    function* chunks() {
      yield foreign
      for (let at = 0; at < lines.length; at += CHUNK_LINES) yield textOf(lines.slice(at, at + CHUNK_LINES))
    }
    const draft = draftIn(this.dir)
    try {
      await writeFile(draft, chunks(), { mode: 0o600, flush: true })
      await this.change((now) => {
        if (now !== held) return
        appendFileSync(draft, readAt(this.path, start, this.#offset - start))
        replaceSync(draft, this.path)
        this.#startOver()
      })
    } finally {
      await rm(draft, { force: true })
    }
  }
}

/** @param {object[]} lines */
const textOf = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('')

/**
 * @param {string} path
 * @param {number} start
 * @param {number} most
 */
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

/**
 * @param {string} text
 * @returns {IndexEntry | Reset | undefined}
 */
function parseLine(text) {
  try {
    const line = JSON.parse(text.trim())
    return FILE_NAME.test('file' in line ? line.file : line.reset) ? line : undefined
  } catch {
    return undefined
  }
}
