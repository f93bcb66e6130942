import assert from 'node:assert/strict'
import { afterEach, test } from 'node:test'
import { archivePath, eager, report, work, works } from '../history/support.js'
import { boot, FLASH } from '../support/dsh.js'

const COMPLETIONS = { provider: 'gateway', model: 'deepseek-flash', api: 'openai-completions' }
const dsh = await boot({ routes: [COMPLETIONS] })
afterEach(() => {
  dsh.model.refuses = () => undefined
})
let prompts = 0

const isTrimmed = ({ results }) => results.some(archivePath)
const pauses = async (session) => [...new Set((await report(dsh, session)).paused.map(({ reason }) => reason))]

async function swept(route) {
  const session = await eager(dsh)
  await session.selectModel(route)
  assert.ok(isTrimmed(await session.prompt(`Task ${++prompts}.`, [...works('job', 2), 'Done.'])))
  return session
}

/** Runs a turn, and gives how it ended, then the form and the status of each of its requests. */
async function turn(session, replies) {
  const before = session.requests.length
  const { kind } = await session.attempt(`Task ${++prompts}.`, replies)
  const sent = session.requests.slice(before)
  return [kind, ...sent.map((request) => `${isTrimmed(request) ? 'trimmed' : 'original'} ${request.status}`)]
}

const refuseTrimmed = (status) => {
  dsh.model.refuses = (request) => (isTrimmed(request) ? status : undefined)
}

for (const [format, route] of Object.entries({ Messages: FLASH, 'Chat Completions': COMPLETIONS })) {
  test(`${format}: a 422 sends the original, and pauses until /diet resume`, async () => {
    const session = await swept(route)
    refuseTrimmed(422)
    assert.deepEqual(await turn(session), ['completed', 'trimmed 422', 'original 200'])
    assert.deepEqual(await turn(session), ['completed', 'original 200'])
    assert.deepEqual(await pauses(session), ['refused'])
    refuseTrimmed(undefined)
    await session.command('/diet resume')
    assert.deepEqual(await turn(session), ['completed', 'trimmed 200'])
  })

  test(`${format}: one stray 400 costs neither the cache nor the trimming`, async () => {
    const session = await swept(route)
    assert.deepEqual(await turn(session, [{ status: 400 }]), ['completed', 'trimmed 400', 'trimmed 200'])
    assert.deepEqual(await pauses(session), [])
  })

  test(`${format}: after a refusal, each of DSH's retries sends one request`, async () => {
    const session = await swept(route)
    refuseTrimmed(400)
    assert.deepEqual(await turn(session, [{ status: 503 }, { status: 503 }]), [
      'completed',
      ...['trimmed 400', 'trimmed 400', 'original 503', 'original 503', 'original 200'],
    ])
    assert.deepEqual(await pauses(session), ['refused'])
  })

  test(`${format}: a request that is refused in both forms pauses nothing`, async () => {
    const session = await swept(route)
    dsh.model.refuses = () => 400
    assert.deepEqual(await turn(session), ['error', 'trimmed 400', 'trimmed 400', 'original 400'])
    refuseTrimmed(undefined)
    assert.deepEqual(await turn(session), ['completed', 'trimmed 200'])
  })

  test(`${format}: a step that DSH retries is one empty reply, and three such steps bring thinking back`, async () => {
    const session = await swept(route)
    await turn(session, [{}, {}, {}])
    await turn(session, [{}])
    assert.deepEqual(await pauses(session), [])
    await turn(session, [{}])
    assert.deepEqual(await pauses(session), ['emptyReplies'])
    assert.equal(session.requests.at(-1).texts('thinking')[0], work('job 0').think)
  })
}

test('CONTENT_REFUSED, from later builds of DSH, is passed on with no second request', async () => {
  const session = await swept(FLASH)
  await dsh.evaluate((ctx, id) => {
    globalThis.refusedContent = 0
    async function* refuse() {
      globalThis.refusedContent++
      yield { type: 'finish', reason: { kind: 'error', failure: { code: 'CONTENT_REFUSED', message: '400 risk' } } }
    }
    const listener = (request, next) => (request.sessionId === id && !request.purpose ? refuse() : next())
    ctx.on('llm/stream', listener, { global: true })
  }, session.id)
  assert.equal((await session.attempt('Say it.')).error.code, 'CONTENT_REFUSED')
  assert.deepEqual([await dsh.evaluate(() => globalThis.refusedContent), await pauses(session)], [1, []])
})

test('a model that thinks no more than the stubs it is shown gets its thinking back', async () => {
  const session = await swept(FLASH)
  await session.prompt('Work on.', works('task', 4))
  const imitate = (request) => ({ ...work(`step ${request.results.length}`, 1), think: request.texts('thinking')[0] })
  const request = await session.prompt('And on.', Array(24).fill(imitate))
  assert.equal(request.texts('thinking')[0], work('job 0').think)
  assert.ok(isTrimmed(request))
  assert.deepEqual(await pauses(session), ['thinkingShrank'])
  await session.command('/diet resume')
  assert.equal((await session.prompt('Again.')).texts('thinking')[0], 'About the job 0.')
})
