// A session's files. The core says what goes into them.
import { randomUUID } from 'node:crypto'
import {
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { dirname, isAbsolute, join } from 'node:path'
import { attempt, codeOf, messageOf } from '../faults.js'
import { orIfAbsent, replaceSync, statOf } from './files.js'

/** @typedef {{ ino: number, size: number, mtimeMs?: number }} State */

const ABSENT = { ino: 0, size: 0 }

export class StoredFile {
  /** The state in which this process last read or left it. @type {State | undefined} */
  #known
  /** What an append could not write, as on a full disk. It goes before the next. */
  #unwritten = Buffer.alloc(0)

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

  /** Does nothing to a file that is absent, or that would stay the same. @param {(text: string) => string} change */
  rewrite(change) {
    const { text, error } = this.read()
    if (error) throw new Error(error)
    const changed = text && change(text)
    if (changed !== undefined && changed !== text) this.replace(changed)
  }

  /** What another process appends shows in the size, whenever it does so. @param {string} text */
  append(text) {
    const [{ ino, size }, wasBehind] = [this.#known ?? ABSENT, this.#unwritten.length > 0]
    this.#unwritten = Buffer.concat([this.#unwritten, Buffer.from(text)])
    if (size === 0) mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    // A file that has gone is not begun again in its middle.
    else if (!existsSync(this.path)) this.#unwritten = Buffer.alloc(0)
    const file = openSync(this.path, size === 0 ? 'a' : constants.O_WRONLY | constants.O_APPEND, 0o600)
    try {
      while (this.#unwritten.length > 0) this.#unwritten = this.#unwritten.subarray(writeSync(file, this.#unwritten))
    } finally {
      closeSync(file)
    }
    if (wasBehind) this.#known = undefined
    this.#known &&= { ino: ino || this.#state().ino, size: size + Buffer.byteLength(text) }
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
    this.claims = file('archive.jsonl')
    this.log = file('log.txt')
  }

  /**
   * Notes the folder of the session's log, since only a log that was seen can be known to have gone.
   * @param {Pick<import('../dsh.js').Context, 'get'>} ctx @param {import('../dsh.js').Header} header
   */
  noteLog(ctx, header) {
    const folder = attempt(() => dirname(ctx.get('sessionPersistence')?.locate?.(header).path ?? '')).value
    if (!folder || !isAbsolute(folder) || !existsSync(folder)) return false
    if (this.log.read().text !== folder) this.log.replace(folder)
    return true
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

/** The files of each session, by its id. @param {string} home The plugin's folder. */
export async function storedSessions(home) {
  /** @type {Map<string, (Required<State> & { path: string })[]>} */
  const sessions = new Map()
  for (const name of await readdir(join(home, 'sessions')).catch(orIfAbsent([]))) {
    const [path, escaped] = [join(home, 'sessions', name), /^(.+?)\.(?:record|ledger|archive|log)\./.exec(name)?.[1]]
    const found = escaped && (await stat(path).catch(orIfAbsent(undefined)))
    if (!found) continue
    const id = escaped.replace(/%([0-9a-f]+)%/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    sessions.set(id, [...(sessions.get(id) ?? []), { path, ino: found.ino, size: found.size, mtimeMs: found.mtimeMs }])
  }
  return sessions
}

/** @param {{ path: string }} file */
export const isLedger = ({ path }) => /\.ledger\.jsonl?$/.test(path)
