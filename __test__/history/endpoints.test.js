import assert from 'node:assert/strict'
import { test } from 'node:test'
import { bash, boot } from '../support/dsh.js'
import { archivePath, eager, lines, works } from './support.js'

const dsh = await boot()

async function api(path, init) {
  const response = await dsh.fetch(`api/diet/${path}`, init)
  return { status: response.status, ...(await response.json()) }
}

test('settings are read and changed for all sessions or for one, and null clears', async () => {
  const own = `settings?sessionId=${(await dsh.session()).id}`
  assert.equal((await api('settings', { json: { keepRecentSteps: 7 } })).settings.keepRecentSteps, 7)
  const { settings, global, overrides } = await api(own, { json: { keepRecentSteps: 2, stripThink: false } })
  assert.deepEqual(
    [settings.keepRecentSteps, global.keepRecentSteps, overrides],
    [2, 7, { keepRecentSteps: 2, stripThink: false }],
  )
  assert.equal((await api(own, { json: { keepRecentSteps: null } })).settings.keepRecentSteps, 7)
  await api('settings', { method: 'POST', body: '\uFEFF{"keepRecentSteps": null}\r\n' })
  assert.deepEqual([(await api(own)).settings.keepRecentSteps, (await api(own)).overrides], [3, { stripThink: false }])
})

test('a bad request gets a 4xx that names the cause, and changes nothing', async () => {
  const own = `settings?sessionId=${(await dsh.session()).id}`
  const before = await api(own)
  const bodies = [
    ['{"enabled": fal', 400, /not JSON/],
    ['[]', 400, /must be a JSON object/],
    ['{"enabled": false, "colour": 1}', 400, /unknown option "colour"/],
    ['{"colour": null}', 400, /unknown option "colour"/],
    ['{"__proto__": {"enabled": false}}', 400, /unknown option "__proto__"/],
    ['{"stripThink": false, "enabled": "no"}', 400, /enabled must be true or false/],
    [`{"exemptTools": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`, 400, /recursion limit|call stack/],
    [JSON.stringify({ enabled: false, significantPattern: 'a'.repeat(1 << 16) }), 413, /over 64 KiB/],
  ]
  for (const path of ['settings', own]) {
    for (const [body, status, message] of bodies) {
      const answer = await api(path, { method: 'POST', body })
      assert.equal(answer.status, status, body.slice(0, 50))
      assert.match(answer.error, message)
    }
  }
  for (const id of ['nobody', '../../x', '会话']) {
    const answer = await api(`settings?sessionId=${encodeURIComponent(id)}`, { json: { enabled: false } })
    const text = `there is no session "${id}"`
    const notice = { code: 'noSuchSession', text, values: { id: `"${id}"` } }
    assert.deepEqual(answer, { status: 404, error: text, notice })
  }
  assert.equal((await api('settings?sessionid=x', { json: { enabled: false } })).status, 400)
  assert.equal((await api('settings?sessionId=', { json: { enabled: false } })).status, 400)
  assert.deepEqual(await api(own), before)
})

test('no endpoint can move the archive or name a file', async () => {
  const { id } = await dsh.session()
  const moved = await api('settings', { json: { archiveDir: dsh.workspace } })
  assert.deepEqual([moved.status, moved.error], [400, "archiveDir can only be set in DSH's settings file"])
  for (const item of [dsh.write('secret.txt', 'secret'), 'output:0:../../secret.txt', '']) {
    assert.equal((await api(`item?sessionId=${id}&id=${encodeURIComponent(item)}`)).status, 404)
  }
})

test('items show the original beside what was sent, and a pin holds across a restart', async () => {
  const session = await eager(dsh)
  const request = await session.prompt('Work.', [...works('job', 1), bash(`seq -f 'row %g' 9000`), 'Done.'])
  const query = `sessionId=${session.id}`
  const { items } = await api(`items?${query}`)
  assert.deepEqual(
    items.map(({ rule }) => rule),
    ['thinking', 'results', 'output'],
  )
  const [, swept, cut] = await Promise.all(items.map(({ id }) => api(`item?${query}&id=${id}`)))
  assert.deepEqual([swept.original, swept.sent, cut.sent], [lines('job 0', 60), ...request.results])
  assert.equal(cut.original.split('\n')[4499], 'row 4500')
  assert.deepEqual((await api(`items?${query}&q=ROW 4500`)).items, [items[2]])
  assert.equal((await api(`pin?${query}`, { json: { id: items[2].id, pinned: true } })).status, 400)

  await dsh.restart()
  assert.equal((await api(`pin?${query}`, { json: { id: items[1].id, pinned: true } })).status, 200)
  assert.equal((await session.prompt('More.')).results[0], lines('job 0', 60))
  await api(`pin?${query}`, { json: { id: items[1].id, pinned: false } })
  assert.ok(archivePath((await session.prompt('More.')).results[0]))
})
