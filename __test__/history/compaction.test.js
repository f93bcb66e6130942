import assert from 'node:assert/strict'
import { test } from 'node:test'
import { boot, denseTokens, read } from '../support/dsh.js'
import { eager, lines, set } from './support.js'

const WINDOW = 100_000
const dsh = await boot({ window: WINDOW, limit: WINDOW, countTokens: denseTokens })

const english = (turn) => `Turn ${turn}.\n${lines(`thought ${turn}`, 400)}`
const chinese = (turn) => `第${turn}轮。\n${'我们先检查配置文件，再运行测试，然后修复失败的用例。'.repeat(330)}`

/** Plays turns of heavy thinking, and returns the one at which DSH first compacted. */
async function talkUntilCompacted(session, think, most = 40) {
  for (let turn = 1; turn <= most; turn++) {
    await session.prompt(`Question ${turn}.`, [{ think: think(turn), text: `Answer ${turn}.` }])
    if (session.compactions.length > 0) return turn
  }
}

test('a trimmed session sweeps before DSH would compact, and compacts much later than a stock one', async () => {
  const stock = await talkUntilCompacted(await set(await dsh.session(), { enabled: false }), english)
  const session = await set(await dsh.session(), { cacheMissRatio: 10_000, keepRecentSteps: 1 })
  const trimmed = await talkUntilCompacted(session, english)
  assert.ok(trimmed >= stock * 2, `turn ${trimmed} against ${stock}`)
  assert.equal(session.compactions[0].texts('thinking')[0], english(1))
  await session.prompt('Go on.')
})

test('an all-Chinese log never outgrows the window', async () => {
  const session = await eager(dsh)
  for (let turn = 1; turn <= 36; turn++) {
    await session.prompt(`问题${turn}。`, [{ think: chinese(turn), text: `回答${turn}。` }])
    const logged = (await session.messages()).flatMap(({ content }) => content.map(({ text = '' }) => text)).join('')
    assert.ok(denseTokens(logged + session.requests[0].blocks[0].text) < WINDOW, `turn ${turn}`)
  }
  assert.ok(session.compactions.length >= 2)
  assert.ok([...session.requests, ...session.compactions].every(({ status }) => status === 200))
})

test('/compact is sent untrimmed unless trimCompaction is on', async () => {
  for (const trimCompaction of [false, true]) {
    const session = await eager(dsh, { trimCompaction })
    await talkUntilCompacted(session, english, 4)
    await session.command('/compact')
    assert.equal(session.compactions[0].texts('thinking')[0], trimCompaction ? 'Turn 1.' : english(1))
    assert.match((await session.prompt('Go on.')).raw, /A summary of the work so far/)
  }
})

test('a compaction request that overflows is sent again trimmed', async () => {
  const session = await eager(dsh)
  await talkUntilCompacted(session, english, 8)
  dsh.model.limit = 30_000
  await session.command('/compact')
  dsh.model.limit = WINDOW
  assert.deepEqual(
    session.compactions.map(({ status }) => status),
    [400, 200],
  )
})

test('a file read before a compaction is in full when it is read again', async () => {
  dsh.write('a.txt', lines('file', 200))
  const session = await dsh.session()
  const [first] = (await session.prompt('Read.', [read('a.txt'), 'Done.'])).results
  await session.prompt('Thanks.')
  await session.command('/compact')
  assert.deepEqual((await session.prompt('Read again.', [read('a.txt'), 'Done.'])).results, [first])
})

test("the user's own threshold is read, so a sweep still comes before the compaction", async () => {
  const compactsAt = (ctx, agent, thresholdRatio) => {
    const compaction = ctx.get('agentPresets')?.serviceFor(agent, 'compaction') ?? ctx.get('compaction')
    compaction.config = { ...compaction.config, thresholdRatio, headroomTokens: 0, retainRatio: 0.05 }
  }
  const turns = []
  for (const options of [{ enabled: false }, { cacheMissRatio: 10_000, keepRecentSteps: 1 }]) {
    const session = await set(await dsh.session(), options)
    await session.evaluate(compactsAt, 0.22)
    turns.push(await talkUntilCompacted(session, english))
  }
  assert.ok(turns[0] <= 5 && turns[1] >= turns[0] * 2, `turns ${turns}`)
})
