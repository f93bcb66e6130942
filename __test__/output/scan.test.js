// The scan without DSH: hostile text at full size, cancellation, and which parts of a result come from files.
import assert from 'node:assert/strict'
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { onlyCopy, openArchive } from '../../bench/archive.js'
import { loadCore } from '../../host/core/index.js'
import { jobParts } from '../../host/hooks/output/jobs.js'
import { buried, ERROR, trimInProcess } from './support.js'

const MEBIBYTE = 1 << 20
const IN_HAND = `${'x\n'.repeat(32_000)}[exit code: 1]`
const folder = mkdtempSync(join(tmpdir(), 'dsh-diet-scan-'))
after(() => rmSync(folder, { recursive: true }))

/** Writes a spill file a mebibyte at a time, so that the test itself holds little. */
function spill(start, filler, mebibytes) {
  const path = join(folder, 'spill')
  const block = Buffer.alloc(MEBIBYTE, filler)
  writeFileSync(path, start)
  for (let written = 0; written < mebibytes; written++) writeFileSync(path, block, { flag: 'a' })
  writeFileSync(path, `\n${ERROR}`, { flag: 'a' })
  return { text: IN_HAND, parts: (body) => [{ path, otherwise: body }] }
}

for (const [what, start, filler, mebibytes] of [
  ['a 64 MiB line', '', 'word ', 64],
  ['16 million empty lines', '', '\n', 16],
  ['millions of empty lines in a diff', '@@ -1 +1 @@\n', '\n', 4],
  ['an escape that never ends', '\x1b]8;;', 'a', 16],
  ['millions of unfinished escapes', '', '\x1b[\x1b]', 16],
  ['millions of backspaces and carriage returns', '', 'a\b\b\r', 16],
  ['JSON nested 4 million deep', '', '[', 4],
  ['a JSON list of millions', '[', '{"a":[10,2]},   ', 16],
  ['bytes that are not UTF-8', '', Buffer.from([0xff, 0xc3, 0x28, 0xe6]), 16],
]) {
  test(`${what}: the end is still shown, and memory stays bounded`, { timeout: 120_000 }, async () => {
    const task = spill(start, filler, mebibytes)
    const before = process.memoryUsage.rss()
    let peak = before
    const sampler = setInterval(() => {
      peak = Math.max(peak, process.memoryUsage.rss())
    }, 5)
    const { text } = await trimInProcess(task).finally(() => clearInterval(sampler))
    assert.ok(text.includes(ERROR) && text.endsWith('\n[exit code: 1]') && text.length <= 49_984)
    assert.ok(peak - before < 128 * MEBIBYTE, `it grew by ${(peak - before) / MEBIBYTE} MiB`)
  })
}

test('a cancelled scan stops at the next chunk and leaves no file', async () => {
  const archive = openArchive(folder, 1e9)
  const store = (chunks) => archive.add(chunks, '', onlyCopy(0))
  const controller = new AbortController()
  let count = 0
  async function* cancelling(chunks) {
    for await (const chunk of chunks) {
      if (++count === 2) controller.abort()
      yield chunk
    }
  }
  const task = { text: buried(4e6), signal: controller.signal, store: (chunks) => store(cancelling(chunks)) }
  await assert.rejects(trimInProcess(task), { name: 'AbortError' })
  assert.deepEqual([count, readdirSync(join(archive.dir, '000000'))], [2, []])
})

test('a cut result crosses into the core four times, and never with the settings', async () => {
  const [engine, crossings] = [loadCore().open(), []]
  const watched = (method) => (operation, input, bytes) => {
    crossings.push(operation)
    assert.doesNotMatch(JSON.stringify(input), /maxInlineChars/)
    return engine[method](operation, input, bytes)
  }
  const { text } = await trimInProcess(
    { text: buried(40_000) },
    { call: watched('call'), exchange: watched('exchange') },
  )
  assert.ok(text.includes(ERROR) && text.length < 6000)
  assert.deepEqual(crossings, ['beginOutput', 'feedOutput', 'feedOutput', 'finishOutput'])
})

test('results that are trimmed at once in one session stay apart, and one that fails takes no other with it', async () => {
  const engine = loadCore().open()
  const errors = ['first', 'second'].map((name) => ERROR.replace('balance', name))
  const failing = trimInProcess({ text: buried(1e6), store: () => Promise.reject(new Error('disk full')) }, engine)
  const others = errors.map((error) => trimInProcess({ text: buried(1e6).replace(ERROR, error) }, engine))
  await assert.rejects(failing, /disk full/)
  const found = (await Promise.all(others)).map(({ text }) => errors.filter((error) => text.includes(error)))
  assert.deepEqual(found, [[errors[0]], [errors[1]]])
})

test('the event loop turns between chunks of a text in hand', async () => {
  let [turns, isDone] = [0, false]
  const turn = () => {
    turns++
    if (!isDone) setImmediate(turn)
  }
  turn()
  await trimInProcess({ text: buried(4e6) })
  isDone = true
  assert.ok(turns >= 15, `${turns} turns`)
})

test('half a surrogate pair becomes a replacement character, and a whole one survives the edge of a chunk', async () => {
  assert.equal((await trimInProcess({ text: 'a\ud83e  \n' })).text, 'a\ufffd\n')
  for (const start of ['', 'x', 'xx', 'xxx']) {
    const text = start + '🧪'.repeat(400_000)
    const stored = []
    const store = async (chunks) => {
      for await (const chunk of chunks) stored.push(Buffer.from(chunk))
      return '/archive/a.txt'
    }
    await trimInProcess({ text, store })
    assert.ok(Buffer.concat(stored).toString().replaceAll('\n', '') === text + text)
  }
})

test("a job's file is used only for a stream that lost text, within a known range, under DSH's own text", () => {
  const [body, status] = ['out\n[stderr]\nerr\n', '[status: running]']
  const chunks = [
    { channel: 'stdout', text: 'out' },
    { channel: 'stderr', text: 'err\n', gapBefore: true },
  ]
  const read = { chunks, lossy: false, job: { output: { spillPaths: ['/a-stdout.log', '/a-stderr.log'] } } }
  const poll = { read, start: { stdout: 70_000, stderr: 5 }, end: { stdout: 70_003, stderr: 90_000 } }
  const file = { path: '/a-stderr.log', start: 5, end: 90_000, tail: 'err\n', otherwise: 'err\n' }
  assert.deepEqual(jobParts(body, status, poll), ['out\n', '[stderr]\n', file, ''])
  assert.deepEqual(jobParts(body, status, { ...poll, start: {} }), [body])
  assert.deepEqual(jobParts(body, status, { ...poll, end: {} }), [body])
  assert.deepEqual(jobParts('another poll\n', status, poll), ['another poll\n'])
})
