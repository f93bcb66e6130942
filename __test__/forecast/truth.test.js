// The same work on stock DSH and with the plugin. The model's own bill says what the plugin really saved on each
// session, and both the forecast from the stock logs and the plugin's report have to come within 3 points of that.
import assert from 'node:assert/strict'
import { cpSync, existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { lines } from '../history/support.js'
import { bash, boot, FLASH, PRO, read, subagent } from '../support/dsh.js'
import { FLAT_PRICES, figures, inputCost, scratchHome } from './support.js'

const CLAUDE = { provider: 'anthropic', model: 'claude-opus-5' }
const POINTS = 3
/** A rebuild with no usage has to be estimated, and the report may then understate the saving by this much. */
const POINTS_WITHOUT_USAGE = 5
/** It has no forecast, which cannot know that a person will ask for a sweep. */
const CANCELLED = 'a sweep whose request is cancelled'
const SILENT = 'a provider that reports no cache'
/** The plugin comes in the middle of it, so only the requests since then count. */
const RESUMED = 'a session from before the install, resumed when the cache has gone'
/** The forecast follows the compactions in the log, and the plugin puts them off. */
const PAST_COMPACTION = 'past the point at which stock DSH compacts'
const DOUBTS = {
  [CANCELLED]: ['unreportedRequest'],
  [SILENT]: ['noCacheFigures'],
  [PAST_COMPACTION]: ['stockCompacted'],
}

/** Long thinking, and in turn a listing, a file that was read before, and a build log that may be too long even for DSH. */
function steps(dsh, topic, count) {
  dsh.write(`${topic}.txt`, lines(`file on ${topic}`, 80))
  const calls = [
    (n) => bash(`seq -f 'the ${topic} job ${n} goes on with its line number %g' 70`),
    () => read(`${topic}.txt`),
    (n) =>
      bash(`seq -f '   Compiling ${topic}${n}-crate-%g v1.0.0' ${[100, 900, 100, 100, 100, 3000, 100, 100][n % 8]}`),
  ]
  const step = (_, n) => ({ think: `Step ${n}.\n${lines(`thought ${n} on ${topic}`, 30)}`, ...calls[n % 3](n) })
  return [...Array.from({ length: count }, step), `The ${topic} is done.`]
}

async function forkAfterTurn(dsh, session, turn) {
  const { seq } = (await session.events()).filter(({ type }) => type === 'turn/end')[turn - 1]
  const fork = (ctx, agent, atSeq) => ctx.sessionController.fork({ sessionId: agent.id, atSeq })
  return dsh.resume((await session.evaluate(fork, seq)).sessionId)
}

/** Plays all the work, and gives each case's session. */
async function play(dsh, { hasDiet }) {
  async function work(session, topic, count) {
    await session.prompt(`Work on the ${topic}.`, steps(dsh, topic, count))
    return session
  }
  async function delegate(session, topic, count, tool) {
    const prompt = `Take over the ${topic}.`
    await session.prompt('Delegate.', [subagent(prompt, steps(dsh, topic, count), tool), 'Delegated.'])
    const isSubagents = ({ purpose, sessionId }) => purpose === 'step' && sessionId !== session.id
    return dsh.resume(dsh.model.requests.findLast(isSubagents).sessionId)
  }

  // First, since nothing would tell that other sessions have put the system prompt in its cache.
  dsh.model.reportsCache = false
  const silent = await work(await dsh.session(), 'queue', 36)
  dsh.model.reportsCache = true

  const long = await work(await work(await dsh.session(), 'parser', 45), 'lexer', 12)
  const cases = {
    [SILENT]: silent,
    'a fork': await work(await long.fork(), 'printer', 15),
    'a fork at an earlier turn': await work(await forkAfterTurn(dsh, long, 1), 'linker', 24),
    'a subagent': await delegate(await dsh.session(), 'loader', 30),
    'a subagent_fork': await delegate(await long.fork(), 'checker', 6, 'subagent_fork'),
  }

  const cancelled = await work(await long.fork(), 'socket', 6)
  if (hasDiet) await cancelled.command('/diet now anyway')
  const cancel = () => cancelled.evaluate((ctx, agent) => ctx.sessionController.cancel({ sessionId: agent.id }))
  assert.equal((await cancelled.attempt('Go on.', [() => cancel().then(() => 'Too late.')])).kind, 'aborted')
  cases[CANCELLED] = await work(cancelled, 'stream', 9)

  const changed = await work(await long.fork(), 'schema', 3)
  await long.command('/compact')
  cases['a compaction'] = await work(long, 'index', 6)

  const detour = await work(await dsh.session(), 'mailer', 45)
  await detour.selectModel(CLAUDE)
  await detour.prompt('Review the mailer.')
  await detour.selectModel(FLASH)
  cases['one turn on Claude'] = await work(detour, 'mailbox', 6)

  await dsh.restart({ patch: hasDiet ? [{ id: 'dsh-diet', disabled: true }] : [] })
  const old = await work(await dsh.session(), 'ledger', 24)
  const earlier = old.requests.length
  await dsh.restart({ patch: [] })
  dsh.model.expireCache()
  if (hasDiet) await old.command('/diet now anyway')
  await work(old, 'journal', 18)
  cases[RESUMED] = { id: old.id, requests: old.requests.slice(earlier), compactions: [] }

  // DSH makes a selected model the default.
  await changed.selectModel(PRO)
  cases['a change of model'] = await work(changed, 'table', 6)
  await changed.selectModel(FLASH)

  await dsh.restart({ window: 150_000 })
  cases[PAST_COMPACTION] = await work(await dsh.session(), 'index', 90)
  await dsh.stop()
  return cases
}

const routes = [CLAUDE]
const [stock, diet] = await Promise.all([
  boot({ stock: true, routes }),
  boot({ settings: { prices: FLAT_PRICES }, routes }),
])
const [before, after] = await Promise.all([play(stock, { hasDiet: false }), play(diet, { hasDiet: true })])

/** The command's figures for a home that has only this session. */
function figuresOf(t, command, dsh, { id }) {
  const home = scratchHome(t)
  const [project] = readdirSync(join(dsh.home, 'sessions'))
  for (const path of [join('sessions', project, id), join('dsh-diet', 'sessions', `${id}.ledger.jsonl`)])
    if (existsSync(join(dsh.home, path))) cpSync(join(dsh.home, path), join(home, path), { recursive: true })
  const options = [`prices=${FLAT_PRICES}`, `archiveDir=${join(diet.home, 'dsh-diet', 'archive')}`]
  return figures([command, '--home', home, ...options.flatMap((option) => ['--set', option])])
}

const costOf = ({ requests, compactions }) => inputCost([...requests, ...compactions])

for (const name of Object.keys(before)) {
  test(name, (t) => {
    const measured = (100 * costOf(after[name])) / costOf(before[name])
    assert.ok(Math.abs(measured - 100) > POINTS, 'the plugin made no difference')
    const runs = [['report', diet, after[name]]]
    if (![CANCELLED, RESUMED, PAST_COMPACTION].includes(name)) runs.push(['forecast', stock, before[name]])
    const claims = runs.map((run) => {
      const { sessions, doubts, stock, diet } = figuresOf(t, ...run)
      // A long build log is cut by DSH, and its file has gone with the process.
      assert.deepEqual([sessions, doubts.filter((doubt) => doubt !== 'cutByDsh')], [1, DOUBTS[name] ?? []])
      return (100 * diet.input) / stock.input
    })
    const told = claims.map((claim, at) => `${runs[at][0]} ${claim.toFixed(1)}`)
    t.diagnostic(`of stock's 100: measured ${measured.toFixed(1)}, ${told.join(', ')}`)
    const most = measured + (name === CANCELLED ? POINTS_WITHOUT_USAGE : POINTS)
    for (const claim of claims) assert.ok(claim >= measured - POINTS && claim <= most, `measured ${measured}, ${told}`)
  })
}
