// The archive's files. src/archive/tests.rs has its rules, and archive-in-dsh.test.js what a user sees.
import assert from 'node:assert/strict'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { onlyCopy, openArchive } from '../../bench/archive.js'
import { firstMatch } from '../../host/storage/archive/search.js'
import { StoredFile } from '../../host/storage/stored.js'

function open(t, cap = 1e6) {
  const home = mkdtempSync(join(tmpdir(), 'dsh-diet 归档-'))
  const archive = openArchive(home, cap)
  t.after(() => archive.run({ kind: 'tidy' }).finally(() => rmSync(home, { recursive: true })))
  return archive
}

async function* chunks(...texts) {
  for (const text of texts) {
    if (text instanceof Error) throw text
    yield Buffer.from(text)
  }
}

test('files are owner-only from their creation, whatever the umask', {
  skip: process.platform === 'win32',
}, async (t) => {
  const umask = process.umask(0)
  t.after(() => process.umask(umask))
  const archive = open(t)
  const path = await archive.add(chunks('secret'), '', onlyCopy(0))
  const claims = join(archive.host.home, 'sessions', 'bench.archive.jsonl')
  const modes = [archive.dir, dirname(path), path, claims].map((file) => statSync(file).mode & 0o777)
  assert.deepEqual(modes, [0o700, 0o700, 0o600, 0o600])
})

test('a write does not wait for a pass that hangs', async (t) => {
  const archive = open(t, 10)
  let answer
  const listed = new Promise((resolve) => {
    answer = resolve
  })
  archive.host.ctx = { get: (name) => (name === 'sessionQuery' ? { listSessions: () => listed } : undefined) }
  for (const n of [0, 1])
    assert.equal(readFileSync(await archive.add(chunks('a long text'), '', onlyCopy(n)), 'utf8'), 'a long text')
  answer([])
})

test('a write that fails leaves no file, and what a crash leaves goes with a purge', async (t) => {
  const archive = open(t)
  await assert.rejects(archive.add(chunks('half', new Error('cancelled')), '', onlyCopy(0)), /cancelled/)
  assert.deepEqual(readdirSync(join(archive.dir, '000000')), [])
  for (const name of ['5d1c.diet-draft', 'index.diet-lock', 'notes.txt'])
    writeFileSync(join(archive.dir, name), 'secret')
  await archive.run({ kind: 'purgeAll' })
  assert.deepEqual(readdirSync(archive.dir).sort(), ['000000', 'notes.txt'])
})

test('an original is told from a tombstone by its text, whatever its size', async (t) => {
  const archive = open(t)
  const texts = [90, archive.words.purged.length].map((size) => 'x'.repeat(size))
  const paths = await Promise.all(texts.map((text, n) => archive.add(chunks(text), '', onlyCopy(n))))
  const located = () => paths.map((path) => archive.locate(path))
  assert.deepEqual(located(), paths)
  assert.equal((await archive.run({ kind: 'purgeAll' })).purged.files, 2)
  assert.deepEqual(located(), [undefined, undefined])
  assert.equal((await archive.run({ kind: 'purgeAll' })).purged.files, 0)
})

test('swept text that was altered is written again, although its size is the same', async (t) => {
  const archive = open(t)
  const claim = { ...onlyCopy(0), kind: 'results' }
  await archive.keep('right', claim, false)
  writeFileSync(join(archive.dir, claim.file), 'wrong')
  await archive.keep('right', claim, true)
  assert.equal(readFileSync(join(archive.dir, claim.file), 'utf8'), 'right')
})

test('lines that could not be appended for a while are written with the next', (t) => {
  const ledger = new StoredFile(join(open(t).host.home, 'ledger.jsonl'))
  mkdirSync(ledger.path)
  assert.throws(() => ledger.append('one\n'))
  rmSync(ledger.path, { recursive: true })
  ledger.append('two\n')
  assert.equal(ledger.read().text, 'one\ntwo\n')
})

test('a search finds text across a wrap and across chunks, but does not join short lines', async (t) => {
  const head = `价格\r\nend of one\nstart of two\n${'row\n'.repeat(16_000)}`
  const path = await open(t).add(chunks(`${head}${'🧪'.repeat(998)}Nee\ndle (1)\n`), '', onlyCopy(0))
  const place = { line: 16_004, offset: Buffer.byteLength(head) }
  assert.deepEqual(await firstMatch(path, 'needle (1)'), { ...place, excerpt: `${'🧪'.repeat(30)}Needle (1)` })
  assert.equal((await firstMatch(path, '🧪'.repeat(998))).line, place.line)
  assert.equal((await firstMatch(path, 'dle')).line, place.line + 1)
  assert.equal(await firstMatch(path, 'onestart'), undefined)
})
