// After each fault the turn completes, and every result is in the request or in the file that it names.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { bash, boot } from '../support/dsh.js'
import { archived, archivePath, eager, lines, ownWarnings, report, storedPath, work, works } from './support.js'

const dsh = await boot()
const folder = join(dsh.home, 'dsh-diet')
const archive = join(folder, 'archive')
const mount = (...args) => spawnSync('mount', args).status === 0

function assertWhole({ results }, topic) {
  assert.deepEqual(
    results.map((text) => (archivePath(text) ? archived(text) : text)),
    results.map((_, n) => lines(`${topic} ${n}`, 60)),
  )
  return results.map((text) => Boolean(archivePath(text)))
}

/** Runs the test with a small disk in place of a folder. That takes the private mounts of `npm test` on Linux. */
async function onSmallDisk(t, path, run) {
  mkdirSync(path, { recursive: true })
  if (!mount('-t', 'tmpfs', '-o', 'size=256k', 'tmpfs', path)) return t.skip('no disk can be mounted here')
  try {
    await run(() => assert.throws(() => writeFileSync(join(path, 'filler'), Buffer.alloc(1 << 20)), { code: 'ENOSPC' }))
  } finally {
    spawnSync('umount', ['--lazy', path])
  }
}

test('a full or read-only archive skips new items, keeps earlier sweeps and warns once', async (t) => {
  for (const fault of ['ENOSPC', 'EROFS']) {
    await onSmallDisk(t, archive, async (fill) => {
      const session = await eager(dsh)
      const steps = works('job', 5)
      await session.prompt('Work.', [...steps.slice(0, 2), 'Done.'])
      if (fault === 'ENOSPC') fill()
      else assert.ok(mount('-o', 'remount,ro', archive))
      assert.deepEqual(assertWhole(await session.prompt('More.', [...steps.slice(2), 'Done.']), 'job'), [
        true,
        false,
        false,
        false,
        false,
      ])
      assert.equal(ownWarnings(dsh).filter((warning) => warning.includes(session.id)).length, 1)
      assert.match(
        (await session.command('/diet')).text,
        new RegExp(`Warning: Failed while archiving swept text: ${fault}`),
      )
    })
  }
})

test('with no room for the record nothing is swept, and a switch says that it was not saved', (t) =>
  onSmallDisk(t, folder, async (fill) => {
    const session = await eager(dsh)
    fill()
    assert.deepEqual(assertWhole(await session.prompt('Work.', [...works('job', 3), 'Done.']), 'job'), [
      false,
      false,
      false,
    ])
    assert.match((await session.command('/diet off')).text, /record was not saved: ENOSPC/)
    assert.equal((await report(dsh, session)).enabled, true)
  }))

test('a deleted archive is written again, and one that cannot be brings the text back until it can', async () => {
  const session = await eager(dsh)
  await session.prompt('Work.', [...works('job', 2), 'Done.'])
  rmSync(archive, { recursive: true })
  assert.deepEqual(assertWhole(await session.prompt('More.'), 'job'), [true, true])
  rmSync(archive, { recursive: true })
  writeFileSync(archive, 'a file where the folder was')
  assert.deepEqual(assertWhole(await session.prompt('More.'), 'job'), [false, false])
  rmSync(archive)
  assert.deepEqual(assertWhole(await session.prompt('More.'), 'job'), [true, true])
})

test('when one archive file has gone, one that was overwritten is written again too', async () => {
  const session = await eager(dsh)
  await session.prompt('Work.', [...works('chore', 2), 'Done.'])
  const [gone, overwritten] = (await session.prompt('More.')).results.map(archivePath)
  await session.prompt('More.')
  rmSync(gone)
  writeFileSync(overwritten, 'evicted')
  assert.deepEqual(assertWhole(await session.prompt('More.'), 'chore'), [true, true])
})

test("old results stay where the model's tools cannot reach the archive", async () => {
  await dsh.evaluate((ctx) => {
    const fs = ctx.get('fs')
    fs.processPathFromHostPath = (path) => (path.endsWith('archive') ? undefined : path)
  })
  const session = await eager(dsh)
  const request = await session.prompt('Work.', [...works('job', 2), 'Done.'])
  await dsh.evaluate((ctx) => delete ctx.get('fs').processPathFromHostPath)
  assert.deepEqual(assertWhole(request, 'job'), [false, false])
  assert.equal(request.texts('thinking')[0], 'About the job 0.')
  assert.match((await report(dsh, session)).warnings[0].text, /cannot reach the archive/)
})

test('20 sessions at once, in two processes on one home', async () => {
  const other = await dsh.another()
  const sessions = []
  for (let n = 0; n < 22; n++) sessions.push(await eager(n < 20 ? dsh : other))
  const topic = (n) => `crowd ${n % 4}`
  const requests = await Promise.all(
    sessions.map((session, n) => session.prompt('Work.', [...works(topic(n), 3), 'Done.'])),
  )
  for (const [n, request] of requests.entries()) assert.deepEqual(assertWhole(request, topic(n)), [true, true, false])
  await other.stop()
})

