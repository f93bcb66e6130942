// The sessions that are open: those that DSH runs, and the last few that were only looked at.
import { codeOf, Refusal, say } from './faults.js'
import { Session } from './session.js'
import { idIn, markOrigin } from './storage/origins.js'

/** @import { HostSession } from './dsh.js' */

/** Sessions that are looked at without running get no `session/disposed`, so only the latest are kept. */
const MAX_IDLE_SESSIONS = 4

/** @param {HostSession} host */
const hasParent = ({ header }) => header.parentSession ?? header.isSeeded

export class Sessions {
  /** @type {Map<string, Session>} */
  #open = new Map()
  /** @type {Session[]} */
  #idle = []
  /** @type {WeakSet<HostSession>} */
  #marked = new WeakSet()

  /** @param {import('./plugin.js').Plugin} plugin */
  constructor(plugin) {
    this.plugin = plugin
    const { ctx, warnings } = plugin
    // A fork starts from its parent's record as it is now, and not as it is at the fork's first request.
    const onCreated = (/** @type {HostSession} */ host) => hasParent(host) && this.of(host)
    ctx.on('session/created', (host) => warnings.guard('openSession', () => onCreated(host)), { global: true })
    ctx.on('session/disposed', (host) => warnings.guard('closeSession', () => this.#close(host.header.id)), {
      global: true,
    })
    ctx.on('session/event', (host, event) => warnings.guard('followSession', () => this.#see(host, event)), {
      global: true,
    })
    ctx.effect(() => () => {
      for (const id of this.#open.keys()) this.#close(id)
    })
  }

  /** @param {HostSession} host */
  of(host) {
    const { id } = host.header
    const known = this.#open.get(id)
    if (known?.host === host) return known
    this.#close(id)
    this.plugin.lookAround()
    const session = new Session(this.plugin, host)
    this.#open.set(id, session)
    return session
  }

  /** @param {HostSession} host @param {import('./dsh.js').LogEvent} event */
  #see(host, event) {
    this.#open.get(host.header.id)?.see(event)
    const id = !this.#marked.has(host) && idIn(event)
    if (!id) return
    this.#marked.add(host)
    // A fork can start from before this process, so a session's very first message is marked too.
    const first = host.header.isSeeded ? undefined : host.deriveMessages()[0]?.id
    for (const own of first ? [first, id] : [id]) markOrigin(this.plugin.home, own, host.header.id)
  }

  /** @param {string} id */
  running(id) {
    const host = this.plugin.ctx.get('sessions')?.get(id)
    return host ? this.of(host) : undefined
  }

  /** Reads a session that is not running from DSH's store, without resuming it. @param {string} id */
  async find(id) {
    const known = () => this.running(id) ?? this.#open.get(id)
    const missing = new Refusal(say('noSuchSession', { id: JSON.stringify(id) }), 404)
    const read = () =>
      this.plugin.ctx
        .get('sessionQuery')
        ?.readSurface(id)
        .catch((error) => Promise.reject(codeOf(error) === 'SESSION_QUERY_SESSION_NOT_FOUND' ? missing : error))
    const surface = known() ? undefined : await read()
    const session = known()
    if (session) return session.ready.then(() => session)
    if (!surface) throw missing
    const messages = Object.freeze(surface.events.map(({ data }) => data.message ?? data))
    const idle = this.of({ header: surface.session, deriveMessages: () => messages })
    this.#idle.unshift(idle)
    for (const old of this.#idle.splice(MAX_IDLE_SESSIONS)) if (this.#open.get(old.id) === old) this.#close(old.id)
    return idle.ready.then(() => idle)
  }

  /** @param {string} id */
  #close(id) {
    this.#open.get(id)?.close()
    this.#open.delete(id)
  }
}
