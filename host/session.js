// One session's engine, kept in step with DSH and the disk. The core owns the record and the ledger.
import { existsSync } from 'node:fs'
import { Mirror } from './core/mirror.js'
import { NestedCalls } from './core/nested.js'
import { attempt, messageOf, Refusal, Warnings } from './faults.js'
import { routeOf } from './route.js'
import { findOrigin } from './storage/origins.js'
import { settingsMistakes } from './storage/settings-file.js'
import { SessionFiles } from './storage/stored.js'
import { appendTrace } from './storage/trace.js'

/** @import { HostSession, Message, Target } from './dsh.js' */
/** @import { Effects, Operations, PrepareRequest, ReplyOutcome, Surroundings, UserChange } from './protocol.js' */

const STATUS_OF_REFUSAL = { invalid: 400, missing: 404, conflict: 409 }

export class Session {
  /** @type {import('./core/engine.js').Engine | undefined} */
  #engine
  /** @type {Omit<Surroundings, 'cwd'> | undefined} */
  #surroundings
  /** @type {Target | undefined} */
  #selected
  nestedCalls = new NestedCalls()
  #isLogNoted = false
  mirror = new Mirror()
  /** DSH's turn and step of the last reply. @type {import('./protocol.js').TurnAndStep | undefined} */
  place

  /** @param {import('./plugin.js').Plugin} plugin @param {HostSession} host */
  constructor(plugin, host) {
    this.plugin = plugin
    this.host = host
    this.id = host.header.id
    this.warnings = new Warnings((text) => plugin.warn(`${text} (session ${this.id})`))
    this.files = new SessionFiles(plugin.home, this.id)
    this.#selected =
      attempt(() => plugin.ctx.get('sessionProjections')?.snapshot(host).values.modelSelection?.next).value ?? undefined
    /** Whoever can wait does so before the first `sync`. */
    this.ready = this.#catchUp().catch((error) => this.warnings.fault('openSession', error))
  }

  get engine() {
    if (!this.#engine) throw new Error('the session is closed')
    return this.#engine
  }

  /**
   * @template {keyof Operations} Name
   * @param {Name} operation @param {Operations[Name]['request']} request
   */
  call(operation, request) {
    return this.engine.call(operation, request)
  }

  /**
   * Brings the core up to date. Without arguments it takes the log, and the route of the next request.
   * @param {readonly Message[]} [messages] @param {Target} [target]
   */
  sync(messages = this.host.deriveMessages(), target = this.#nextTarget) {
    const route = target && routeOf(this.plugin, this.host, target)
    try {
      this.#refresh().call('update', this.mirror.update(messages, route, this.nestedCalls))
    } catch (error) {
      this.close()
      throw error
    }
    return this
  }

  /** A panic closes the engine. All that it held is on disk or in DSH's log, so a new one starts from there. */
  #refresh() {
    if (!this.#engine?.isOpen()) {
      this.close()
      this.#engine = this.plugin.core.open()
      this.files = new SessionFiles(this.plugin.home, this.id)
    }
    const { surroundings } = this.plugin
    if (this.#surroundings !== surroundings)
      this.carryOut(this.call('configure', { ...surroundings, cwd: this.host.header.cwd ?? '' }))
    this.#surroundings = surroundings
    const stored = this.files.readStale()
    if (stored.record || stored.ledger) this.carryOut(this.call('load', stored))
    return this
  }

  /** Takes in what happened before it was opened: its programs' calls and, for a fork, its parent's record. */
  async #catchUp() {
    const { header, inheritedEventCount } = this.host
    const { text, error } = new SessionFiles(this.plugin.home, this.id).record.read()
    // A session that is only looked at has no count, and inherits when it runs.
    const inherits = (header.parentSession ?? (header.isSeeded && inheritedEventCount)) && text === undefined && !error
    const { programTools } = this.plugin.core.constants
    const isProgram = (/** @type {import('./dsh.js').Block} */ block) => programTools.includes(block?.name ?? '')
    this.nestedCalls.isComplete = !this.host.deriveMessages().some((message) => message?.content?.some?.(isProgram))
    const needsLog = !this.nestedCalls.isComplete || (inherits && !header.parentSession)
    const events = needsLog ? (await this.plugin.ctx.get('sessionQuery')?.readSession(this.id))?.events : undefined
    if (events) {
      this.nestedCalls = new NestedCalls()
      for (const event of events) this.nestedCalls.see(event)
      // DSH's meter does not wait, and may have handed the core the messages without those calls.
      this.close()
    }
    const parentId =
      inherits && (header.parentSession ?? findOrigin(this.plugin.home, events?.slice(0, inheritedEventCount) ?? []))
    if (parentId) this.carryOut(this.sync().call('inherit', new SessionFiles(this.plugin.home, parentId).readStale()))
  }

