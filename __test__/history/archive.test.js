import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import {
  appendFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { fillArchive } from '../../bench/archive.js'
import { loadCore } from '../../host/core/index.js'
import { Archive } from '../../host/storage/archive/index.js'
import { firstMatch, search } from '../../host/storage/archive/search.js'

const core = loadCore()
const NOTICE = core.ask('evictedNotice', null)

/** `logs` stands for DSH's sessions: by id, the header's other fields and the text of the log. */
function open(t, maxBytes, inUse = [], logs = { s: {} }) {
  const parent = mkdtempSync(join(tmpdir(), 'dsh-diet-'))
  const store = {
    listSessions: async () => Object.entries(logs).map(([id, header]) => ({ header: { id, ...header } })),
    readSession: async (id) => ({ events: [logs[id].text ?? assert.fail('a damaged log')] }),
  }
  const policy = { maxBytes: () => maxBytes, inUse: () => new Set(inUse), core, sessions: () => store }
  const archive = new Archive(join(parent, '归档 folder'), policy)
  t.after(async () => {
    await archive.tidy()
    rmSync(parent, { recursive: true })
  })
  return archive
}

const reopen = ({ dir, policy }) => new Archive(dir, policy)
const entry = (kind, session = 's') => ({ session, kind, turn: 1, step: 1, tool: 'bash', summary: 'a "quoted"\nline' })
const originalsOf = (archive) => search(reopen(archive), '', { session: 's', limit: Infinity })
const isWhole = (path) => existsSync(path) && readFileSync(path, 'utf8') !== NOTICE
const NOTHING = { files: 0, bytes: 0, onlyCopies: 0, shared: 0, ofSubagents: 0 }
const textOf = (n, bytes) => `${n}\n`.padEnd(bytes, 'x')
const sizeOf = ({ dir }) => readdirSync(dir).reduce((sum, name) => sum + statSync(join(dir, name)).size, 0)

test('files are owner-only from their creation, whatever the umask', {
  skip: process.platform === 'win32',
}, async (t) => {
  const umask = process.umask(0)
  t.after(() => process.umask(umask))
  const archive = open(t, 1e6)
  const path = await archive.put('secret', entry('output'))
  const modes = [archive.dir, path, archive.catalog.path].map((file) => statSync(file).mode & 0o777)
  assert.deepEqual(modes, [0o700, 0o600, 0o600])
})

test('200 results of 5 MB stay within a cap of 100 MB, and a missing original says so', async (t) => {
  const archive = open(t, 100e6)
  const content = Buffer.alloc(5e6, 'x')
  const paths = []
  for (let n = 0; n < 200; n++) {
    content.write(`${n}\n`)
    paths.push(await archive.put(content, entry('output')))
    await archive.tidy()
    assert.ok(sizeOf(archive) <= 100e6)
  }
  assert.equal(readFileSync(paths[0], 'utf8'), NOTICE)
  assert.ok(readFileSync(paths[199]).equals(content))
  assert.equal((await originalsOf(archive)).length, paths.filter((path) => statSync(path).size === 5e6).length)
})

test('text that a log still has goes before an only copy, and text in use never goes', async (t) => {
  const inUse = []
  const archive = open(t, 35_000, inUse)
  const paths = []
  for (const [n, kind] of ['results', 'output', 'results'].entries())
    paths.push(await archive.put(textOf(n, 10_000), entry(kind)))
  inUse.push(basename(paths[0]))
  await archive.put(textOf(3, 10_000), entry('output'))
  assert.deepEqual(
    paths.map((path) => existsSync(path) && statSync(path).size),
    [10_000, 10_000, false],
  )
  await assert.rejects(archive.put(textOf(4, 30_000), entry('output')), /no room/)
  assert.equal(statSync(paths[1]).size, 10_000)
})

test('an evicted original comes back when it is stored again', async (t) => {
  const archive = open(t, 15_000)
  const path = await archive.put(textOf(0, 10_000), entry('output'))
  await archive.put(textOf(1, 10_000), entry('output'))
  assert.equal(await archive.put(textOf(0, 10_000), entry('output')), path)
  assert.equal(readFileSync(path, 'utf8'), textOf(0, 10_000))
})

test("half a line in the index costs no other, and a purge leaves what is not the archive's", async (t) => {
  const archive = open(t, 1e6)
  await archive.put('one', entry('results'))
  appendFileSync(archive.catalog.path, '{"file": "../../notes.txt"}\r\n{"time": "20')
  await archive.put('two', entry('results'))
  assert.equal((await originalsOf(archive)).length, 2)
  writeFileSync(join(archive.dir, 'notes.txt'), 'mine')
  const abandoned = await archive.draftPath()
  writeFileSync(abandoned, 'half')
  utimesSync(abandoned, 0, 0)
  assert.deepEqual(await reopen(archive).purge(), { ...NOTHING, files: 2, bytes: 6 })
  assert.deepEqual(readdirSync(archive.dir).sort(), ['index.jsonl', 'notes.txt'])
  assert.equal(readFileSync(archive.catalog.path, 'utf8'), '{"file": "../../notes.txt"}\r\n{"time": "20\n')
})

test('a purge keeps what a fork, another session or a subagent names, and counts what it deleted', async (t) => {
  const logs = { s: {}, other: {}, child: { parentSession: 's', delegationDepth: 1 } }
  const archive = open(t, 1e6, [], logs)
  const put = (text, kind, session) => archive.put(text, entry(kind, session))
  const [inherited, later, swept] = [await put('1', 'output'), await put('22', 'output'), await put('333', 'results')]
  await put('shared', 'output', 'other')
  const [shared, childs] = [await put('shared', 'output'), await put('child', 'output', 'child')]
  logs.fork = { parentSession: 's', isSeeded: true }
  await assert.rejects(archive.purge('s'), /a damaged log/)
  logs.fork.text = `All of it is in ${inherited}]`

  assert.deepEqual(await archive.purge('s'), { files: 2, bytes: 5, onlyCopies: 1, shared: 2, ofSubagents: 1 })
  assert.deepEqual([inherited, later, swept, shared, childs].map(isWhole), [true, false, false, true, true])
  assert.deepEqual([archive.locate(inherited), archive.locate(later)], [inherited, undefined])
  assert.deepEqual(await archive.purge('fork'), { ...NOTHING, files: 1, bytes: 1, onlyCopies: 1 })
  assert.deepEqual(await archive.purge(), { ...NOTHING, files: 2, bytes: 11, onlyCopies: 2 })
  assert.deepEqual(await reopen(archive).purge(), NOTHING)
  assert.equal(readFileSync(later, 'utf8'), NOTICE)
  assert.doesNotMatch(readFileSync(archive.catalog.path, 'utf8'), /quoted/)
})

test('what only a deleted session names is evicted first, but not what its fork inherited', async (t) => {
  const logs = { s: {} }
  const archive = open(t, 45_000, [], logs)
  const paths = []
  for (const [n, session] of ['s', 'deleted', 'deleted', 'deleted'].entries())
    paths.push(await archive.put(textOf(n, 10_000), entry(n ? 'output' : 'results', session)))
  await archive.put(textOf(1, 10_000), entry('output'))
  logs.fork = { isSeeded: true, text: paths[2] }
  await archive.put(textOf(4, 10_000), entry('output'))
  await archive.tidy()
  assert.deepEqual(paths.map(isWhole), [true, true, true, false])
})

test('a cap below the size of the index is reached, and the newest originals stay', async (t) => {
  const archive = open(t, 100_000)
  fillArchive(archive.dir, 3000, 500)
  assert.ok(statSync(archive.catalog.path).size > 400_000)
  const path = await archive.put(textOf(0, 10_000), entry('output'))
  await archive.tidy()
  assert.ok(sizeOf(archive) <= 100_000 && sizeOf(archive) > 80_000, `${sizeOf(archive)} bytes`)
  assert.ok(isWhole(path) && isWhole(join(archive.dir, '000000000bb7.txt')))
})

test('files that came or went behind the index are counted as they are', async (t) => {
  const archive = open(t, 25_000)
  fillArchive(archive.dir, 4, 10_000)
  const paths = [0, 1, 2, 3].map((n) => join(archive.dir, `00000000000${n}.txt`))
  for (const [n, path] of paths.entries()) utimesSync(path, 9 - n, 9 - n)
  rmSync(archive.catalog.path)
  await archive.tidy()
  assert.deepEqual(paths.map(isWhole), [true, true, false, false])

  rmSync(paths[0])
  const later = reopen(archive)
  await later.tidy()
  await later.put(textOf(0, 10_000), entry('output'))
  assert.ok(isWhole(paths[1]))
})

test('a write does not wait for a survey of the folder', async (t) => {
  const archive = open(t, 1e9)
  fillArchive(archive.dir, 3000, 10)
  rmSync(archive.catalog.path)
  const linesNow = () => readFileSync(archive.catalog.path, 'utf8').trimEnd().split('\n').length
  await archive.put('text', entry('results'))
  assert.equal(linesNow(), 1)
  await archive.tidy()
  assert.equal(linesNow(), 3001)
})

test('an index with CRLF, a BOM and empty lines reads the same, and an absurd size does not stop it', async (t) => {
  const archive = open(t, 1e6)
  const paths = [await archive.put('one', entry('output')), await archive.put('两', entry('results'))]
  const { path } = archive.catalog
  const absurd = `{"reset":"${'f'.repeat(12)}.txt","size":18446744073709551615}\n`
  writeFileSync(path, `\ufeff${readFileSync(path, 'utf8').replaceAll('\n', '\r\n\r\n')}`)
  assert.deepEqual(await reopen(archive).purge('s'), { ...NOTHING, files: 2, bytes: 6, onlyCopies: 1 })
  assert.deepEqual(paths.map(isWhole), [false, false])

  const kept = await archive.put('kept', entry('output'))
  appendFileSync(path, absurd)
  const later = reopen(archive)
  await later.put('new', entry('output'))
  await later.tidy()
  assert.ok(isWhole(kept))
})

test("a search takes the session's own files first, newer before older, and each once", async (t) => {
  const archive = open(t, 1e6)
  for (const [n, session] of ['s', 'other', 's', 'other'].entries())
    await archive.put(`hay ${n}`, entry('results', session))
  await archive.put('hay 0', entry('results', 'other'))
  const hits = await search(archive, 'HAY', { session: 's', limit: 9 })
  assert.deepEqual(
    hits.map(({ excerpt, session }) => `${excerpt} ${session}`),
    ['hay 0 s', 'hay 2 s', 'hay 3 other', 'hay 1 other'],
  )
})

test('an archive full of files in use says so beforehand, and a refusal touches nothing', async (t) => {
  const inUse = []
  const archive = open(t, 25_000, inUse)
  for (const n of [0, 1]) inUse.push(basename(await archive.put(textOf(n, 10_000), entry('results'))))
  await archive.tidy()
  const changed = statSync(archive.dir).mtimeMs
  await assert.rejects(archive.put(textOf(2, archive.room() + 1), entry('results')), { code: 'EFULL' })
  assert.equal(statSync(archive.dir).mtimeMs, changed)
  assert.ok(isWhole(await archive.put(textOf(2, archive.room()), entry('results'))))
})

test('a write does not wait for upkeep that hangs, nor for the lock of a process that died', async (t) => {
  const archive = open(t, 15_000)
  const first = await archive.put(textOf(0, 10_000), entry('output'))
  const listed = new Promise((resolve) => {
    archive.policy.sessions = () => ({ listSessions: () => new Promise((answer) => resolve(answer)) })
  })
  const lock = join(archive.dir, 'index.diet-lock')
  writeFileSync(lock, '')
  utimesSync(lock, 0, 0)
  const second = await archive.put(textOf(1, 10_000), entry('output'))
  assert.deepEqual([first, second].map(isWhole), [true, true])
  archive.policy.sessions = undefined
  ;(await listed)([{ header: { id: 's' } }])
  await archive.tidy()
  assert.deepEqual([first, second].map(isWhole), [false, true])
})

test('no line is lost when other processes rewrite the index meanwhile', async (t) => {
  const archive = open(t, 1e9)
  const script = `
    import { Archive } from ${JSON.stringify(import.meta.resolve('../../host/storage/archive/index.js'))}
    import { loadCore } from ${JSON.stringify(import.meta.resolve('../../host/core/index.js'))}
    const [dir, session] = process.argv.slice(1)
    const archive = new Archive(dir, { maxBytes: () => 1e9, inUse: () => new Set(), core: loadCore() })
    for (let n = 0; n < 150; n++) {
      await archive.put(session + n, { session, kind: 'results' })
      if (session.startsWith('purges')) await archive.purge(session)
    }`
  const run = (session) =>
    promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, archive.dir, session])
  let running = true
  const others = Promise.all(['purges a', 'purges b'].map(run)).finally(() => {
    running = false
  })
  let count = 0
  while (running) await archive.put(`own ${count++}`, entry('results'))
  await others
  assert.equal((await originalsOf(archive)).length, count)
})

