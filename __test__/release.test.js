// What an earlier release stored opens whole, and sends the same swept text.
import assert from 'node:assert/strict'
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { boot } from './support/dsh.js'

const GOLDEN = fileURLToPath(new URL('fixtures/release-1', import.meta.url))
const GOLDEN_ARCHIVE = '/home/user/.dsh/dsh-diet/archive'
const golden = (name) => readFileSync(join(GOLDEN, name), 'utf8')
const conversation = JSON.parse(golden('conversation.json'))

/** Logs the golden conversation again, and returns the id that DSH chose this time for each of its ids. */
async function logAgain(dsh, session) {
  await dsh.evaluate(
    (ctx, results) => {
      const recorded = async () => ({ kind: 'accept', content: [{ type: 'text', text: results.shift() }] })
      ctx.on('tools/post-execute', recorded, { prepend: true })
    },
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

const dsh = await boot({ settings: { enabled: false } })
const session = await dsh.session()
const ids = await logAgain(dsh, session)
const withNewIds = (text) => text.replace(new RegExp([...ids.keys()].join('|'), 'g'), (id) => ids.get(id))
const expected = JSON.parse(withNewIds(golden('expected.json')))
const folder = join(dsh.home, 'dsh-diet')
const archive = join(folder, 'archive')

await dsh.stop()
rmSync(folder, { recursive: true, force: true })
cpSync(join(GOLDEN, 'archive'), archive, { recursive: true })
writeFileSync(join(archive, 'index.jsonl'), withNewIds(golden('archive/index.jsonl')))
mkdirSync(join(folder, 'sessions'))
for (const part of ['record', 'ledger']) {
  writeFileSync(join(folder, 'sessions', `${session.id}.${part}.json`), withNewIds(golden(`${part}.json`)))
}
const settingsRow = golden('cordis.patch.yml').replace(GOLDEN_ARCHIVE, archive)
writeFileSync(join(dsh.home, 'profiles', 'web', 'cordis.patch.yml'), settingsRow)
await dsh.start()

const api = async (route, query = '', json = undefined) =>
  (await dsh.fetch(`api/diet/${route}?sessionId=${session.id}${query}`, { json })).json()
const atGoldenPath = (value) => JSON.parse(JSON.stringify(value).replaceAll(archive, GOLDEN_ARCHIVE))

/** Later releases may add fields, and may not drop or change any. */
function assertHolds(actual, wanted, path = 'the answer') {
  if (typeof wanted === 'number') return assert.equal(actual.toFixed(9), wanted.toFixed(9), path)
  if (typeof wanted !== 'object' || wanted === null) return assert.equal(actual, wanted, path)
  if (Array.isArray(wanted)) assert.equal(actual.length, wanted.length, path)
  for (const [key, value] of Object.entries(wanted)) assertHolds(actual[key], value, `${path}.${key}`)
}

test('the settings row and the overrides are in force', async () => {
  const { settings, overrides } = atGoldenPath(await api('settings'))
  const inRow = [...settingsRow.matchAll(/^ {4}(\w+):/gm)].map(([, name]) => name)
  for (const name of [...inRow, ...Object.keys(expected.settings.overrides)]) {
    assert.deepEqual(settings[name], expected.settings.settings[name], name)
  }
  assert.deepEqual(overrides, expected.settings.overrides)
})

test('the ledger gives the same report, and the report that /diet once showed', async () => {
  const report = await api('report')
  assertHolds(report, { ...expected.report, notices: [] })
  assertHolds(await api('report', `&commandId=${expected.commandId}`), expected.snapshot)
})

test('the pin holds, and the archive has the output that was cut', async () => {
  const { items } = await api('items')
  const pinned = (list) => list.filter((item) => item.pinned).map(({ id }) => id)
  assert.deepEqual(pinned(items), pinned(expected.items))
  const { original } = await api('item', `&id=${expected.items.find(({ rule }) => rule === 'output').id}`)
  assert.equal(original, Array.from({ length: 1200 }, (_, n) => `row ${n + 1}\n`).join(''))
  assert.match((await session.command('/diet find row 600')).text, /041c23dea93b\.txt:600 /)
})

test('the same swept text is sent, before and after the record is written again', async () => {
  for (const requestsBefore of [0, 1]) {
    const request = await session.prompt('And now?')
    const sent = { thinking: request.texts('thinking'), calls: request.texts('call'), results: request.results }
    const note = request.texts('user').find((text) => text.startsWith('[I left'))
    const { thinking, calls, results } = expected
    assert.deepEqual(atGoldenPath({ ...sent, note }), { thinking, calls, results, note: expected.note })
    assert.equal((await api('report')).requests, expected.report.requests + requestsBefore + 1)
    await api('settings', '', { trace: false })
    await dsh.restart()
  }
})
