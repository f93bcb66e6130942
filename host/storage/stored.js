// A session's files. The core says what goes into them.
import { randomUUID } from 'node:crypto'
import { closeSync, constants, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { codeOf, messageOf } from '../faults.js'
import { orIfAbsent, statOf } from './archive/folder.js'
import { replaceSync } from './replace.js'

/** @typedef {{ ino: number, size: number, mtimeMs?: number }} State */

const ABSENT = { ino: 0, size: 0 }

class StoredFile {
  /** The state in which this process last read or left it. @type {State | undefined} */
  #known
  /** Open from the first append, since opening a file costs more than writing a line. @type {number | undefined} */
  #descriptor

  /** @param {string} path */
  constructor(path) {
    this.path = path
  }

  /** @returns {State} */
  #state() {
    return statOf(this.path) ?? ABSENT
  }

  /** Whether it has not been read yet, or another process has written it since. */
  get isStale() {
    const [known, { ino, size, mtimeMs }] = [this.#known, this.#state()]
    return known?.ino !== ino || known.size !== size || (known.mtimeMs ?? mtimeMs) !== mtimeMs
  }

  /** @returns {import('../protocol.js').StoredText} */
  read() {
    const { path } = this
    this.close()
    this.#known = this.#state()
    try {
      return { path, text: new TextDecoder().decode(readFileSync(path)) }
    } catch (error) {
      return ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '') ? { path } : { path, error: messageOf(error) }
    }
  }

  /** Refuses to replace what another process has written since the last read. @param {string} text */
  replace(text) {
    const draft = `${this.path}.${randomUUID()}.draft`
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    try {
      writeFileSync(draft, text, { mode: 0o600, flush: true })
      if (this.isStale) throw new Error('another DSH process changed it at the same moment')
      replaceSync(draft, this.path)
      this.#known = this.#state()
    } finally {
      rmSync(draft, { force: true })
    }
  }

  /** What another process appends shows in the size, whenever it does so. @param {string} text */
  append(text) {
    const { ino, size } = this.#known ?? ABSENT
    if (size === 0) mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    // A file that has gone is not begun again in its middle.
    this.#descriptor ??= openSync(this.path, size === 0 ? 'a' : constants.O_WRONLY | constants.O_APPEND, 0o600)
    writeFileSync(this.#descriptor, text)
    this.#known &&= { ino: ino || this.#state().ino, size: size + Buffer.byteLength(text) }
  }

  close() {
    const descriptor = this.#descriptor
    this.#descriptor = undefined
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

export class SessionFiles {
  /** @param {string} home The plugin's folder. @param {string} sessionId */
  constructor(home, sessionId) {
    const name = sessionId.replace(/[^\w-]/g, (character) => `%${character.charCodeAt(0).toString(16)}%`)
    const file = (/** @type {string} */ part) => new StoredFile(join(home, 'sessions', `${name}.${part}`))
    this.record = file('record.json')
    this.totals = file('ledger.json')
    this.entries = file('ledger.jsonl')
  }

  /** The parts that are new to this process. @returns {import('../protocol.js').Stored} */
  readStale() {
    return {
      record: this.record.isStale ? this.record.read() : undefined,
      ledger: this.entries.isStale ? this.readLedger() : undefined,
    }
  }

  readLedger() {
    return { totals: this.totals.read(), entries: this.entries.read() }
  }
}

/** By session id, a text that changes whenever the ledger does. @param {string} home The plugin's folder. */
export async function ledgerStamps(home) {
  /** @type {Record<string, string>} */
  const stamps = Object.create(null)
  for (const name of await readdir(join(home, 'sessions')).catch(orIfAbsent([]))) {
    const escaped = /^(.+)\.ledger\.jsonl?$/.exec(name)?.[1]
    const found = escaped && (await stat(join(home, 'sessions', name)).catch(orIfAbsent(undefined)))
    if (!found) continue
    const id = escaped.replace(/%([0-9a-f]+)%/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    stamps[id] = `${stamps[id] ?? ''} ${found.ino} ${found.size} ${found.mtimeMs}`
  }
  return stamps
}