test('two processes on one session keep each other’s sweeps, overrides and counts', async () => {
  const other = await dsh.another()
  const session = await dsh.session()
  await session.prompt('Work.', [...works('job', 5), 'Done.'])
  const settings = async (at, json) => (await at.fetch(`api/diet/settings?sessionId=${session.id}`, { json })).json()
  await dsh.evaluate((ctx, id) => ctx.get('sessions').flush(ctx.get('sessions').get(id)), session.id)
  assert.equal((await report(other, session)).requests, 6)
  await session.command('/diet now')
  const swept = await session.prompt('More.')
  await settings(dsh, { keepRecentSteps: 9 })
  await settings(other, { stripMiddle: true })
  for (const at of [dsh, other]) {
    assert.deepEqual((await settings(at)).overrides, { keepRecentSteps: 9, stripMiddle: true })
    assert.equal((await report(at, session)).requests, 7)
  }
  assert.ok(archivePath(swept.results[0]))
  assert.deepEqual((await session.prompt('More.')).results, swept.results)
  await other.stop()
})

test('a message of a shape that we do not know passes through, and the rest is still trimmed', async () => {
  const session = await eager(dsh)
  await dsh.evaluate((ctx, id) => {
    const odd = [
      { role: 'oracle', content: 'no list' },
      null,
      { role: 'tool', content: [null, { type: 'text', text: 7 }, { type: 'hologram' }] },
    ]
    const llm = ctx.get('llm')
    const add = (request, next) => {
      const isPlain = request.sessionId === id && !request.purpose && !request.odd
      return isPlain ? llm.stream({ ...request, odd: 'added', messages: [...odd, ...request.messages] }) : next()
    }
    const remove = (request, next) => {
      if (request.odd !== 'added') return next()
      globalThis.oddSurvived = odd.every((message, at) => request.messages[at] === message)
      return llm.stream({ ...request, odd: 'removed', purpose: 'test', messages: request.messages.slice(odd.length) })
    }
    ctx.on('llm/stream', add, { global: true, prepend: true })
    ctx.on('llm/stream', remove, { global: true })
  }, session.id)
  assert.deepEqual(assertWhole(await session.prompt('Work.', [...works('job', 2), 'Done.']), 'job'), [true, false])
  assert.equal(await dsh.evaluate(() => globalThis.oddSurvived), true)
  assert.deepEqual((await report(dsh, session)).warnings, [])
})

test('disabled and enabled in a running host, it lets go of everything and then sends what it did before', async () => {
  const session = await eager(dsh)
  await session.prompt('Work.', [...works('job', 2), 'Done.'])
  const { results } = await session.prompt('More.')
  const setDisabled = (disabled) =>
    dsh.evaluate(async (ctx, disabled) => {
      const loader = ctx.get('loader')
      await [...loader.entries()].find(({ options }) => options.id === 'dsh-diet').update({ disabled })
      await loader.await()
      return Object.hasOwn(ctx.get('tokenMeter'), 'measure')
    }, disabled)
  assert.equal(await setDisabled(true), false)
  assert.deepEqual(assertWhole(await session.prompt('More.'), 'job'), [false, false])
  await assert.rejects(session.command('/diet'), /no such command/)
  assert.equal(await setDisabled(false), true)
  assert.deepEqual((await session.prompt('More.')).results, results)
  assert.equal((await report(dsh, session)).requests, 5)
})

test('kill -9 in the middle of a write leaves nothing that a purge misses, and damaged records are kept as they are', async () => {
  const damages = ['{"format": 1, "sweeps": [', '{"kind": "format", "format": 9}', '\0\0']
  const sessions = []
  for (const _ of [...damages, 'killed']) {
    sessions.push(await eager(dsh))
    await sessions.at(-1).prompt('Work.', [...works('job', 2), 'Done.'])
  }
  const killed = sessions.pop()
  const own = dirname(archivePath((await killed.prompt('Rest.')).results[0]))
  const dead = new Promise((resolve) => {
    const watcher = watch(own, (event) => {
      if (event !== 'change') return
      watcher.close()
      resolve(dsh.kill())
    })
  })
  killed.attempt('Flood.', [bash(`seq -f 'line %g of a very long log' 900000`)]).catch(() => {})
  await dead
  const holdsFlood = () =>
    readdirSync(own).some((name) => readFileSync(join(own, name), 'utf8').includes('very long log'))
  assert.ok(holdsFlood())
  const parts = ['record.json', 'ledger.jsonl']
  for (const [n, session] of sessions.entries())
    for (const part of parts) writeFileSync(storedPath(dsh, session, part), damages[n])

  await dsh.start()
  const { results } = await killed.prompt('Go on.', [work('job 2'), 'Done.'])
  assert.deepEqual(assertWhole({ results: results.slice(0, 2) }, 'job'), [true, true])
  for (const session of sessions) {
    assert.deepEqual(assertWhole(await session.prompt('Go on.'), 'job'), [false, false])
    assert.equal((await session.command('/diet off')).kind, 'error')
    assert.match((await session.command('/diet')).text, /record\.json cannot be read, and is kept as it is/)
  }
  for (const [n, session] of sessions.entries())
    for (const part of parts) assert.equal(readFileSync(storedPath(dsh, session, part), 'utf8'), damages[n])
  await killed.command('/diet purge all')
  assert.ok(!holdsFlood())
})
