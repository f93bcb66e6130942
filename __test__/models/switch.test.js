// A change of model in a session whose log has grown large because it was trimmed.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { eager, report, work } from '../history/support.js'
import { boot, FLASH } from '../support/dsh.js'

/** It allows no trimming, and has a window of 200,000 tokens. */
const CLAUDE = { provider: 'bound', model: 'claude-opus-5', api: 'anthropic-messages' }
const CLAUDE_WINDOW = 200_000
const toClaude = { provider: CLAUDE.provider, model: CLAUDE.model }

const dsh = await boot({ routes: [CLAUDE], binding: [CLAUDE.model] })

/** Its log has about 230,000 tokens. */
async function resultHeavy() {
  dsh.model.limit = Infinity
  const session = await eager(dsh, { trimOutput: false })
  await session.selectModel(FLASH)
  await session.prompt('Work.', [...Array.from({ length: 24 }, (_, n) => work(`job ${n}`, 850)), 'Done.'])
  assert.ok(session.requests.at(-1).usage.sent < CLAUDE_WINDOW / 4)
  await session.selectModel(toClaude)
  dsh.model.limit = CLAUDE_WINDOW
  return session
}

test('a turn completes on a model whose window the log has outgrown', async () => {
  const session = await resultHeavy()
  assert.match((await session.prompt('Review it.')).raw, /Review it/)
  assert.equal(session.compactions.at(-1).status, 200)
  assert.match((await session.prompt('Go on.')).raw, /A summary of the work so far/)
})

test('so does /compact', async () => {
  const session = await resultHeavy()
  assert.equal((await session.command('/compact')).kind, 'success')
  assert.match((await session.prompt('Go on.')).raw, /A summary of the work so far/)
})

test("DSH's meter is answered for the model that it names, and the report for the one that was picked", async () => {
  const session = await resultHeavy()
  const measure = (ctx, { session }, target) =>
    ctx.tokenMeter.measure(session, { ...session.requestHeader(), config: target }).totalTokens
  assert.ok((await session.evaluate(measure, toClaude)) > CLAUDE_WINDOW)
  assert.ok((await session.evaluate(measure, FLASH)) < CLAUDE_WINDOW / 2)
  assert.ok((await report(dsh, session)).paused.some(({ rule, reason }) => rule === 'results' && reason === 'provider'))
})
