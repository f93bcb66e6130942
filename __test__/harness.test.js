// Other tests trust the harness, so this one checks it against stock DSH.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { ANTHROPIC, bash, boot, denseTokens, PRO, read, subagent } from './support/dsh.js'

const dsh = await boot({
  stock: true,
  anthropic: true,
  window: 100_000,
  countTokens: denseTokens,
  plugins: [(ctx) => ctx.logger.warn('a warning at load')],
})

test('scripted calls really run, and a longer request hits the cache', async () => {
  dsh.write('note.txt', 'from a file\n')
  const session = await dsh.session()
  const request = await session.prompt('Go', [{ think: 'Hm.', ...bash('echo $((6 * 7))') }, read('note.txt'), 'Yes.'])
  assert.equal(request.results[0], '42\n')
  assert.match(request.results[1], /1: from a file/)
  assert.deepEqual(request.texts('thinking'), ['Hm.'])
  const [first, second] = session.requests
  assert.equal(second.usage.cached, first.usage.sent + first.usage.output)
  assert.equal(session.titles.length, 1)
  assert.equal((await session.messages()).at(-1).content[0].text, 'Yes.')
})

test('sessions and subagents that run at once each get their own replies', async () => {
  const run = async (name) => {
    const session = await dsh.session()
    const child = [bash(`echo ${name}`), (request) => `child saw ${request.results[0]}`]
    const request = await session.prompt('Delegate', [subagent(`Task of ${name}`, child)])
    assert.match(request.texts('user').at(-1), new RegExp(`child saw ${name}`))
  }
  await Promise.all([run('left'), run('right')])
})

test('an HTTP error fails the turn', async () => {
  const session = await dsh.session()
  const end = await session.attempt('Go', [{ status: 400 }])
  assert.equal(end.error.code, 'INVALID_REQUEST')
})

test('a request over the limit makes DSH compact', async () => {
  const session = await dsh.session()
  await session.prompt('Go', ['字'.repeat(5000)])
  const { usage } = await session.prompt('More')
  dsh.model.limit = usage.sent + 3000
  await session.prompt('字'.repeat(5000))
  dsh.model.limit = Number.POSITIVE_INFINITY
  assert.deepEqual(
    session.requests.map((request) => request.status),
    [200, 200, 400, 200],
  )
  assert.equal(session.compactions.length, 1)
})

test('endpoints answer only with the cookie, and warnings are caught', async () => {
  assert.equal((await dsh.fetch('/')).status, 200)
  assert.equal((await fetch(new URL('/', dsh.url))).status, 401)
  assert.match(dsh.warnings.join('\n'), /a warning at load/)
})

test('a session forks, survives a kill and changes its model', async () => {
  const session = await dsh.session()
  await session.prompt('First', [{ think: 'Signed.', text: 'One.' }])
  const fork = await session.fork()
  assert.deepEqual((await fork.prompt('Second')).texts('text'), ['One.'])
  await dsh.kill()
  await dsh.start()
  await session.selectModel(PRO)
  assert.equal((await session.prompt('Third')).body.model, PRO.model)
  await session.selectModel(ANTHROPIC)
  const request = await session.prompt('Fourth', [{ think: 'Theirs.', ...bash('echo hi') }])
  assert.equal(request.body.model, ANTHROPIC.model)
  assert.match(request.raw, /"thinking":"Theirs.","signature":"signed_\d+"/)
  assert.equal((await session.command('/compact')).kind, 'success')
})

test('the working tree installs, runs twice on one home, and uninstalls', async () => {
  const installed = await boot()
  const session = await installed.session()
  await session.prompt('First', ['One.'])
  const other = await installed.another()
  await (await other.session()).prompt('Elsewhere')
  await other.stop()
  assert.ok(existsSync(installed.pluginFolder))
  await installed.uninstall()
  assert.ok(!existsSync(installed.pluginFolder))
  assert.deepEqual((await session.prompt('Second')).texts('text'), ['One.'])
  assert.equal(installed.stderr, '')
})
