// What each earlier release stored opens whole, and sends the same swept text.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { before, describe, test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { boot } from './support/dsh.js'

const GOLDEN_ARCHIVE = '/home/user/.dsh/dsh-diet/archive'
/** The parts of a report that come from the stored files alone. */
const STORED = [
  'requests',
  'saving',
  'cost',
  'tokens',
  'results',
  'outputChars',
  'savedByRule',
  'sweeps',
  'series',
  'fetchBacks',
  'paused',
]

const dsh = await boot({ settings: { enabled: false } })
const folder = join(dsh.home, 'dsh-diet')
const archive = join(folder, 'archive')

/** Logs a golden conversation again, and returns the id that DSH chose this time for each of its ids. */
async function logAgain(session, conversation) {
  await dsh.evaluate(
    (ctx, sessionId, results) => {
      const recorded = async (exec, _, next) =>
        exec.agent.id === sessionId ? { kind: 'accept', content: [{ type: 'text', text: results.shift() }] } : next()
      ctx.on('tools/post-execute', recorded, { prepend: true })
    },
    session.id,
    conversation.messages.flatMap(({ result }) => result ?? []),
  )
  for (const { prompt, replies } of conversation.turns) await session.prompt(prompt, replies)
  const isSpoken = ({ role, source }) => role === 'assistant' || role === 'tool' || source?.kind === 'user'
  const messages = (await session.messages()).filter(isSpoken)
  const ids = conversation.messages.flatMap(({ id, callId }, at) => [
    [id, messages[at].id],
    ...(callId ? [[`"${callId}"`, `"${messages[at].toolCallId}"`]] : []),
  ])
  return new Map([...ids, [conversation.sessionId, session.id]])
}

/** A release's golden files, with sessions in this DSH for them to belong to. */
async function prepare(name) {
  const path = (part) => fileURLToPath(new URL(`fixtures/${name}/${part}`, import.meta.url))
  const conversation = JSON.parse(readFileSync(path('conversation.json'), 'utf8'))
  const session = await dsh.session()
  const ids = await logAgain(session, conversation)
  // The fork was compacted, so its files need none of its messages.
  const fork = conversation.forkId && (await dsh.session())
  if (fork) ids.set(conversation.forkId, fork.id)
  const withNewIds = (text) => text.replace(new RegExp([...ids.keys()].join('|'), 'g'), (id) => ids.get(id))
  const golden = (part) => withNewIds(readFileSync(path(part), 'utf8'))
  const namesIn = (part) => (existsSync(path(part)) ? readdirSync(path(part)) : [])

  /** The text of each file, by its path in the plugin's folder. */
  const files = new Map()
  for (const part of ['archive', 'origins']) {
    for (const file of namesIn(part)) files.set(`${part}/${withNewIds(file)}`, golden(`${part}/${file}`))
  }
  for (const file of namesIn('.').filter((file) => /^(record|ledger)\./.test(file))) {
    files.set(`sessions/${session.id}.${file}`, golden(file))
  }
  for (const file of namesIn('fork')) files.set(`sessions/${fork.id}.${file}`, golden(`fork/${file}`))
  const settingsRow = golden('cordis.patch.yml').replace(GOLDEN_ARCHIVE, archive)
  return { name, session, fork, files, settingsRow, expected: JSON.parse(golden('expected.json')) }
}

async function restartOn({ files, settingsRow }) {
  await dsh.stop()
  rmSync(folder, { recursive: true, force: true })
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
  writeFileSync(join(dsh.home, 'profiles', 'web', 'cordis.patch.yml'), settingsRow)
  await dsh.start()
}

const api = async ({ id }, route, query = '', json = undefined) =>
  (await dsh.fetch(`api/diet/${route}?sessionId=${id}${query}`, { json })).json()
const atGoldenPath = (value) => JSON.parse(JSON.stringify(value).replaceAll(archive, GOLDEN_ARCHIVE))

