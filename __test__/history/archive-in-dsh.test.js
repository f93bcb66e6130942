import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { bash, boot, read, together } from '../support/dsh.js'
import { archivePath, eager, report, set, storedPath, works } from './support.js'

const dsh = await boot()
const folder = join(dsh.home, 'dsh-diet')
const textOf = (path) => readFileSync(path, 'utf8')
const isWhole = (path) => existsSync(path) && statSync(path).size > 300_000
const filesIn = (dir) =>
  readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile())
const pathIn = (result) => /are in (\S+\.txt)/.exec(result)?.[1]
const longOutput = (topic) => bash(`seq -f '${topic} %020g' 14000`)
const logFolder = ({ id }) =>
  filesIn(join(dsh.home, 'sessions'))
    .map(dirname)
    .find((dir) => dir.endsWith(id))

/** Has an output of about 350 kB cut, and returns its only copy. */
const cut = async (session, topic) =>
  pathIn((await session.prompt('List it.', [longOutput(topic), 'Done.'])).results.at(-1))

/** Passes take turns, so a search ends after the one that is under way. */
const settle = (session) => session.command('/diet find nothing')

const setArchiveDir = (archiveDir) =>
  writeFileSync(
    join(dsh.home, 'profiles', 'web', 'cordis.patch.yml'),
    JSON.stringify([{ id: 'dsh-diet', config: { archiveDir } }]),
  )

async function restartAfter(change) {
  await dsh.stop()
  change()
  await dsh.start()
  const session = await dsh.session()
  await session.prompt('Hello.')
  await settle(session)
  return session
}

