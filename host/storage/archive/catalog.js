// index.jsonl: one line for each time that a session archived something.
import { randomUUID } from 'node:crypto'
import { open, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { replace } from '../replace.js'
import { DRAFT_SUFFIX, FILE_NAME, INDEX_NAME, orIfAbsent } from './eviction.js'

/** @typedef {import('../../types.js').ArchiveEntry & { time: string, size: number, file: string }} IndexEntry */

export class Catalog {
  /** @param {string} dir */
  constructor(dir) {
    this.path = join(dir, INDEX_NAME)
  }

  /** @param {IndexEntry} entry */
  async add(entry) {
    const index = await open(this.path, 'a+', 0o600)
    try {
      // A crash or a full disk can leave half a line, which must not swallow this one.
      const { size } = await index.stat()
      const { buffer } = await index.read(Buffer.from('\n'), 0, 1, Math.max(size - 1, 0))
      await index.appendFile(`${buffer.toString() === '\n' ? '' : '\n'}${JSON.stringify(entry)}\n`)
    } finally {
      await index.close()
    }
  }

  /** Oldest first. */
  async read() {
    return (await this.#lines()).flatMap((line) => parseEntry(line) ?? [])
  }

  /**
   * Lines that are not ours stay, since `archiveDir` may be a folder that another plugin used.
   * @param {(entry: IndexEntry) => boolean} isGone
   */
  async drop(isGone) {
    const lines = await this.#lines()
    const kept = lines.filter((line) => {
      const entry = parseEntry(line)
      return !entry || !isGone(entry)
    })
    if (kept.length === lines.length) return
    const draft = join(this.path, '..', randomUUID() + DRAFT_SUFFIX)
    try {
      await writeFile(draft, kept.map((line) => `${line}\n`).join(''), { mode: 0o600 })
      await replace(draft, this.path)
    } finally {
      await rm(draft, { force: true })
    }
  }

  async #lines() {
    return (await readFile(this.path, 'utf8').catch(orIfAbsent(''))).split('\n').filter(Boolean)
  }
}

/**
 * @param {string} line
 * @returns {IndexEntry | undefined}
 */
function parseEntry(line) {
  try {
    const entry = JSON.parse(line)
    return FILE_NAME.test(entry.file) ? entry : undefined
  } catch {
    return undefined
  }
}
