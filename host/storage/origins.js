// Finds where a fork came from, which later builds of DSH do not say. Ids survive a fork, so each session leaves its
// name under an id of its own whenever a process first sees it at work.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** @import { LogEvent } from '../dsh.js' */

/** The id of an event's message or command. @param {Pick<LogEvent, 'data'>} event */
export const idIn = ({ data }) => data?.commandId ?? (data?.role ? data : data?.message)?.id

/** @param {string} home @param {string} id */
const fileOf = (home, id) => join(home, 'origins', `${encodeURIComponent(id)}.txt`)

/** @param {string} home @param {string} id @param {string} session */
export function markOrigin(home, id, session) {
  if (existsSync(fileOf(home, id))) return
  mkdirSync(join(home, 'origins'), { recursive: true, mode: 0o700 })
  writeFileSync(fileOf(home, id), session, { mode: 0o600 })
}

/** The session that wrote the last part of what a fork copied. @param {string} home @param {LogEvent[]} copied */
export function findOrigin(home, copied) {
  const id = copied.map(idIn).findLast((id) => id && existsSync(fileOf(home, id)))
  return id && readFileSync(fileOf(home, id), 'utf8')
}
