import assert from 'node:assert/strict'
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
import { Archive } from '../../host/storage/archive/index.js'

const NOTICE = 'It was removed.\n'

function open(t, maxBytes, inUse = []) {
  const parent = mkdtempSync(join(tmpdir(), 'dsh-diet-'))
  t.after(() => rmSync(parent, { recursive: true }))
  const policy = { maxBytes: () => maxBytes, inUse: () => new Set(inUse), evictedNotice: NOTICE }
  return new Archive(join(parent, '归档 folder'), policy)
}

const entry = (kind) => ({ session: 's', kind, turn: 1, step: 1, tool: 'bash', summary: 'a "quoted"\nline' })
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
    assert.ok(sizeOf(archive) <= 100e6)
  }
  assert.equal(readFileSync(paths[0], 'utf8'), NOTICE)
  assert.ok(readFileSync(paths[199]).equals(content))
  assert.equal((await archive.catalog.read()).length, paths.filter((path) => statSync(path).size === 5e6).length)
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
  assert.equal((await archive.catalog.read()).length, 2)
  writeFileSync(join(archive.dir, 'notes.txt'), 'mine')
  const abandoned = await archive.draftPath()
  writeFileSync(abandoned, 'half')
  utimesSync(abandoned, 0, 0)
  assert.deepEqual(await archive.purge(), { files: 2, bytes: 6 })
  assert.deepEqual(readdirSync(archive.dir).sort(), ['index.jsonl', 'notes.txt'])
})
