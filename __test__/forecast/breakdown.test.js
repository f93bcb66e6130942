// Where the bill of a session on stock DSH went, by the forecast.
import assert from 'node:assert/strict'
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { toLog, toMessages } from '../../bench/corpus.js'
import { lines } from '../history/support.js'
import { bash, boot, read } from '../support/dsh.js'
import { cli, FLAT_PRICES, figures, inputCost, scratchHome } from './support.js'

const PRICED = ['--set', `prices=${FLAT_PRICES}`]
const tool = (name) => ({ name, description: lines(name, 100) })
const config = (model) => ({ provider: 'deepseek-official', model })
const header = (model, tools) => ({ type: 'request/header', data: { header: { config: config(model), tools } } })
const partsOf = ({ breakdown }, code) => breakdown.find(({ label }) => label.code === code)?.parts ?? []

/** Six requests, of which the fourth misses its cache. `before` are the events that come just before it. */
function forecastWith(t, { before = () => [], delayMs = 0, tools = [tool('bash')] }) {
  const step = (n) => ({
    think: `Step ${n}.`,
    calls: [{ name: 'bash', args: { command: `make ${n}` }, result: lines(`job ${n}`, 200) }],
  })
  const rows = [{ user: 'Work.' }, ...[0, 1, 2, 3, 4].map(step), { text: 'Done.' }]
  const [first, , ...events] = toLog('one', toMessages(rows), (text) => Math.ceil(text.length / 4)).map((line) =>
    JSON.parse(line),
  )
  const at = events.indexOf(events.filter(({ type }) => type === 'assistant/message')[3])
  const { usage } = events[at].data
  Object.assign(usage, { inputTokens: usage.inputTokens + usage.cacheReadTokens, cacheReadTokens: 0 })
  const { time } = events[at]
  const later = [...before(events), { type: 'step/start', data: {} }, ...events.slice(at)]
  const log = [
    first,
    header('deepseek-flash', tools),
    ...events.slice(0, at),
    ...later.map((event) => ({ ...event, time: time + delayMs })),
  ]
  const home = scratchHome(t)
  mkdirSync(join(home, 'sessions', 'project', 'one'), { recursive: true })
  writeFileSync(
    join(home, 'sessions', 'project', 'one', 'session.v4.jsonl'),
    log.map((line) => JSON.stringify(line)).join('\n'),
  )
  return figures(['forecast', '--home', home, ...PRICED])
}

function pruned(events) {
  const result = events.find(({ type }) => type === 'tool/result')
  return [{ ...result, seq: 900, surfaceOp: { op: 'replace', startSeq: result.seq, endSeq: result.seq } }]
}

for (const [cause, change] of Object.entries({
  'miss.provider': {},
  'miss.pause': { delayMs: 600_000 },
  'miss.model': { before: () => [header('deepseek-v4-pro', [tool('bash')])] },
  'miss.prompt': { before: () => [header('deepseek-flash', [tool('bash'), tool('grep')])] },
  'miss.compaction': { before: pruned },
})) {
  test(`a miss is put down to its cause: ${cause}`, (t) => {
    const forecast = forecastWith(t, change)
    assert.deepEqual(
      partsOf(forecast, 'spend.misses').map(({ label }) => label.code),
      [cause],
    )
    const parts = forecast.breakdown.flatMap(({ parts }) => parts)
    const sum = (field) => parts.reduce((sum, part) => sum + part[field], 0).toFixed(9)
    assert.deepEqual(
      [sum('amount'), sum('share')],
      [forecast.stock.input + forecast.stock.output, 1].map((it) => it.toFixed(9)),
    )
  })
}

test('an MCP server that was never called and a provider that missed are findings, each with its amount', (t) => {
  const { findings } = forecastWith(t, { tools: [tool('bash'), tool('mcp__tickets__search')] })
  assert.deepEqual(
    findings.map(({ code }) => code),
    ['finding.provider', 'finding.server'],
  )
  assert.match(findings[1].text, /^The MCP server tickets was never called, and its schemas cost \$0\.\d+/)
})

test("on the real DSH it adds up to the provider's bill, and uses a spill file while that is there", async () => {
  const dsh = await boot({ stock: true })
  const session = await dsh.session()
  dsh.write('notes.txt', lines('note', 300))
  const build = bash(`seq -f '   Compiling crate-%g v1.0.0' 1900 # cargo build`)
  await session.prompt('Work.', [{ think: lines('thought', 50), ...read('notes.txt') }, build, bash('true'), 'Done.'])
  await session.evaluate((ctx, agent) => ctx.get('sessions').flush(agent.session))
  const args = ['forecast', '--home', dsh.home, ...PRICED]
  const forecast = figures(args)
  const input = forecast.breakdown.slice(1).reduce((sum, { amount }) => sum + amount, 0)
  assert.equal(input.toFixed(9), inputCost(session.requests).toFixed(9))
  assert.deepEqual(
    partsOf(forecast, 'spend.new')
      .slice(0, 1)
      .map(({ label }) => label.text),
    ['bash'],
  )
  const resent = partsOf(forecast, 'spend.resent').map(({ label }) => label.code)
  for (const kind of ['thinking', 'fileReads', 'otherResults', 'calls', 'systemPrompt', 'toolSchemas'])
    assert.ok(resent.includes(`kind.${kind}`), kind)
  assert.match(cli(args).stdout, /in 30 days\.\nTo install it:\n {2}dsh plugin --profile web add "file:.*"\n$/)

  const tmp = join(dsh.home, '..', 'tmp')
  for (const name of readdirSync(tmp)) if (name.startsWith('dsh-spill-')) rmSync(join(tmp, name), { recursive: true })
  assert.deepEqual([forecast.doubts, figures(args).doubts], [[], ['cutByDsh']])
})
