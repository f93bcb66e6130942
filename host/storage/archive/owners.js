// Which of DSH's sessions name a file. The index says who archived it, and a fork's log says what it inherited.

/** @import { Catalog } from './catalog.js' */
/** @typedef {{ id: string, parentSession?: string, isSeeded?: boolean, delegationDepth?: number }} Header */
/**
 * @typedef {object} SessionStore What the archive uses of DSH's `sessionQuery`.
 * @property {() => Promise<{ header: Header }[]>} listSessions
 * @property {(id: string) => Promise<{ events: unknown[] }>} readSession
 */

const NAMES = /[0-9a-f]{12}\.txt/g

export class Owners {
  /** @type {Set<string>} */
  #forksRead = new Set()

  /**
   * @param {Catalog} catalog
   * @param {() => SessionStore | undefined} store
   */
  constructor(catalog, store) {
    this.catalog = catalog
    this.store = store
  }

  /**
   * Lists DSH's sessions, and gives each fork that outlives its parent entries of its own.
   * @param {string} [leaving] A session whose entries are about to go.
   */
  async list(leaving) {
    const store = this.store()
    if (!store) return undefined
    const headers = new Map((await store.listSessions()).map(({ header }) => [header.id, header]))
    for (const { id, isSeeded, parentSession = '' } of headers.values()) {
      const isHeir = parentSession === leaving
      if (!isSeeded || this.#forksRead.has(id) || (headers.has(parentSession) && !isHeir)) continue
      // One damaged log must not stop every purge, but it does stop its own parent's.
      const log = await store.readSession(id).catch((error) => (isHeir ? Promise.reject(error) : undefined))
      if (log) await this.#inherit(id, log.events)
    }
    return headers
  }

  /**
   * @param {string} session
   * @param {unknown[]} events
   */
  async #inherit(session, events) {
    const names = new Set(events.flatMap((event) => JSON.stringify(event).match(NAMES) ?? []))
    await this.catalog.change(({ files }) => {
      const named = [...names].map((name) => files.get(name)?.entries ?? [])
      const inherited = named.filter((entries) => entries.every((entry) => entry.session !== session))
      this.catalog.append(inherited.flatMap((entries) => entries.slice(0, 1)).map((entry) => ({ ...entry, session })))
    })
    this.#forksRead.add(session)
  }

  /** The files that only deleted sessions name, oldest first. */
  async abandoned() {
    // Taken before the list, so that a session that starts meanwhile does not look deleted.
    const files = [...(await this.catalog.load()).files.values()]
    const headers = await this.list()
    if (!headers) return []
    return files.filter(({ entries }) => entries.length > 0 && !entries.some(({ session }) => headers.has(session)))
  }
}

/**
 * The subagents that a session started, and theirs.
 * @param {string} session
 * @param {Iterable<Header>} headers
 */
export function subagentsOf(session, headers) {
  const subagents = [...headers].filter(({ delegationDepth }) => delegationDepth)
  const family = new Set([session])
  for (const parent of family)
    for (const { id, parentSession } of subagents) if (parentSession === parent) family.add(id)
  family.delete(session)
  return family
}