test('a purge keeps what any fork names, and says so', async () => {
  const parent = await dsh.session()
  const inherited = await cut(parent, 'old')
  const first = await parent.fork()
  const later = await cut(parent, 'new')
  await parent.command('/diet purge')
  assert.deepEqual([inherited, later].map(isWhole), [true, false])
  const second = await parent.fork()
  assert.match((await first.command('/diet purge')).text, /^Nothing was deleted.\nKept for other sessions/)
  assert.ok(isWhole(inherited))
  await second.command('/diet purge')
  assert.match(textOf(inherited), /^\[dsh-diet removed this original, since the user purged it/)
})

test('each result has a file of its own, in a folder that holds only its workspace', async () => {
  const elsewhere = join(dsh.home, 'other project')
  mkdirSync(elsewhere)
  const first = await cut(await dsh.session(), 'same')
  writeFileSync(first, textOf(first).replace('same', 'else'))
  const [again, other] = [
    await cut(await dsh.session(), 'same'),
    await cut(await dsh.session({ cwd: elsewhere }), 'own'),
  ]
  assert.match(textOf(again), /^same/)
  assert.equal(dirname(again), dirname(first))
  assert.ok(filesIn(dirname(other)).every((path) => !/same|else/.test(textOf(path).replace(/^\[.*/, ''))))
})

test('cancelling a turn stops a large sweep', async () => {
  const session = await set(await dsh.session(), { keepRecentSteps: 1 })
  const own = dirname(await cut(session, 'first'))
  await session.prompt('Work.', [together(...works('many', 80)), ...works('few', 2), 'Done.'])
  await session.command('/diet now anyway')
  const before = readdirSync(own).length
  await session.evaluate((ctx, agent, own) => {
    const watcher = process.getBuiltinModule('node:fs').watch(own, () => {
      watcher.close()
      ctx.sessionController.cancel({ sessionId: agent.id })
    })
  }, own)
  assert.equal((await session.attempt('More.')).kind, 'aborted')
  assert.ok(readdirSync(own).length - before < 5)
  assert.ok((await session.prompt('Again.')).results.slice(1, 81).every(archivePath))
})

test('after a purge only stand-ins hold a secret, and after a deletion nothing does, but the money stays', async () => {
  const holders = () => filesIn(folder).filter((path) => textOf(path).includes('s3cr3t'))
  const session = await eager(dsh)
  const login = bash(`seq -f 'key s3cr3t %020g' 14000 # --token s3cr3t`)
  await session.prompt('Log in.', [login, login, ...works('later', 3), 'Done.'])
  await session.command('/diet find s3cr3t')
  await session.command('/diet details')
  const fork = await session.fork()
  await fork.prompt('Go on.')
  assert.ok([session, fork].every((one) => holders().includes(storedPath(dsh, one, 'ledger.jsonl'))))
  const { totals } = await report(dsh, session)
  await fork.command('/diet purge all')
  assert.deepEqual(
    holders().filter((path) => !path.endsWith('.record.json')),
    [],
  )
  assert.deepEqual((await report(dsh, session)).totals, totals)

  const ledger = textOf(storedPath(dsh, session, 'ledger.jsonl'))
  await restartAfter(() => {
    for (const one of [session, fork]) rmSync(logFolder(one), { recursive: true })
  })
  assert.deepEqual(holders(), [])
  assert.deepEqual(
    filesIn(folder).filter((path) => path.includes(session.id)),
    [storedPath(dsh, session, 'ledger.jsonl')],
  )
  assert.equal(textOf(storedPath(dsh, session, 'ledger.jsonl')), ledger)
})

test("a deleted session's originals go unasked, but not those of a fork, or of a log that is only unreadable", async () => {
  const [deleted, damaged] = [await dsh.session(), await dsh.session()]
  const inherited = await cut(deleted, 'one')
  await deleted.fork()
  const files = [inherited, await cut(deleted, 'two'), await cut(damaged, 'six')]
  await restartAfter(() => {
    rmSync(logFolder(deleted), { recursive: true })
    for (const path of filesIn(logFolder(damaged))) writeFileSync(path, 'garbage')
  })
  assert.deepEqual(files.map(isWhole), [true, false, true])
  rmSync(logFolder(damaged), { recursive: true })
})

test('at the cap a long copy shrinks to what stock logs, a short one stays, and then results go as on stock', async () => {
  const [quiet, noisy] = [await dsh.session(), await dsh.session()]
  await quiet.command('/diet purge all')
  await dsh.configure({ archiveMaxMegabytes: 1 })
  const build = bash(`seq -f '   Compiling crate%g v1.0.0' 1100 # cargo build`)
  const short = pathIn(
    (await set(quiet, { maxInlineChars: 8000 }).then(() => quiet.prompt('Build.', [build, 'Done.']))).results.at(-1),
  )
  const [before, long] = [textOf(short), await cut(noisy, 'first')]
  let result
  for (let n = 0; n < 40 && (n === 0 || pathIn(result)); n++) {
    result = (await noisy.prompt('More.', [longOutput(`next${n}`), 'Done.'])).results.at(-1)
    await settle(noisy)
  }
  assert.equal(textOf(short), before)
  const [heading, ...rest] = textOf(long).split('\n')
  assert.match(heading, /archive was full, so this is only the part of the output that DSH itself keeps/)
  for (const logged of [rest.join('\n'), result])
    assert.match(logged, /^.{45000,}\(Omitted \d+ bytes\. Full formatted/s)
  assert.match((await noisy.command('/diet')).text, /Warning: The archive is at its cap of 1 MB/)
  await dsh.configure({ archiveMaxMegabytes: 100 })
  await noisy.prompt('Wait.')
  await settle(noisy)
  assert.ok(isWhole(await cut(noisy, 'last')))
})

test('a purge in one home leaves the originals of another that shares its archive', async () => {
  const archiveDir = join(dsh.home, 'shared')
  const other = await boot({ settings: { archiveDir } })
  await restartAfter(() => setArchiveDir(archiveDir))
  const session = await dsh.session()
  const files = [await cut(session, 'same'), await cut(await other.session(), 'same')]
  await session.command('/diet purge all')
  assert.deepEqual(files.map(isWhole), [false, true])
})

test('after the archive has moved, the notice of a cut result leads to its new place', async () => {
  const [from, to] = ['here', 'there'].map((name) => join(dsh.home, name))
  await restartAfter(() => setArchiveDir(from))
  const session = await dsh.session()
  const old = await cut(session, 'moved')
  await restartAfter(() => {
    renameSync(from, to)
    setArchiveDir(to)
  })
  const path = pathIn((await session.prompt('Where is it?')).results[0])
  assert.equal(path, old.replace(from, to))
  assert.match((await session.prompt('Read it.', [read(path, { limit: 2 }), 'Done.'])).results.at(-1), /1: moved 0+1\n/)
})