/** Later releases may add fields, and may not drop or change any. */
function assertHolds(actual, wanted, path = 'the answer') {
  if (typeof wanted === 'number') return assert.equal(actual?.toFixed(9), wanted.toFixed(9), path)
  if (typeof wanted !== 'object' || wanted === null) return assert.equal(actual, wanted, path)
  if (Array.isArray(wanted)) assert.equal(actual?.length, wanted.length, path)
  for (const [key, value] of Object.entries(wanted)) assertHolds(actual?.[key], value, `${path}.${key}`)
}

async function assertSameTotals(session, report) {
  const stored = Object.entries(report).filter(([key]) => STORED.includes(key))
  // The changelog's step: these three are now read from `totals`.
  const { saving, cost, tokens, totals, ...rest } = Object.fromEntries(stored)
  const wanted = { ...rest, totals: { ...totals, inputShare: saving, cost, tokens }, enabled: true, warnings: [] }
  assertHolds(await api(session, 'report'), wanted)
}

// A read that fails is logged as an error, whatever its text is replaced with.
for (const file of ['价格.py', 'cart.py']) dsh.write(file, '')
const releases = [await prepare('release-1'), await prepare('release-2')]

for (const release of releases) {
  const { name, session, fork, files, settingsRow, expected } = release

  describe(name, () => {
    before(() => restartOn(release))

    test('the settings row and the overrides are in force', async () => {
      const { settings, overrides } = atGoldenPath(await api(session, 'settings'))
      const inRow = [...settingsRow.matchAll(/^ {4}(\w+):/gm)].map(([, option]) => option)
      for (const option of [...inRow, ...Object.keys(expected.settings.overrides)]) {
        assert.deepEqual(settings[option], expected.settings.settings[option], option)
      }
      assert.deepEqual(overrides, expected.settings.overrides)
    })

    test('the ledger gives the same totals, and what /diet once showed', async () => {
      await assertSameTotals(session, expected.report)
      const ofCommand = `&commandId=${expected.commandId}`
      assertHolds(await api(session, 'report', ofCommand), expected.snapshot)
      if (expected.answer) assertHolds(await api(session, 'answer', ofCommand), expected.answer)
    })

    test('the pin holds, and the archive has the output that was cut', async () => {
      const { items } = await api(session, 'items')
      const pinned = (list) => list.filter((item) => item.pinned).map(({ id }) => id)
      assert.deepEqual(pinned(items), pinned(expected.items))
      const cut = expected.items.find(({ label, rule }) => label === "seq -f 'row %g' 1200" && rule !== 'terminal')
      const { original } = await api(session, 'item', `&id=${cut.id}`)
      assert.equal(original, Array.from({ length: 1200 }, (_, n) => `row ${n + 1}\n`).join(''))
      assert.match((await session.command('/diet find row 600')).text, /041c23dea93b\.txt:600 /)
    })

    if (fork) {
      test('a fork keeps its totals and the items that a compaction took, and knows which was purged', async () => {
        await assertSameTotals(fork, expected.fork.report)
        const brief = (items) => items.map(({ id, label, isPurged }) => ({ id, label, isPurged }))
        assert.deepEqual(brief((await api(fork, 'items')).items), brief(expected.fork.items))
      })
    }

    test('the same swept text is sent, before and after the record is written again', async () => {
      async function assertSameSent(requests) {
        const request = await session.prompt('And now?')
        const sent = { thinking: request.texts('thinking'), calls: request.texts('call'), results: request.results }
        const note = request.texts('user').find((text) => text.startsWith('[I left'))
        const { thinking, calls, results } = expected
        assert.deepEqual(atGoldenPath({ ...sent, note }), { thinking, calls, results, note: expected.note })
        assert.equal((await api(session, 'report')).requests, requests)
      }
      await assertSameSent(expected.report.requests + 1)
      await api(session, 'settings', '', { trace: false })
      await dsh.restart()
      await assertSameSent(expected.report.requests + 2)
    })

    test('every file in the archive is still as it was', () => {
      const stored = [...files].filter(([path]) => /^archive\/.*\.txt$/.test(path))
      assert.ok(stored.length > 0)
      for (const [path, text] of stored) assert.equal(readFileSync(join(folder, path), 'utf8'), text, path)
    })
  })
}
