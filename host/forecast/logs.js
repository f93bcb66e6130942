// Finds the session logs in DSH's home: sessions/<project>/<session>/session.v4.jsonl.zstd.
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { codeOf, messageOf } from '../faults.js'
import { SessionFiles } from '../storage/stored.js'

/** @import { Core } from '../core/index.js' */
/** @import { Log } from './run.js' */
/** @typedef {{ path: string, modified?: number, skip?: Log['skip'] }} Found */

/** Format 0 has no number in its name. */
const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/
const SQLITE = join('.segments', 'sessions.sqlite')
/** A log's header is its first line, and far shorter than this. */
const HEADER_BYTES = 1 << 16
const DAY_MS = 86_400_000

/** @param {string} folder @param {number} depth How far below it the sessions' own folders are. @returns {Found[]} */
function findLogs(folder, depth = 2) {
  try {
    const names = readdirSync(folder).sort()
    if (depth > 0) return names.flatMap((name) => findLogs(join(folder, name), depth - 1))
    // A session that DSH has converted keeps its older files.
    const format = (/** @type {string} */ name) => Number(LOG_NAME.exec(name)?.[1] ?? 0)
    const newest = names.filter((name) => LOG_NAME.test(name)).sort((a, b) => format(a) - format(b))
    return newest.slice(-1).map((name) => {
      const found = statSync(join(folder, name))
      if (!found.isFile()) throw new Error(`${name} is not a file`)
      return { path: join(folder, name), modified: found.mtimeMs }
    })
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '')) return []
    return [{ path: folder, skip: { reason: 'damaged', cause: messageOf(error) } }]
  }
}

/** Null where it cannot be read. @param {Core} core @param {string} path */
function headerOf(core, path) {
  const [engine, start] = [core.open(), Buffer.alloc(HEADER_BYTES)]
  let file
  try {
    file = openSync(path, 'r')
    return engine.exchange('logHeader', null, start.subarray(0, readSync(file, start))).value
  } catch {
    return null
  } finally {
    if (file !== undefined) closeSync(file)
    engine.close()
  }
}

/** @param {Core} core @param {string} home */
export function storedHeaders(core, home) {
  return findLogs(join(home, 'sessions')).flatMap(({ path, skip }) => (skip ? [] : (headerOf(core, path) ?? [])))
}

/**
 * @param {Core} core @param {string} home DSH's. @param {import('../protocol.js').Period} period
 * @returns {(Log & { id: string })[]}
 */
export function storedLogs(core, home, { now, days = Number.POSITIVE_INFINITY }) {
  const root = join(home, 'sessions')
  const found = findLogs(root).filter(({ modified = now }) => modified >= now - days * DAY_MS)
  if (existsSync(join(root, SQLITE))) found.push({ path: join(root, SQLITE), skip: { reason: 'sqlite', cause: '' } })
  return found.map(({ path, skip }) => {
    const id = headerOf(core, path)?.id ?? basename(dirname(path))
    const ledger = () => new SessionFiles(join(home, 'dsh-diet'), id).readLedger()
    return { id, name: relative(home, path), skip, ledger, read: () => [readFileSync(path)] }
  })
}