  /** @param {import('./dsh.js').LogEvent} event */
  see(event) {
    const { type, data } = event
    this.nestedCalls.see(event)
    if (type === 'assistant/message' && data.turn && data.step) this.place = { turn: data.turn, step: data.step }
    if (type === 'model/selection') this.#selected = /** @type {Target} */ (data)
    if (type === 'request/header') this.#selected = undefined
  }

  /** The model of the next request, which a person may have picked since the last. */
  get #nextTarget() {
    const last = this.host.requestHeader?.()?.config
    return this.#selected ? { ...last, ...this.#selected } : last
  }

  /** Call `sync` first. A sweep whose record cannot be stored is undone. @param {PrepareRequest} request */
  prepare(request) {
    const { effects, attempt } = this.#render(request)
    try {
      this.carryOut(effects)
      return attempt
    } catch (error) {
      this.warnings.fault('recordSweep', error)
      return this.#render({ ...request, mayPlan: false }).attempt
    }
  }

  /** @param {PrepareRequest} request */
  #render(request) {
    const prepared = this.call('prepare', request)
    this.mirror.apply(prepared)
    return prepared
  }

  /** What another process has stored meanwhile is read at the next request. @param {ReplyOutcome} reply */
  observe(reply) {
    this.carryOut((this.#engine?.isOpen() ? this : this.#refresh()).call('observe', reply))
  }

  /** @param {import('./protocol.js').FailedAttempt} failed */
  resend(failed) {
    return this.#refresh().call('resend', failed)
  }

  /** @param {UserChange} change */
  apply(change) {
    const answer = this.sync().call('apply', change)
    if ('Err' in answer) throw new Refusal(answer.Err, STATUS_OF_REFUSAL[answer.Err.kind])
    this.carryOut(answer.Ok)
  }

  get settingsView() {
    return this.#refresh().call('settings', null)
  }

  report() {
    return this.sync().call('report', this.#hostState)
  }

  /** @param {Omit<import('./protocol.js').CommandRequest, 'host'>} request */
  command(request) {
    const commanded = this.sync().call('command', { ...request, host: this.#hostState })
    if (commanded.kind === 'answered') this.carryOut(commanded.effects)
    return commanded
  }

  get #hostState() {
    return {
      core: this.plugin.core.kind,
      warnings: this.plugin.listWarnings().concat(this.warnings.list(), settingsMistakes(this.plugin)),
    }
  }

  /** A change of the record takes effect only once it is on disk. @param {Effects} effects */
  carryOut({ record, ledger, warnings, logLines, earlierArchives, trace }) {
    const goneArchives = earlierArchives.filter((folder) => !existsSync(folder))
    if (goneArchives.length > 0) this.carryOut(this.call('load', { goneArchives }))
    for (const warning of warnings) this.warnings.add(warning)
    for (const line of logLines) this.warnings.warn(line)
    if (ledger) {
      this.warnings.guard('saveCounters', () => {
        this.files.entries.append(ledger)
        this.#isLogNoted ||= this.files.noteLog(this.plugin.ctx, this.host.header)
      })
    }
    for (const line of trace) {
      this.warnings.guard('writeTrace', () => appendTrace(this.plugin.home, { session: this.id, ...line }))
    }
    try {
      if (record !== null) this.files.record.replace(record)
    } catch (error) {
      this.carryOut(this.call('load', { record: this.files.record.read(), afterFailedWrite: true }))
      throw Object.assign(new Error(`the session's record was not saved: ${messageOf(error)}`), { code: 'ERECORD' })
    }
  }

  close() {
    this.#engine?.close()
    this.#engine = undefined
    this.#surroundings = undefined
    this.mirror = new Mirror()
  }
}
