// The `dsh-diet` command, on homes that are laid out by hand.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { toLog, toMessages } from '../../bench/corpus.js'
import { progressBar } from '../../cli/terminal.js'
import { npm, ROOT, WINDOWS } from '../../scripts/lib/run.js'
import { lines } from '../history/support.js'
import { cli, figures, scratchHome } from './support.js'

const READ = { name: 'bash', args: { command: 'cat notes.txt' }, result: lines('note', 100) }
const ROWS = [{ user: 'Work.' }, { calls: [READ] }, { calls: [READ] }, { text: 'Done.' }]

/** Three requests, the last with a repeat, on 3 January 2026. */
function logLines(id, { header, title } = {}) {
  const [first, ...events] = toLog(id, toMessages(ROWS), (text) => Math.ceil(text.length / 4))
  const line = (value) => `${JSON.stringify(value)}\n`
  const titled = title ? [line({ type: 'session/title', data: { title } })] : []
  return [line({ ...JSON.parse(first), cwd: '/work', ...header }), ...events, ...titled]
}

/** A zstd frame of one block that is stored as it is. */
function frame(text) {
  const [head, body] = [Buffer.from('28b52ffd0038000000', 'hex'), Buffer.from(text)]
  head.writeUIntLE((body.length << 3) | 1, 6, 3)
  return Buffer.concat([head, body])
}

const packed = (lines) => Buffer.concat(lines.map(frame))

function write(home, path, content) {
  mkdirSync(dirname(join(home, path)), { recursive: true })
  writeFileSync(join(home, path), content)
}

const store = (home, id, content = packed(logLines(id)), name = 'session.v4.jsonl.zstd') =>
  write(home, join('sessions', 'project', id, name), content)

function storeLedger(home, id, { time = Date.now(), model = 'deepseek-flash' } = {}) {
  const route = { provider: 'deepseek-official', model }
  const usage = { sent: 1e6, cached: 0, written: 0, output: 1000 }
  const saved = { repeats: 1e6 }
  const row = { kind: 'request', time, route, usage, stock: { sent: 2e6, cached: 0 }, saved, savedFresh: saved }
  write(home, `dsh-diet/sessions/${id}.ledger.jsonl`, `{"kind":"format","format":2}\n${JSON.stringify(row)}\n`)
}

const forecastOf = (home, ...more) => figures(['forecast', '--home', home, ...more])

const stateOf = (home) =>
  readdirSync(home, { recursive: true }).map((path) => [path, statSync(join(home, path)).mtimeMs])

test('a forecast prices the usage in the log, shows every level, and writes nothing', (t) => {
  const home = scratchHome(t)
  store(home, 'one')
  const before = stateOf(home)
  const usages = logLines('one').flatMap((line) => JSON.parse(line).data?.usage ?? [])
  const sum = (field) => usages.reduce((sum, usage) => sum + usage[field], 0)
  const { sessions, skipped, currency, stock, diet } = forecastOf(
    home,
    '--set',
    'prices=deepseek-flash=250000/500000/750000',
  )
  assert.deepEqual([sessions, skipped, currency], [1, 0, 'USD'])
  const input = sum('cacheReadTokens') / 4 + sum('inputTokens') / 2
  assert.deepEqual(stock, { input, output: 0.75 * sum('outputTokens') })
  assert.ok(diet.input < stock.input - 250 && diet.output === stock.output)

  const { stdout, stderr } = cli(['forecast'], { DSH_HOME: home })
  assert.match(stdout, /^1 session with 3 requests cost \$0\.\d+: /)
  for (const level of ['careful', 'balanced', 'lean'])
    assert.match(stdout, new RegExp(`\\$0\\.\\d+ +[\\d.]+% +[\\d.]+% +0\\.0% +${level}$`, 'm'))
  assert.equal(stderr, '')
  assert.match(cli(['Forecast', '--home', home, '--level', 'LEAN', '--currency', 'cny']).stdout, /at lean:\n.*\n +¥/)
  assert.deepEqual(stateOf(home), before)
})

