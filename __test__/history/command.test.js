import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { bash, boot } from '../support/dsh.js'
import { archived, archivePath, eager, lines, ownWarnings, report, set, work, works } from './support.js'

// With a price of its own, no line depends on the hour or the year.
const dsh = await boot({ settings: { prices: ['deepseek-flash=0.003/0.15/0.6'] } })
const textOf = async (session, line) => (await session.command(line)).text

test('/diet says in five lines what was saved and what comes next, and has details and totals', async () => {
  const session = await dsh.session()
  assert.match(await textOf(session, '/diet'), /^No request is counted/)
  await session.prompt('Work.', [work('job'), work('job'), ...works('task', 4), 'Done.'])
  const sent = session.requests.reduce((sum, { usage }) => sum + usage.sent, 0).toLocaleString('en-US')
  const [saving, tokens, results, model, next, ...more] = (await textOf(session, '/diet')).split('\n')
  assert.match(saving, /^Saved about \$[\d.]+: \d+% of the input cost, \d+% of the whole bill/)
  assert.ok(tokens.startsWith(`${sent} tokens sent instead of`))
  assert.match(results, /^6 tool results inspected/)
  assert.match(model, /^On deepseek-flash, Diet trims/)
  assert.match(next, /^No sweep would pay yet/)
  assert.deepEqual(more, [])
  assert.match(await textOf(session, '/diet details'), /results inspected +6\n.*repeated reads +[1-9]/s)
  assert.match(await textOf(session, '/diet all'), /^In 1 session +Saved about \$/)
  await session.command('/diet reset')
  assert.match(await textOf(session, '/diet details'), /No request is counted.*\nresults inspected +0\n/s)
})

test('a level gives way to an option that was set, and /diet settings says where each value comes from', async () => {
  const session = await set(await dsh.session(), { stripThink: true })
  assert.match(await textOf(session, '/diet level Careful'), /is careful\..*\nWhat you set wins over it: stripThink/)
  assert.match(
    await textOf(session, '/diet settings'),
    /\nstripThink +true \(set for this session\)\n.*\nstripOldResults +false \(by the level\)\n/,
  )
})

test('/diet now sweeps at the next request, and the rebuild is charged to us', async () => {
  const session = await dsh.session()
  assert.match(await textOf(session, '/diet now'), /^Nothing can be swept yet/)
  await session.prompt('Work.', [...works('job', 5), 'Done.'])
  assert.match(
    await textOf(session, '/diet  NOW '),
    /^It costs about \$[\d.]+ .*\nThe next request will sweep \d+ items/,
  )
  assert.equal(archived((await session.prompt('More.')).results[0]), lines('job 0', 60))
  assert.match(await textOf(session, '/diet'), /^Cost about \$[\d.]+ more so far.*charge for it again/s)
})

test('/diet now only gives the cost of a sweep that is likely to lose, until a person insists', async () => {
  const session = await set(await dsh.session(), { keepRecentSteps: 12 })
  await session.prompt('Work.', [...works('job', 14), 'Done.'])
  assert.match(await textOf(session, '/diet now'), /^It costs about \$[\d.]+ .*\nNothing was swept/)
  assert.equal(archivePath((await session.prompt('More.')).results[0]), undefined)
  await session.command('/diet now anyway')
  assert.ok(archivePath((await session.prompt('More.')).results[0]))
  assert.doesNotMatch(await textOf(session, '/diet level careful'), /costs/)
  assert.match(await textOf(session, '/diet set stripOldResults false'), /\nIt costs about \$/)
})

test('off and on hold for one session, and win over the global switch', async () => {
  const [session, other] = [await dsh.session(), await dsh.session()]
  async function dedupes(one) {
    const job = work(`job ${one.requests.length}`)
    return (await one.prompt('Work.', [job, job, 'Done.'])).results.at(-1).includes('omitted')
  }
  await session.command('/diet off')
  assert.deepEqual([await dedupes(session), await dedupes(other)], [false, true])
  await dsh.configure({ enabled: false })
  await session.command('/diet on')
  assert.deepEqual([await dedupes(session), await dedupes(other)], [true, false])
  await dsh.configure({ enabled: true })
})

