// One session: its record, its ledger and its history, kept in step with the disk and the core.
import { ask } from './core/ask.js'
import { History } from './core/history.js'
import { messageOf, Notices, Refusal } from './faults.js'
import { StoredFile } from './storage/stored.js'

/** @import { HostSession, Message, OutputNote, Route, SessionRecord } from './types.js' */
/** @import { Report, Settings } from './protocol.js' */

/** Counters change at every step, and losing the last moment of them to a crash does no harm. */
const LEDGER_DELAY_MS = 500

export class Session {
  /** @type {SessionRecord} */
  record
  /** The ledger as it was last stored, for an engine that has to start again. @type {unknown} */
  #ledger = null
  /** @type {NodeJS.Timeout | undefined} */
  #ledgerTimer
  /** @type {{ global: Settings, overrides: object, settings: Settings } | undefined} */
  #resolved
  /** What the engine was last configured with. @type {{ settings?: Settings, record?: SessionRecord }} */
  #configured = {}

  /**
   * @param {import('./diet.js').Diet} diet
   * @param {HostSession} host
   */
  constructor(diet, host) {
    this.diet = diet
    this.host = host
    this.id = host.header.id
    this.notices = new Notices((text) => diet.warn(`${text} (session ${this.id})`))
    this.history = new History(diet.core, () => {
      this.#configured = {}
      this.history.call('loadLedger', this.#ledger)
    })
    this.recordFile = new StoredFile(diet.home, this.id, 'record')
    this.ledgerFile = new StoredFile(diet.home, this.id, 'ledger')
    const stored = this.recordFile.read((value) => this.#readRecord(value))
    this.record = stored ?? this.#readRecord(null)
    this.ledgerFile.read((value) => this.#loadLedger(value))
    for (const { damage } of [this.recordFile, this.ledgerFile]) if (damage) this.notices.add(damage)
    if (!stored && !this.recordFile.damage && host.header.parentSession) this.#inherit(host.header.parentSession)
  }

  /**
   * @param {any} value
   * @returns {SessionRecord}
   */
  #readRecord(value) {
    const record = ask(this.diet.core, 'history.readRecord', value)
    // The budget is left out of this check, since it depends on global settings that may have changed.
    ask(this.diet.core, 'resolveSettings', [{}, { ...record.overrides, maxInlineChars: 0 }])
    return { ...record, sweeps: value?.sweeps ?? [] }
  }

  /** @param {unknown} value */
  #loadLedger(value) {
    this.history.call('loadLedger', value)
    this.#ledger = value
  }

  /** @param {string} parentId */
  #inherit(parentId) {
    try {
      this.diet.sessions.get(parentId)?.saveLedger()
      const record = new StoredFile(this.diet.home, parentId, 'record').read((value) => this.#readRecord(value))
      const ids = new Set(this.host.deriveMessages().map((message) => message.id))
      if (!record) return
      this.record = { ...record, queued: false, sweeps: record.sweeps.filter((sweep) => ids.has(sweep.at)) }
      this.recordFile.write(this.record)
      new StoredFile(this.diet.home, parentId, 'ledger').read((value) => this.#loadLedger(value))
      this.count('resetCounters')
    } catch (error) {
      this.fault("starting from the parent session's record", error)
    }
  }

  /** @returns {Settings} */
  get settings() {
    const global = this.diet.settings
    const { overrides } = this.record
    if (this.#resolved?.global !== global || this.#resolved.overrides !== overrides) {
      this.#resolved = { global, overrides, settings: this.#resolve(global, overrides) }
    }
    return this.#resolved.settings
  }

  /**
   * @param {Settings} global
   * @param {object} overrides
   */
  #resolve(global, overrides) {
    try {
      return ask(this.diet.core, 'resolveSettings', [global, overrides])
    } catch (error) {
      // Only the budget can be valid in each layer and not in both. The session's switches still hold.
      this.fault("laying this session's budget over the global one", error)
      const { headChars, tailChars, significantChars, maxInlineChars } = global
      const budget = { headChars, tailChars, significantChars, maxInlineChars }
      return ask(this.diet.core, 'resolveSettings', [global, { ...overrides, ...budget }])
    }
  }

  /** @param {import('./protocol.js').SettingsPatch} patch */
  override(patch) {
    const merged = { ...this.record.overrides, ...patch }
    this.diet.check([this.diet.settings, merged])
    this.changeRecord({ overrides: Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null)) })
  }

  /**
   * The change takes effect only once it is on disk.
   * @param {Partial<SessionRecord>} change
   */
  changeRecord(change) {
    if (this.recordFile.damage) throw new Refusal(this.recordFile.damage, 409)
    const record = { ...this.record, ...change }
    try {
      this.recordFile.write(record)
    } catch (error) {
      throw Object.assign(new Error(`the session's record was not saved: ${messageOf(error)}`), { code: 'ERECORD' })
    }
    this.record = record
  }

  /**
   * Brings the core up to date. Without arguments it takes the log and the route of the last request.
   * @param {readonly Message[]} [messages]
   * @param {{ provider: string, model: string, maxTokens?: number }} [target]
   */
  sync(messages = this.host.deriveMessages(), target = this.host.requestHeader?.()?.config) {
    const window = this.host.requestContext?.()?.contextWindow ?? 0
    /** @type {Route | undefined} */
    const route = target && { provider: target.provider, model: target.model, maxTokens: target.maxTokens ?? 0, window }
    this.history.update(messages, route)
    const { settings, record } = this
    if (this.#configured.settings !== settings || this.#configured.record !== record) {
      this.history.call('configure', { ...this.#withArchive(settings), record: this.recordFile.damage ? null : record })
      this.#configured = { settings, record }
    }
    return this.history
  }

  /**
   * A digest or a note is of no use where the model cannot open the file that it names, as with a remote file system.
   * @param {Settings} settings
   */
  #withArchive(settings) {
    const { dir, prefix } = this.diet.archive
    const fs = this.diet.ctx.get('fs')
    const reached = fs ? fs.processPathFromHostPath(dir) : dir
    if (reached) return { settings, archive: reached === dir ? prefix : `${reached}/` }
    this.notices.add("The model's tools cannot reach the archive, so old results and middle turns are not swept.")
    return { settings: { ...settings, stripOldResults: false, stripMiddle: false }, archive: prefix }
  }

  get position() {
    const [turn, step] = this.sync().call('position')
    return { turn, step }
  }

  /** @returns {Report} */
  report() {
    const notices = [...this.diet.listNotices(), ...this.notices.list()]
    return { ...this.sync().call('report'), core: this.diet.core.kind, notices }
  }

  /**
   * Runs an operation that changes the ledger.
   * @param {string} operation
   * @param {unknown} [input]
   */
  count(operation, input) {
    const answer = this.history.call(operation, input)
    this.#ledgerTimer ??= setTimeout(() => this.saveLedger(), LEDGER_DELAY_MS).unref()
    return answer
  }

  /** @param {OutputNote} note */
  noteOutput(note) {
    this.count('noteOutput', [note.callId, note])
    this.trace('output', note)
  }

  saveLedger() {
    if (!this.#ledgerTimer) return
    clearTimeout(this.#ledgerTimer)
    this.#ledgerTimer = undefined
    try {
      this.#ledger = this.history.call('ledger')
      if (!this.ledgerFile.damage) this.ledgerFile.write(this.#ledger)
    } catch (error) {
      this.fault('saving the counters', error)
    }
  }

  /**
   * @param {string} decision
   * @param {object} details
   */
  trace(decision, details) {
    if (this.settings.trace) this.diet.trace({ session: this.id, decision, ...details })
  }

  /**
   * @param {string} doing
   * @param {unknown} error
   */
  fault(doing, error) {
    this.notices.fault(doing, error)
  }

  close() {
    this.saveLedger()
    this.history.close()
  }
}
