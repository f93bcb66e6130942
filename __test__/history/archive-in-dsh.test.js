import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, watch } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, boot, together } from '../support/dsh.js'
import { archivePath, eager, set, works } from './support.js'

const dsh = await boot()
const archive = join(dsh.home, 'dsh-diet', 'archive')
const originals = () => readdirSync(archive).filter((name) => name.endsWith('.txt'))
const isWhole = (path) => statSync(path).size > 1000

/** Has an output of about 300 kB cut, and returns its only copy. */
async function cut(session, topic) {
  const { results } = await session.prompt('List it.', [bash(`seq -f '${topic} %020g' 12000`), 'Done.'])
  return /in (\S+\.txt)/.exec(results.at(-1))[1]
}

test('a purge in the parent leaves a fork what it names, and nothing else', async () => {
  const parent = await dsh.session()
  const inherited = await cut(parent, 'old')
  const fork = await parent.fork()
  const later = await cut(parent, 'new')
  await parent.command('/diet purge')
  assert.deepEqual([inherited, later].map(isWhole), [true, false])
  await fork.command('/diet purge')
  assert.match(readFileSync(inherited, 'utf8'), /^\[dsh-diet removed this original/)
})

test('cancelling a turn stops a large sweep', async () => {
  const session = await set(await dsh.session(), { keepRecentSteps: 1 })
  await session.prompt('Work.', [together(...works('many', 80)), ...works('few', 2), 'Done.'])
  await session.command('/diet now')
  const before = originals().length
  await session.evaluate((ctx, agent, archive) => {
    const watcher = process.getBuiltinModule('node:fs').watch(archive, () => {
      watcher.close()
      ctx.sessionController.cancel({ sessionId: agent.id })
    })
  }, archive)
  assert.equal((await session.attempt('More.')).kind, 'aborted')
  assert.ok(originals().length - before < 5)
  assert.ok((await session.prompt('Again.')).results.slice(0, 80).every(archivePath))
})

test("a deleted session's only copy goes before an older one of a session that DSH still has", async () => {
  await dsh.configure({ archiveMaxMegabytes: 1 })
  const [kept, deleted] = [await dsh.session(), await dsh.session()]
  await kept.command('/diet purge all')
  const files = [await cut(kept, 'one'), await cut(deleted, 'two'), await cut(kept, 'six')]
  await dsh.stop()
  const [project] = readdirSync(join(dsh.home, 'sessions'))
  rmSync(join(dsh.home, 'sessions', project, deleted.id), { recursive: true })
  await dsh.start()
  files.push(await cut(kept, 'ten'))
  await kept.command('/diet find nothing')
  assert.deepEqual(files.map(isWhole), [true, false, true, true])
})

test('while the archive is full of files in use a step leaves it alone, and a higher cap lets the rest in', async () => {
  const session = await eager(dsh)
  const large = (n) => bash(`seq -f 'job ${n} prints its row %g' 900`)
  await set(session, { trimOutput: false })
  await session.prompt('Work.', [together(...Array.from({ length: 50 }, (_, n) => large(n))), 'Done.'])
  await session.prompt('More.')
  const changes = []
  const watcher = watch(archive, (_, name) => changes.push(name))
  const { results } = await session.prompt('More.').finally(() => watcher.close())
  const files = results.map(archivePath).filter(Boolean)
  assert.ok(files.length > 30 && files.length < 50 && files.every((file) => existsSync(file)))
  assert.deepEqual(changes, [])
  await dsh.configure({ archiveMaxMegabytes: 2 })
  assert.ok((await session.prompt('More.')).results.every(archivePath))
})
