// What runs on each model, at what price, and how large its log may grow.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { archivePath, assertExtends, eager, lines, report, set, work, works } from '../history/support.js'
import { boot, denseTokens, FLASH, PRO, read } from '../support/dsh.js'

const api = 'openai-completions'
const PI_FLASH = { provider: 'deepseek', model: 'deepseek-flash' }
const PI_PRO = { provider: 'deepseek', model: 'deepseek-v4-pro' }
const RESOLD_PRO = { provider: 'openrouter', model: 'deepseek/deepseek-v4-pro' }
const KIMI = { provider: 'moonshotai', model: 'kimi-k3' }
const GLM = { provider: 'zai', model: 'glm-5.3' }
const QWEN = { provider: 'mine', model: 'Qwen3.8-Coder', api }
const UNKNOWN = { provider: 'mine', model: 'house-model', api }
/** A route with no `api` is from DSH's catalogue. */
const routes = [PI_FLASH, PI_PRO, RESOLD_PRO, KIMI, GLM, QWEN, UNKNOWN]
const dsh = await boot({ routes, countTokens: denseTokens })
dsh.write('notes.txt', lines('note', 80))
let prompts = 0

const task = (session, replies) => session.prompt(`Task ${++prompts}.`, replies)

async function on(route, session) {
  await session.selectModel(route)
  return session
}

/** The ratio at which the plugin has priced a session's uncached tokens, and the money that it counted. */
async function pricing(route, options = {}) {
  const session = await on(route, await set(await dsh.session(), options))
  const { usage } = await task(session)
  const { totals } = await report(dsh, session)
  const ratio = Number(((totals.cost.ours - usage.cached) / (usage.sent - usage.cached)).toFixed(1))
  return { ratio, usage, totals }
}

const listed = ({ provider, model }) =>
  dsh.evaluate(
    async (ctx, provider, model) => {
      const { getBuiltinModels } = await ctx.get('loader').import('@earendil-works/pi-ai/providers/all')
      return getBuiltinModels(provider).find(({ id }) => id === model).cost
    },
    provider,
    model,
  )

async function rulesThatRan(route, options) {
  const session = await on(route, await eager(dsh, { keepRecentSteps: 2, ...options }))
  const request = await task(session, [...works('job', 2), read('notes.txt'), read('notes.txt'), 'Done.'])
  const ran = {
    repeats: request.results[3].includes('omitted: same as'),
    results: archivePath(request.results[0]),
    thinking: request.texts('thinking')[0] !== work('job 0').think,
  }
  return Object.keys(ran).filter((rule) => ran[rule])
}

test('DeepSeek gets every rule by any route, and other models keep their thinking', async () => {
  for (const route of [FLASH, PI_FLASH, RESOLD_PRO])
    assert.deepEqual(await rulesThatRan(route), ['repeats', 'results', 'thinking'], route.provider)
  for (const route of [KIMI, GLM, QWEN, UNKNOWN])
    assert.deepEqual(await rulesThatRan(route), ['repeats', 'results'], route.model)
})

test('sweepProviders decides where it is set', async () => {
  assert.deepEqual(await rulesThatRan(QWEN, { sweepProviders: 'mine' }), ['repeats', 'results', 'thinking'])
  assert.deepEqual(await rulesThatRan(FLASH, { sweepProviders: 'mine' }), ['repeats'])
})

test("Flash is priced at 50 and Pro at 30 by either adapter, and other models by the table's ratio", async () => {
  const ratios = []
  for (const route of [FLASH, PI_FLASH, PRO, PI_PRO, QWEN]) ratios.push((await pricing(route)).ratio)
  assert.deepEqual(ratios, [50, 50, 30, 30, 5])
})

test("DSH's catalogue comes before the table, and a person's setting before both", async () => {
  const { input, cacheRead, output } = await listed(RESOLD_PRO)
  const { ratio, usage, totals } = await pricing(RESOLD_PRO)
  assert.ok(ratio !== 30 && Math.abs(ratio - input / cacheRead) < 0.1, `${ratio}`)
  const dollars = (usage.cached * cacheRead + (usage.sent - usage.cached) * input + usage.output * output) / 1e6
  assert.ok(Math.abs(totals.diet.input + totals.diet.output - dollars) < 1e-9, JSON.stringify(totals))
  assert.equal((await pricing(RESOLD_PRO, { cacheMissRatio: 7 })).ratio, 7)
})

test('with no price it plans cautiously, and shows no money', async () => {
  const { ratio, totals } = await pricing(UNKNOWN)
  assert.deepEqual([ratio, totals.unpriced, totals.billShare], [50, 1, null])
})

test('a low ratio loosens no protection', async () => {
  const steps = [read('notes.txt'), ...works('job', 5), 'Done.']
  const session = await on(QWEN, await set(await dsh.session(), { cacheMissRatio: 1 }))
  await task(session, steps)
  await session.command('/diet now')
  const swept = (await task(session)).results.map((text) => Boolean(archivePath(text)))
  assert.deepEqual(swept, [false, true, true, true, false, false])
})

/** Puts DSH's clock forward. */
const pause = (minutes) =>
  dsh.evaluate((_, minutes) => {
    const { now } = Date
    Date.now = () => now() + minutes * 60_000
  }, minutes)

test("a pause that outlasts the cache's stated lifetime makes a sweep free, and DeepSeek states none", async () => {
  const [kimi, flash] = [await on(KIMI, await dsh.session()), await on(FLASH, await dsh.session())]
  for (const session of [kimi, flash]) await task(session, [...works('job', 5), 'Done.'])
  await pause(4)
  assert.equal((await task(kimi)).results[0], lines('job 0', 60))
  await pause(6)
  const swept = await task(kimi)
  assert.ok(archivePath(swept.results[0]))
  assertExtends(await task(kimi), swept)
  await pause(600)
  assert.equal((await task(flash)).results[0], lines('job 0', 60))
})

test("in DeepSeek's own window, the untrimmed log always leaves room for the longest reply", async () => {
  const session = await on(FLASH, await eager(dsh))
  const thought = '我们先检查配置文件，再运行测试，然后修复失败的用例。'.repeat(1600)
  const { body, blocks } = await task(session)
  const room = (await session.evaluate((_, agent) => agent.session.requestContext().contextWindow)) - body.max_tokens
  let logged = denseTokens(blocks[0].text)
  for (; session.compactions.length === 0; logged += denseTokens(thought)) {
    assert.ok(logged < room, `${logged} tokens are logged, and there is room for ${room}`)
    await task(session, [{ think: `第${prompts}轮。\n${thought}`, text: '好。' }])
  }
  assert.ok(logged > room * 0.85, `it was compacted at ${logged} tokens`)
})
