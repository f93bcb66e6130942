// One pass over the archive: gathers the facts, has the core make a plan, and carries it out.
import { existsSync } from 'node:fs'
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { orIfAbsent, replaceSync } from '../files.js'
import { isLedger, SessionFiles, StoredFile, storedSessions } from '../stored.js'

/** @import { ArchiveFacts, ArchiveFile, ArchivePlan, Task } from '../../protocol.js' */
/**
 * @typedef {object} Archive What a pass needs of it.
 * @property {string} dir
 * @property {string} owner
 * @property {import('../../protocol.js').ArchiveWords} words
 * @property {(path: string, bytes: number) => boolean} isTombstone
 * @property {import('./index.js').Host} host
 */

/** @param {Archive} archive @param {Task} task */
export async function makePass(archive, task) {
  const { core } = archive.host
  let facts = await gather(archive, task)
  let plan = core.ask('planArchive', facts)
  if (plan.forksToRead.length > 0) {
    for (const id of plan.forksToRead) await readFork(archive, id, facts.files)
    facts = await gather(archive, task)
    plan = core.ask('planArchive', facts)
  }
  await carryOut(archive, plan, facts)
  return plan
}

/** @param {Archive} archive @param {Task} task @returns {Promise<ArchiveFacts>} */
async function gather(archive, task) {
  const { ctx, home, maxBytes } = archive.host
  // Files before claims, and claims before DSH's list: what starts meanwhile is then never seen without its owner.
  const [files, sessions] = [await listFiles(archive, ''), await storedSessions(home)]
  const paths = [...sessions.keys()].map((id) => new SessionFiles(home, id).claims.path)
  const indexes = []
  for (const path of [join(archive.dir, 'index.jsonl'), ...paths]) {
    const bytes = await readFile(path).catch(orIfAbsent(undefined))
    if (bytes) indexes.push({ path, text: new TextDecoder().decode(bytes) })
  }
  const listed = (await ctx.get('sessionQuery')?.listSessions())?.map(({ header }) => header) ?? null
  for (const header of listed ?? []) if (sessions.has(header.id)) new SessionFiles(home, header.id).noteLog(ctx, header)
  const stored = [...sessions].map(([id, found]) => {
    const log = new SessionFiles(home, id).log.read().text
    // Where the whole store is missing, it has moved or is not mounted.
    const isLogGone = log ? !existsSync(log) && existsSync(dirname(dirname(log))) : null
    return { id, idleMs: Date.now() - Math.max(...found.map(({ mtimeMs }) => mtimeMs)), isLogGone }
  })
  return { task, maxBytes: maxBytes(), owner: archive.owner, files, indexes, stored, listed }
}

/** The files of a folder, and at the top those of its subfolders. @param {Archive} archive @param {string} folder */
async function listFiles(archive, folder) {
  /** @type {ArchiveFile[]} */
  let files = []
  const names = await readdir(join(archive.dir, folder)).catch(folder ? () => [] : orIfAbsent([]))
  for (const name of names.map((name) => folder + name)) {
    const path = join(archive.dir, name)
    const found = await stat(path).catch(() => undefined)
    if (found?.isDirectory() && !folder) files = files.concat(await listFiles(archive, `${name}/`))
    if (!found?.isFile()) continue
    files.push({
      name,
      bytes: found.size,
      ageMs: Date.now() - found.mtimeMs,
      isTombstone: archive.isTombstone(path, found.size),
    })
  }
  return files
}

/**
 * A log that cannot be read is tried again at the next pass.
 * @param {Archive} archive @param {string} session @param {ArchiveFile[]} files
 */
async function readFork({ host: { core, ctx, home } }, session, files) {
  const read = await ctx
    .get('sessionQuery')
    ?.readSession(session)
    .catch(() => undefined)
  if (!read) return
  const request = { session, log: JSON.stringify(read.events), originals: files.map(({ name }) => name) }
  const lines = core.ask('inheritedClaims', request).map((claim) => `\n${JSON.stringify(claim)}`)
  new SessionFiles(home, session).claims.append(lines.join(''))
}

/**
 * Claims go after their files, and a deleted session's files last, so that the next pass can finish the work.
 * @param {Archive} archive @param {ArchivePlan} plan @param {ArchiveFacts} facts
 */
async function carryOut({ dir, words, host: { core, home } }, plan, facts) {
  for (const name of plan.delete) await rm(join(dir, name), { force: true })
  // Written in place, since on Windows a removed name stays taken while the file is open.
  for (const name of plan.replaceWithTombstone) await writeFile(join(dir, name), words.purged, { mode: 0o600 })
  for (const [fallback, name] of plan.shrink)
    if (existsSync(join(dir, fallback))) replaceSync(join(dir, fallback), join(dir, name))
  for (const { path, text } of plan.indexes) {
    const known = facts.indexes.find((index) => index.path === path)?.text ?? ''
    new StoredFile(path).rewrite((now) => (now.startsWith(known) ? text + now.slice(known.length) : now))
  }
  const forgotten = new Set(plan.forgotten)
  for (const { id } of forgotten.size > 0 ? facts.stored : []) {
    const onlySearches = !forgotten.has(id)
    new SessionFiles(home, id).entries.rewrite((ledger) => core.ask('forgetText', { ledger, onlySearches }))
    await setImmediate()
  }
  if (forgotten.size === 0) return
  for (const [id, found] of await storedSessions(home)) {
    const goes = (/** @type {string} */ path) =>
      path.endsWith('.draft') ? forgotten.has(id) : plan.deleted.includes(id) && !isLedger({ path })
    for (const { path } of found) if (goes(path)) await rm(path, { force: true })
  }
}