test('set and unset name what they changed, and refuse by name', async () => {
  const session = await dsh.session()
  assert.equal(await textOf(session, '/diet set KeepRecentSteps=20'), 'keepRecentSteps is 20 for this session.')
  assert.equal(await textOf(session, '/diet unset keepRecentSteps'), 'keepRecentSteps is 3 again, as for all sessions.')
  for (const [line, message] of [
    ['set timing soon', /timing must be one of auto, always, not "soon"/],
    ['set timing null', /timing must be one of/],
    ['set keepRecentSteps null', /keepRecentSteps must be a whole number/],
    ['set colour red', /unknown option "colour"; \/diet settings lists/],
    ['set maxInlineChars 100', /at least 700, not 100/],
    ['set archiveDir /elsewhere', /only be set for all sessions/],
    ['set timing', /Write it as in: \/diet set keepRecentSteps/],
  ]) {
    const { kind, text } = await session.command(`/diet ${line}`)
    assert.equal(kind, 'error', line)
    assert.match(text, message)
  }
})

test('what is not a command is an error, and changes nothing', async () => {
  const session = await dsh.session()
  assert.match(await textOf(session, '/diet help'), /\/diet find TEXT/)
  for (const words of ['of', 'off now', 'reset all', 'constructor', '帮助']) {
    const { kind, text } = await session.command(`/diet ${words}`)
    assert.equal(kind, 'error')
    assert.match(text, /^Nothing changed/)
  }
  assert.equal((await report(dsh, session)).enabled, true)
})

test('find searches the archive as text, and purge takes only what is this session’s', async () => {
  const [session, other] = [await eager(dsh), await eager(dsh)]
  const cut = bash(`seq -f 'row %g' 9000; echo '价格 (A+B)'; seq -f 'more %g' 9000`)
  const own = await session.prompt('Work.', [work('mine'), cut, 'Done.'])
  const theirs = await other.prompt('Work.', [...works('theirs', 2), 'Done.'])
  const cutFile = /in (\S+\.txt)/.exec(own.results[1])[1]
  assert.equal(
    await textOf(session, '/diet find 价格 (a+b)'),
    `1 archived file with "价格 (a+b)"\n${cutFile}:9001 (output, bash)\n  价格 (A+B)`,
  )
  assert.match(await textOf(session, '/diet find thought on theirs'), /thinking, another session/)

  assert.match(await textOf(session, '/diet purge'), /^Deleted 3 originals/)
  assert.deepEqual(
    [own, theirs].map(({ results }) => existsSync(archivePath(results[0]))),
    [false, true],
  )
  assert.match(readFileSync(cutFile, 'utf8'), /^\[dsh-diet removed this original/)
  assert.equal(archived((await session.prompt('More.')).results[0]), lines('mine', 60))
  await session.command('/diet purge all')
  assert.match(await textOf(session, '/diet find goes on'), /^0 archived files/)
})

test('trace writes one line for each decision', async () => {
  const session = await eager(dsh, { trace: true })
  await session.prompt('Work.', [...works('job', 2), 'Done.'])
  const trace = readFileSync(join(dsh.home, 'dsh-diet', 'trace.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
  assert.deepEqual(
    trace.map(({ decision }) => decision),
    ['send', 'output', 'send', 'output', 'sweep'],
  )
  assert.deepEqual([trace[4].session, trace[4].reason, trace[4].items], [session.id, 'always', 2])
})

test('an earlier plugin that is active too gets one warning', async () => {
  const folder = join(dsh.home, 'profiles', 'web', 'node_modules', 'dsh-think-strip')
  mkdirSync(folder)
  writeFileSync(
    join(folder, 'package.json'),
    '{"name": "dsh-think-strip", "version": "1.0.0", "type": "module", "main": "index.js"}',
  )
  writeFileSync(join(folder, 'index.js'), 'export function apply() {}')
  await dsh.restart({ patch: [{ insert: [{ id: 'earlier', name: pathToFileURL(join(folder, 'index.js')).href }] }] })
  for (const session of [await dsh.session(), await dsh.session()]) {
    await session.prompt('Hello.')
    assert.match((await report(dsh, session)).warnings[0].text, /^dsh-think-strip is active too/)
  }
  assert.equal(ownWarnings(dsh).filter((warning) => warning.includes('is active too')).length, 1)
})