test('a cancelled write leaves nothing', async (t) => {
  const archive = open(t, 1e6)
  const controller = new AbortController()
  const writing = archive.put('text', entry('results'), controller.signal)
  controller.abort()
  await assert.rejects(writing, { name: 'AbortError' })
  assert.deepEqual(readdirSync(archive.dir), [])
})

test('a search finds text across a wrap and across chunks, but does not join short lines', async (t) => {
  const head = `价格\r\nend of one\nstart of two\n${'row\n'.repeat(16_000)}`
  const path = await open(t, 1e6).put(`${head}${'🧪'.repeat(998)}Nee\ndle (1)\n`, entry('results'))
  const place = { line: 16_004, offset: Buffer.byteLength(head) }
  assert.deepEqual(await firstMatch(path, 'needle (1)'), { ...place, excerpt: `${'🧪'.repeat(30)}Needle (1)` })
  assert.equal((await firstMatch(path, '🧪'.repeat(998))).line, place.line)
  assert.equal((await firstMatch(path, 'dle')).line, place.line + 1)
  assert.equal(await firstMatch(path, 'onestart'), undefined)
})

test('a file that has gone is missed, whether a session has most of the archive or little of it', async (t) => {
  const archive = open(t, 1e6)
  const names = []
  for (let n = 0; n < 12; n++) names.push(basename(await archive.put(textOf(n, 10), entry('result'))))
  const holds = () =>
    [names, names.slice(0, 2), names.slice(-2)].map((some) => archive.holdsAll(some, archive.catalog.removals))
  assert.deepEqual(holds(), [true, true, true])
  rmSync(archive.prefix + names[1])
  assert.deepEqual(holds(), [false, false, true])
  await archive.tidy()
  rmSync(archive.dir, { recursive: true })
  assert.deepEqual(holds(), [false, false, false])
})

test("a change that the folder's time does not show still changes its stamp, once the tick is over", async (t) => {
  const archive = open(t, 1e6)
  await archive.put('text', entry('result'))
  await archive.tidy()
  const stampAfter = (milliseconds) => {
    const clock = t.mock.method(Date, 'now', () => statSync(archive.dir).mtimeMs + milliseconds)
    const stamp = archive.stamp()
    clock.mock.restore()
    return stamp
  }
  assert.notEqual(stampAfter(1), stampAfter(1000))
  assert.equal(stampAfter(1000), stampAfter(60_000))
})
