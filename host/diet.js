// What the seams share: the global settings, the archive and the sessions.
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { ask } from './core/ask.js'
import { messageOf, Notices, Refusal } from './faults.js'
import { Session } from './session.js'
import { Archive } from './storage/archive/index.js'
import { appendTrace } from './storage/trace.js'

/** @import { HostSession } from './types.js' */
/** @import { Settings, SettingsPatch } from './protocol.js' */

const EARLIER_PLUGINS = /(?<=^|\/)dsh-(?:context-saver|context-diet|think-strip)(?=$|\/)/
/** Sessions that are looked at without running get no `session/disposed`, so only the latest are kept. */
const MAX_IDLE_SESSIONS = 4

export class Diet {
  /** @type {Map<string, Session>} */
  sessions = new Map()
  /** @type {Session[]} */
  #idle = []
  /** @type {{ raw: object, settings: Settings } | undefined} */
  #resolved
  /** @type {Archive | undefined} */
  #archive

  /**
   * @param {any} ctx
   * @param {import('./core/index.js').Core} core
   * @param {{ get(): object }} config
   */
  constructor(ctx, core, config) {
    this.ctx = ctx
    this.core = core
    this.config = config
    /** @type {string} */
    this.home = ctx.get('dshHomePath')('dsh-diet')
    this.notices = new Notices((text) => this.warn(text))
    for (const warning of core.warnings) this.notices.add(warning)

    // A fork starts from its parent's record as it is now, and not as it is at the fork's first request.
    const onCreated = (/** @type {HostSession} */ host) => host.header.parentSession && this.session(host)
    ctx.on('session/created', this.#guarded('opening a session', onCreated), { global: true })
    const onDisposed = (/** @type {HostSession} */ host) => this.#close(host.header.id)
    ctx.on('session/disposed', this.#guarded('closing a session', onDisposed), { global: true })
    ctx.effect(() => {
      const closeAll = () => {
        for (const id of this.sessions.keys()) this.#close(id)
      }
      process.on('exit', closeAll)
      return () => {
        process.off('exit', closeAll)
        closeAll()
      }
    })
  }

  /**
   * @param {string} doing
   * @param {(host: HostSession) => unknown} listener
   */
  #guarded(doing, listener) {
    return (/** @type {HostSession} */ host) => {
      try {
        listener(host)
      } catch (error) {
        this.fault(doing, error)
      }
    }
  }

  /** @returns {Settings} The same object until a setting changes. */
  get settings() {
    const raw = this.config.get()
    if (this.#resolved?.raw !== raw) this.#resolved = { raw, settings: ask(this.core, 'resolveSettings', [raw]) }
    return this.#resolved.settings
  }

  /** @param {unknown[]} layers Global settings and, optionally, a session's. */
  check(layers) {
    try {
      ask(this.core, 'resolveSettings', layers)
    } catch (error) {
      throw new Refusal(messageOf(error))
    }
  }

  /** @param {SettingsPatch} patch */
  async changeSettings(patch) {
    this.check([{ ...this.settings, ...patch }])
    const store = this.ctx.get('settings')
    if (!store) throw new Refusal('this profile cannot save settings', 409)
    const edits = Object.entries(patch).map(([key, value]) => ({
      op: value === null ? 'unset' : 'set',
      path: [key],
      value,
    }))
    if (edits.length > 0) await store.mutate(this.ctx.fiber.entry.options.id, edits)
  }

  get archive() {
    const dir = resolve(this.settings.archiveDir.replace(/^~/, homedir) || join(this.home, 'archive'))
    if (this.#archive?.dir !== dir) {
      this.#archive = new Archive(dir, {
        maxBytes: () => this.settings.archiveMaxMegabytes * 1e6,
        inUse: () => new Set([...this.sessions.values()].flatMap(({ history }) => [...history.files.keys()])),
        evictedNotice: ask(this.core, 'evictedNotice'),
      })
    }
    return this.#archive
  }

  /** @param {HostSession} host */
  session(host) {
    const { id } = host.header
    let session = this.sessions.get(id)
    if (session?.host !== host) {
      this.#close(id)
      session = new Session(this, host)
      this.sessions.set(id, session)
      this.#warnOfEarlierPlugins()
    }
    return session
  }

  /** @param {string} id */
  runningSession(id) {
    const host = this.ctx.get('sessions')?.get(id)
    return host ? this.session(host) : undefined
  }

  /**
   * Reads a session that is not running from DSH's store, without resuming it.
   * @param {string} id
   */
  async findSession(id) {
    const known = this.runningSession(id) ?? this.sessions.get(id)
    if (known) return known
    const surface = await this.ctx
      .get('sessionQuery')
      .readSurface(id)
      .catch((/** @type {any} */ error) => {
        throw error?.code === 'SESSION_QUERY_SESSION_NOT_FOUND'
          ? new Refusal(`there is no session ${JSON.stringify(id)}`, 404)
          : error
      })
    const messages = surface.events.map((/** @type {any} */ { data }) => data.message ?? data)
    return (
      this.runningSession(id) ??
      this.sessions.get(id) ??
      this.#openIdle({ header: surface.session, deriveMessages: () => messages })
    )
  }

  /** @param {HostSession} host */
  #openIdle(host) {
    const session = this.session(host)
    this.#idle.unshift(session)
    for (const old of this.#idle.splice(MAX_IDLE_SESSIONS)) if (this.sessions.get(old.id) === old) this.#close(old.id)
    return session
  }

  /** @param {string} id */
  #close(id) {
    this.sessions.get(id)?.close()
    this.sessions.delete(id)
  }

  #warnOfEarlierPlugins() {
    for (const { options, fiber } of this.ctx.get('loader')?.entries() ?? []) {
      const name = fiber?.uid && EARLIER_PLUGINS.exec(options.name)?.[0]
      if (name) {
        this.notices.add(`${name} is active too. dsh-diet does its work, and the two can undo each other: disable it.`)
      }
    }
  }

  listNotices() {
    this.#warnOfEarlierPlugins()
    return this.notices.list()
  }

  /** @param {object} line */
  trace(line) {
    try {
      appendTrace(this.home, line)
    } catch (error) {
      this.fault('writing the trace', error)
    }
  }

  /**
   * @param {string} doing
   * @param {unknown} error
   */
  fault(doing, error) {
    this.notices.fault(doing, error)
  }

  /** @param {string} text */
  warn(text) {
    this.ctx.logger.warn('%s', `dsh-diet: ${text}`)
  }
}
