// Finds where a fork came from, which later builds of DSH do not say. Ids survive a fork, so each session leaves its
// name under the first id in its own part of the log.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** @import { HostSession, LogEvent } from '../dsh.js' */

/** The ids of messages and commands. @param {readonly { data: unknown }[]} events */
function idsIn(events) {
  const given = /** @type {readonly LogEvent[]} */ (events)
  return given.flatMap(({ data }) => data?.commandId ?? (data?.role ? data : data?.message)?.id ?? [])
}

/** @param {string} home @param {string} id */
const fileOf = (home, id) => join(home, 'origins', `${encodeURIComponent(id)}.txt`)

/** @param {string} home @param {HostSession} host @returns Whether the session has an id of its own by now. */
export function markOrigin(home, host) {
  // Of a session that is only looked at we have the messages, and those of a fork may not be its own.
  const shown = () => (host.header.isSeeded ? [] : host.deriveMessages().map((data) => ({ data })))
  const [id] = idsIn(host.snapshotEvents?.(host.inheritedEventCount) ?? shown())
  if (id && !existsSync(fileOf(home, id))) {
    mkdirSync(join(home, 'origins'), { recursive: true, mode: 0o700 })
    writeFileSync(fileOf(home, id), host.header.id, { mode: 0o600 })
  }
  return Boolean(id)
}

/** The session that wrote the last part of what a fork copied. @param {string} home @param {HostSession} host */
export function findOrigin(home, host) {
  const copied = host.snapshotEvents?.().slice(0, host.inheritedEventCount ?? 0) ?? []
  const id = idsIn(copied).findLast((id) => existsSync(fileOf(home, id)))
  return id && readFileSync(fileOf(home, id), 'utf8')
}