test('a plain log, CRLF, a BOM, empty lines, unknown events and a missing last newline change nothing', (t) => {
  const text = logLines('one').join('')
  const variants = [text, `\ufeff${text.replaceAll('\n', '\r\n\r\n')}`, `${text}{"type":"later","data":[1]}`]
  const [expected, ...others] = [undefined, ...variants].map((content) => {
    const home = scratchHome(t)
    store(home, 'one', 'an older format, which a converted session keeps', 'session.v3.jsonl')
    store(home, 'one', content, content && 'session.v4.jsonl')
    return forecastOf(home)
  })
  assert.equal(expected.sessions, 1)
  for (const other of others) assert.deepEqual(other, expected)
})

test('a log that cannot be read is counted and named, and the rest go on', (t) => {
  const home = scratchHome(t)
  const [whole, [header, ...events]] = [packed(logLines('x')), logLines('x')]
  const logs = {
    'd-noise': [Buffer.concat([frame(header), Buffer.alloc(500, 7), whole]), 'damaged'],
    'e-no-json': [packed([header, 'what?\n', ...events]), 'damaged'],
    'f-nested': [packed([header, `${'['.repeat(100_000)}\n`]), 'damaged'],
    'g-newer': [packed(logLines('x', { header: { version: 5 } })), 'newer'],
  }
  for (const [id, [content]] of Object.entries(logs)) store(home, id, content)
  store(home, 'good')
  store(home, 'i-trimmed')
  storeLedger(home, 'i-trimmed', { time: 1 })
  mkdirSync(join(home, 'sessions', 'project', 'j-folder', 'session.v4.jsonl'), { recursive: true })
  write(home, 'sessions/.segments/sessions.sqlite', 'SQLite format 3')
  write(home, 'sessions/project/.DS_Store', '')

  const { sessions, skipped, skippedLogs } = forecastOf(home)
  const reasons = [...Object.values(logs).map(([, reason]) => reason), 'ranWithDiet', 'damaged', 'sqlite']
  assert.deepEqual([sessions, skipped, skippedLogs.map(({ reason }) => reason)], [1, 7, reasons])
  const { stdout } = cli(['forecast', '--home', home])
  for (const name of [...Object.keys(logs), 'j-folder', 'sessions.sqlite', '1 log that ran with dsh-diet'])
    assert.ok(stdout.includes(name), name)
  assert.equal(stdout.match(/^Left out/gm).length, 4)
})

test('a missing home or a wrong flag gets one line and an error, and an empty home one line', (t) => {
  const home = scratchHome(t)
  write(home, 'file', '')
  const mistakes = [
    [['forecast', '--home', join(home, 'none')], /none is not a folder/],
    [['report', '--json', '--home', join(home, 'file')], /file is not a folder/],
    [['forecast', '--home', ''], /--home needs a folder/],
    [['forecast', '--home'], /--home/],
    [['forecast', '--dais', '3'], /--dais/],
    ...['0', '1.5', 'week', ''].map((days) => [['report', '--days', days], /--days must be a whole number/]),
    [['report', '--days', '-1'], /--days/],
    [['forecast', '--level', 'max'], /careful, balanced/],
    [['report', '--level', 'lean'], /report takes no --level/],
    [['forecast', '--set', 'nothing=1'], /nothing/],
    [['forecast', '--set', 'prices'], /NAME=VALUE/],
    [['forcast'], /"forcast" is not forecast/],
    [['forecast', 'all'], /takes no "all"/],
  ]
  for (const [args, cause] of mistakes) {
    const { status, stdout, stderr } = cli(args, { DSH_HOME: home })
    assert.match(stderr, /^dsh-diet: .+\n$/)
    assert.match(stderr, cause)
    assert.ok(status > 0 && stdout === '', args.join(' '))
  }
  for (const command of ['forecast', 'report']) {
    const { status, stdout } = cli([command, '--home', home])
    assert.deepEqual([status, stdout.split('\n').length, stdout.includes(home)], [0, 2, true])
    const { sessions, stock, diet } = figures([command, '--home', home])
    assert.deepEqual([sessions, stock, diet], [0, { input: 0, output: 0 }, { input: 0, output: 0 }])
  }
  assert.match(cli([]).stdout, /^Usage: dsh-diet forecast/)
})

test('a report adds ledgers up at the stored prices, rolls subagents up, and names a ledger that it cannot read', (t) => {
  const home = scratchHome(t)
  store(home, 'parent')
  store(home, 'child', packed(logLines('child', { header: { parentSession: 'parent', delegationDepth: 1 } })))
  for (const id of ['parent', 'child']) storeLedger(home, id)
  storeLedger(home, 'deleted', { time: Date.UTC(2026, 0, 3, 12) })
  write(home, 'dsh-diet/sessions/newer.ledger.jsonl', '{"kind":"format","format":3}\n')
  const args = ['report', '--home', home, '--set', 'prices=deepseek-flash=0/1/1000']
  const { sessions, skipped, stock, diet, bySession } = figures(args)
  assert.deepEqual([sessions, skipped, stock, diet], [2, 1, { input: 6, output: 3 }, { input: 3, output: 3 }])
  assert.deepEqual(
    bySession.map(({ id, exists, totals }) => [id, exists, totals.saved]),
    [
      ['parent', true, 2],
      ['deleted', false, 1],
    ],
  )
  assert.equal(figures([...args, '--days', '2']).sessions, 1)
  const { stdout } = cli(args, { TZ: 'UTC' })
  assert.match(stdout, /saved about \$3\.00: 50\.0% of the input, and 33\.3% of the whole bill/)
  for (const row of [
    /\$1\.00 .* 2026-01-03$/m,
    /\$2\.00 .* \/work$/m,
    /\$3\.00 .*-flash$/m,
    /\$3\.00 .* repeated reads$/m,
  ])
    assert.match(stdout, row)
  assert.match(stdout, /Figures of newer are left out: .*newer\.ledger\.jsonl/)
})

test('a report converts prices that were stored in the other currency', (t) => {
  const home = scratchHome(t)
  storeLedger(home, 'one')
  const options = { currency: 'CNY', yuanPerDollar: 8, prices: ['deepseek-flash=0/8/0'] }
  appendFileSync(join(home, 'dsh-diet/sessions/one.ledger.jsonl'), `${JSON.stringify({ kind: 'pricing', options })}\n`)
  assert.deepEqual(
    [[], ['--currency', 'USD']].map((more) => figures(['report', '--home', home, ...more]).saved),
    [8, 1],
  )
})

test('a log is read up to its last whole event, and up to the first request with the plugin', (t) => {
  const all = logLines('one')
  const requestsOf = (content, time) => {
    const home = scratchHome(t)
    store(home, 'one', content)
    if (time) storeLedger(home, 'one', { time })
    return forecastOf(home).requests
  }
  const halves = [packed(all).subarray(0, -20), all.join('').slice(0, -20), '']
  assert.deepEqual(
    halves.map((content) => requestsOf(content)),
    [2, 2, 0],
  )
  assert.equal(requestsOf(packed(all), JSON.parse(all.at(-1)).time), 2)
  assert.equal(requestsOf(all.join('').replaceAll('number 7\\n', 'number 7 [x90 identical lines]\\n')), 0)
})

// DSH 0.1.1-rc.1 wrote the fixture against the mock model. Its system prompt and its tools' schemas were taken out.
test('format 0 is read as an older DSH wrote it, and a fork of it counts only its own requests', (t) => {
  const home = scratchHome(t)
  const [header, ...events] = readFileSync(join(ROOT, '__test__', 'fixtures', 'format-0.jsonl'), 'utf8').split(
    /(?<=\n)/,
  )
  store(home, 'old', packed([header, ...events]), 'session.jsonl.zstd')
  assert.deepEqual([forecastOf(home).requests, forecastOf(home).saved > 0], [3, true])
  const child = (id, more) => [`${JSON.stringify({ ...JSON.parse(header), id, ...more })}\n`, ...events]
  store(home, 'fork', packed(child('fork', { seedLength: 33 })), 'session.jsonl.zstd')
  store(
    home,
    'sub',
    packed(child('sub', { parentSession: JSON.parse(header).id, delegationDepth: 1 })),
    'session.jsonl.zstd',
  )
  assert.deepEqual([forecastOf(home).sessions, forecastOf(home).requests], [2, 7])
})

test('--days leaves older requests out, and with no price there are tokens and the reason', (t) => {
  const home = scratchHome(t)
  store(home, 'one', logLines('one').join('').replaceAll('deepseek-flash', 'own'), 'session.v4.jsonl')
  storeLedger(home, 'two', { model: 'own' })
  assert.equal(forecastOf(home, '--days', '1').sessions, 0)
  for (const command of ['forecast', 'report']) {
    const { stdout } = cli([command, '--home', home])
    assert.match(stdout, /fewer tokens.*No price is known/s)
    assert.doesNotMatch(stdout, /(?<!=)\$/)
  }
})

test('titles, paths and names of models stay text', (t) => {
  const home = scratchHome(t)
  const odd = '标题\x1b[2J\x9b1m\x07\u202e\r\nnext \ud83e'
  store(home, 'one', packed(logLines('one', { title: odd, header: { cwd: `/${odd}` } })))
  store(home, 'two', packed(logLines('two', { header: { cwd: `/${odd}` } })))
  storeLedger(home, 'two', { model: odd.slice(0, -1) })
  if (!WINDOWS) store(home, 'bad\x1b[2J\nname', 'noise\n')
  const runs = [['forecast'], ['report'], ['forecast', '--json'], ['report', '--json'], ['report', odd]]
  for (const args of runs) {
    const { stdout, stderr } = cli([...args, '--home', home])
    assert.match(stdout + stderr, /标题\\u001b\[2J\\u009b1m\\u0007\\u202e/)
    assert.doesNotMatch(stdout + stderr, /[^\P{Cc}\n]|\u202e|^next|^name/mu)
  }
})

test('the progress bar is drawn on a terminal, and cleared', () => {
  const written = []
  const bar = progressBar(4, { isTTY: true, write: (text) => written.push(text) })
  bar.show(2)
  bar.clear()
  assert.deepEqual(written.slice(1), [`\r\x1b[KReplaying [${'#'.repeat(15)}${'.'.repeat(15)}] 2 of 4`, '\r\x1b[K'])
})

test('it runs by npx from a tarball, with nothing to download', (t) => {
  const [home, folder] = [scratchHome(t), scratchHome(t)]
  store(home, 'one')
  const tarball = npm(['pack', '--silent', '--pack-destination', folder]).trim()
  const args = ['--yes', '--offline', '--cache', 'cache', `file:${tarball}`, 'forecast', '--json']
  const options = { cwd: folder, env: { ...process.env, DSH_HOME: home }, encoding: 'utf8', shell: WINDOWS }
  const { stdout, stderr } = spawnSync('npx', args, options)
  assert.deepEqual(JSON.parse(stdout || assert.fail(stderr)), forecastOf(home))
})

test("a report reads the first release's ledger", (t) => {
  const home = scratchHome(t)
  const stored = join(ROOT, '__test__', 'fixtures', 'release-1', 'ledger.json')
  cpSync(stored, join(home, 'dsh-diet', 'sessions', 'old.ledger.json'))
  const { counters } = JSON.parse(readFileSync(stored, 'utf8'))
  const { requests, tokens } = figures(['report', '--home', home])
  assert.deepEqual([requests, tokens], [counters.requests, counters.tokens])
})
