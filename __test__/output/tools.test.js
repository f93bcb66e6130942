// The Output stage on the real DSH: what the model gets from each kind of tool.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { bash, boot, call, read, subagent } from '../support/dsh.js'
import { archivePath, assertCut, buried, ERROR, lines } from './support.js'

const MCP_SERVER = fileURLToPath(new URL('mcp-server.js', import.meta.url))
const mcp = { transport: 'stdio', serverName: 'ci', command: process.execPath, args: [MCP_SERVER] }

function pages(ctx) {
  ctx.inject(['web'], ({ web }) => {
    const fetch = async ({ url }) => {
      const content = process.getBuiltinModule('node:fs').readFileSync(new URL(url).pathname.slice(1), 'utf8')
      return { url, statusCode: 200, body: { kind: 'text', content }, truncated: false }
    }
    web.registerFetchProvider({ id: 'workspace', available: () => true, fetch })
  })
}

const dsh = await boot({
  settings: { dedupeReads: false },
  plugins: [pages],
  patch: [
    { id: 'web', config: { fetchProvider: 'workspace' } },
    { insert: [{ id: 'mcp-ci', name: '@deepseek-ai/dsh-mcp-client', config: mcp }] },
  ],
})

async function results(...replies) {
  return (await (await dsh.session()).prompt('Go', replies)).results
}

/** Runs a script that prints `text`, so that the command does not look like one that prints a file. */
function printing(name, text, then = '') {
  dsh.write(`${name}.out`, text)
  dsh.write(`${name}.sh`, `cat ${name}.out ${then}`)
  return `sh ${name}.sh`
}

/** DSH's order of listeners follows the order in which plugins happened to start. */
function placeSpillPolicy(ctx, isOutside) {
  const hooks = ctx.events._hooks['tools/post-execute']
  const [policy] = hooks.splice(
    hooks.findIndex((hook) => hook.ctx.fiber.name === 'spill-policy'),
    1,
  )
  if (policy.ctx.fiber.name !== 'spill-policy') throw new Error('DSH has no spill policy')
  hooks.splice(isOutside ? 0 : hooks.length, 0, policy)
}

for (const isOutside of [false, true]) {
  describe(`when DSH's spill policy runs ${isOutside ? 'after' : 'before'} us`, () => {
    const log = buried(40_000)
    test.before(() => dsh.evaluate(placeSpillPolicy, isOutside))

    test('an error 3 MB before the end of a command is shown, and the exit code is last', async () => {
      const [result] = await results(bash(printing('long', buried(3e6), '; exit 3')))
      assertCut(result, buried(3e6))
      assert.match(result, /or grep\)\]\n\[exit code: 3\]$/)
      assert.doesNotMatch(result, /output truncated|Full formatted result/)
    })

    test('both streams are recovered', async () => {
      const [result] = await results(bash(printing('both', log, '; cat both.out >&2')))
      assertCut(result, `${log}[stderr]\n${log}`)
      assert.match(result, /\n\[stderr\]\n/)
    })

    test('a background job is recovered from its start', async () => {
      const job = bash(printing('job', buried(1e6), '; echo gave up >&2; exit 2'), { run_in_background: true })
      const collect = (request) => call('job_output', { job_id: request.results[0].split(' ').at(-1), wait: true })
      const [, result] = await results(job, collect)
      assertCut(result, `${buried(1e6)}[stderr]\ngave up\n`)
      assert.match(result, /gave up\n.*\[status: completed, exit code: 2\]$/s)
    })

    test("an MCP tool's log and its failure are cut", async () => {
      dsh.write('mcp.out', log)
      const path = join(dsh.workspace, 'mcp.out')
      const [fine, failed] = await results(
        call('mcp__ci__log', { path }),
        call('mcp__ci__log', { path, isError: true }),
      )
      assertCut(fine, log)
      assertCut(failed, `Error: ${log}`)
    })

    test('a fetched page keeps its start and its headings', async () => {
      const page = lines(
        90,
        (at) => `## Part ${at}\n\n${lines(20, (row) => `Sentence ${row} of part ${at} says little.`)}`,
      )
      dsh.write('page.md', page)
      const [result] = await results(call('web_fetch', { url: 'https://docs.example/page.md' }))
      assert.ok(result.includes(page.slice(0, 20_000)) && result.includes(': ## Part 45]\n'))
      assert.ok(readFileSync(archivePath(result), 'utf8').includes(page))
    })

    test("a subagent's call is cut", async () => {
      let seen
      const look = (request) => {
        seen = request.results[0]
        return 'Found it.'
      }
      await results(subagent('Build it', [bash(printing('child', log)), look]))
      assertCut(seen, log)
    })
  })
}

test("context-diet's four reports lose at least 88% of their text, and keep their failures", async () => {
  const passed = (from) => lines(450, (at) => `tests/test_module_${from + at}.py::test_case_${at} PASSED [ 50%]`)
  const failure = [
    '______________________ test_charge_card_rejects_expired _______________________',
    'src/payments/charge.py:118: in charge_card',
    'E   CardExpiredError: card expired 2024-01-31',
    'FAILED tests/test_payments.py::test_charge_card_rejects_expired\n',
  ].join('\n')
  const summary = '===== 1 failed, 899 passed in 12.04s =====\n'
  const compiled = lines(
    1200,
    (at) => `\x1b[1m\x1b[32m   Compiling\x1b[0m crate-number-${at} v0.${at % 9}.1 (/app/crates)`,
  )
  const outputs = [
    passed(0) + failure + passed(450) + summary,
    `${lines(400, () => 'npm warn deprecated inflight@1.0.6: This module is not supported, and leaks memory.')}added 9\n`,
    compiled + ERROR + compiled,
    `${Array.from({ length: 101 }, (_, at) => `\r${at}% 48.2M  ${at * 480}k  0  0  9.1M  0:00:05  0:00:01`).join('')}\n`,
  ]
  const shown = await results(...outputs.map((text, at) => bash(printing(`table${at}`, text))))
  assert.ok(shown.join('').length <= outputs.join('').length * 0.12)
  assert.ok(shown[0].includes(failure) && shown[0].includes(summary) && shown[2].includes(ERROR))
  assert.match(shown[1], /^npm warn deprecated .* \[x400 identical lines\]\nadded 9\n$/)
  assert.equal(shown[3], '100% 48.2M  48000k  0  0  9.1M  0:00:05  0:00:01\n')
})

test('an odd line with no error word is shown', async () => {
  const odd = 'stat ./cmd/app: nothing there'
  const log = lines(3000, (at) => (at === 1500 ? odd : `fetching module ${at}`))
  const [result] = await results(bash(printing('odd', log, '; exit 1')))
  const own = result.split('\n').filter((line) => !line.startsWith('fetching module '))
  assert.deepEqual(
    own.map((line) => line.replace(/^\[(\d+ similar|dsh-diet) .*/, '…')),
    ['…', odd, '…', '…', '[exit code: 1]'],
  )
})

test('records left out of JSON are counted where they were, and one read fetches them', async () => {
  const hosts = JSON.stringify(Array.from({ length: 5000 }, (_, at) => ({ host: `web-${at}`, up: true })))
  const follow = ({ results: [result] }) =>
    read(archivePath(result), { offset: +/lines (\d+)-/.exec(result)[1], limit: 2 })
  const [result, fetched] = await results(bash(printing('hosts', hosts)), follow)
  assert.match(result, /{"host":"web-\d+","up":true},\n\[3\d{3} items omitted: lines \d+-\d+\]\n\]\n/)
  assert.ok(fetched.includes(`"web-${5000 - /(\d+) items/.exec(result)[1]}"`))
  assert.deepEqual(JSON.parse(readFileSync(archivePath(result), 'utf8')), JSON.parse(hosts))
  assert.equal(readFileSync(/but not in (.+)\]$/.exec(result)[1], 'utf8'), `${hosts}\n`)
})

test('git applies the diff that the model saw', async () => {
  const change = "printf 'a\\nb\\n\\n\\nc\\n' > f && git add f && printf 'z \\nb\\n\\n\\nc\\n' > f && git diff -U5"
  const [diff] = await results(bash(`git init -q repo && cd repo && ${change}`))
  execFileSync('git', ['apply', '--reverse'], { cwd: join(dsh.workspace, 'repo'), input: diff })
  assert.equal(readFileSync(join(dsh.workspace, 'repo', 'f'), 'utf8'), 'a\nb\n\n\nc\n')
})

test('Windows line ends keep their text', async () => {
  const shown = await results(bash("printf 'alpha\\r\\nbeta\\r\\n'"), bash("printf '10%%\\r90%%\\r\\n'"))
  assert.deepEqual(shown, ['alpha\r\nbeta\r\n', '90%\r\n'])
})

test('a cut through emoji leaves well-formed text', async () => {
  const text = `x${'🧪'.repeat(50_000)}`
  const [result] = await results(bash(printing('emoji', text)))
  assert.ok(result.startsWith('x🧪🧪') && result.isWellFormed() && !result.includes('\ufffd') && result.length < 50_000)
  assert.equal(readFileSync(archivePath(result), 'utf8').replaceAll('\n', ''), text)
})

test('a path that a command printed is not opened', async () => {
  dsh.write('secret', 'error: the secret\n')
  const claim = `[output truncated; full output: ${join(dsh.workspace, 'secret')}]\n`
  const [result] = await results(bash(printing('claim', buried(20_000) + claim)))
  assertCut(result, buried(20_000) + claim)
})

test('what read shows is left alone', async () => {
  dsh.write(
    'notes.txt',
    lines(900, (at) => `\x1b[1mnote ${at} of a long file, with space after it  `),
  )
  const [result] = await results(read('notes.txt'))
  assert.ok(result.length > 40_000 && result.includes('\n450: \x1b[1mnote 449 of a long file, with space after it  \n'))
})

test('a notice leads to the original after a restart, by read, by grep and from a sandboxed shell', async () => {
  // The sandbox hides /tmp from commands.
  if (dsh.home.startsWith('/tmp/')) {
    const archiveDir = mkdtempSync('/var/tmp/dsh-diet-')
    process.on('exit', () => rmSync(archiveDir, { recursive: true }))
    await dsh.configure({ archiveDir })
  }
  const session = await dsh.session()
  const log = buried(50_000)
  const [result] = (await session.prompt('Build', [bash(printing('kept', log))])).results
  const path = archivePath(result)
  const [, first, last] = /omitted: (\d+)-(\d+)/.exec(result).map(Number)
  await dsh.restart({ permission: 'workspace-write' })
  const [byRead, byGrep, byShell, denied] = await results(
    read(path, { offset: first, limit: last + 1 - first }),
    call('grep', { pattern: 'unit 00000777', path }),
    bash(`head -n 1200 ${path}`),
    bash(`touch ${path}`),
  )
  const original = log.split('\n')
  assert.ok(byRead.includes(`\n${first}: ${original[first - 1]}\n`) && byRead.includes(`: ${original[999]}\n`))
  assert.match(byGrep, /Line 778: Compiling unit 00000777/)
  assert.equal(byShell, `${original.slice(0, 1200).join('\n')}\n`)
  assert.match(denied, /\[exit code: 1\]$/)
  assert.equal((await session.prompt('Again')).results[0], result)
})

test('passing tests fold, and a model that runs the command again at once gets them all', async () => {
  const run = lines(120, (at) => `tests/test_cart.py::test_case_${at} PASSED [ 50%]`)
  const command = bash(printing('passing', run))
  const [folded, again] = await results(command, command)
  assert.match(folded, /^\[119 lines of passing tests omitted: 1-119\]\n.*test_case_119 .*\n\[dsh-diet .*\]$/)
  assert.deepEqual([readFileSync(archivePath(folded), 'utf8'), again], [run, run])
})

test('a run past the limit is as on stock DSH for as long as the model keeps asking', async () => {
  const run = lines(1100, (at) => `tests/test_cart.py::test_case_${at} PASSED [ 50%]`)
  const command = bash(printing('again', run))
  const [folded, ...later] = await results(command, command, command)
  assert.ok(folded.length < 400)
  for (const result of later) assert.ok(result.startsWith(run.slice(0, 24_000)) && result.includes(run.slice(-24_000)))
})

test('the notice of a stream that DSH could not keep does not say that all of it is there', async () => {
  dsh.write('flood.sh', 'yes "a line that fills the stream up to its cap" | head -c 70000000 | cat -n')
  const [result] = await results(bash('sh flood.sh'))
  assert.match(result, /\(unavailable\)\]\n\[dsh-diet shortened this\. The \d+ lines that DSH kept are in /)
})

test("an MCP tool's rows get the room that stock DSH gives them", async () => {
  const row = (id) => JSON.stringify({ id, title: `The parcel with the number ${id} has not come yet`, state: 'open' })
  dsh.write('rows.json', `[\n${Array.from({ length: 700 }, (_, id) => row(id)).join(',\n')}\n]`)
  const [result] = await results(call('mcp__ci__log', { path: join(dsh.workspace, 'rows.json') }))
  assert.ok(result.length > 49_000 && result.includes(row(580)) && archivePath(result), result.slice(-500))
})

test('neverTrim spares a command', async () => {
  const [session, log] = [await dsh.session(), lines(300, (at) => `tests/a.py::test_${at} PASSED`)]
  await session.command('/diet set neverTrim sh spared.sh, *.sql')
  const replies = [bash(printing('spared', log)), bash(printing('other', log))]
  const [spared, other] = (await session.prompt('Go', replies)).results
  assert.equal(spared, log)
  assert.match(other, /^\[299 lines of passing tests/)
})

test("source stays whole up to DSH's own limit", async () => {
  const source = lines(800, (at) => `export const price${at} = (cart) => total(cart, ${at}) * RATE;`)
  dsh.write('prices.js', source)
  assert.ok(source.length > 45_000)
  assert.deepEqual(await results(bash('cat prices.js')), [source])
})

test('the archive of UTF-16 output opens with read', async () => {
  const log = lines(1500, (at) => (at === 700 ? 'pay.cpp(88): error C2065: 未声明' : `正在编译 unit${at}.cpp`))
  const follow = ({ results: [result] }) => read(archivePath(result))
  const [result, fetched] = await results(bash(printing('wide', Buffer.from(log, 'utf16le'), '; exit 1')), follow)
  assert.ok(result.replaceAll('\0', '').includes('pay.cpp(88): error C2065: '))
  assert.ok(fetched.replaceAll('␀', '').includes('unit7.cpp'), fetched.slice(0, 300))
})

test('a run_code result is what the calls inside it make it', async () => {
  const source = lines(877, (at) => `const price${at} = total(cart, ${at}) * RATE + SHIPPING`)
  dsh.write('cart.js', source)
  const program = (code) => call('run_code', { description: 'Run a program', code })
  const command = JSON.stringify(printing('inner', buried(20_000)))
  const [file, log] = (
    await (
      await dsh.session({ preset: 'ptc' })
    ).prompt('Go', [
      program("return (await tools.read({ file_path: 'cart.js' })).lines.map((line) => line.text).join('\\n')"),
      program(`return (await tools.bash({ description: 'Build', command: ${command} })).stdout.text`),
    ])
  ).results
  assert.ok(file.includes(source.trimEnd()), file.slice(0, 300))
  assert.ok(log.length < 6000 && log.includes(ERROR) && archivePath(log), log.slice(0, 300))
})

test("a result fits the limit that the user gave DSH's spill policy", async () => {
  await dsh.restart({ patch: [{ id: 'spill-policy', config: { maxInlineTokens: 2000 } }] })
  const errors = lines(400, (at) => `src/unit${at}.ts(3,1): error TS2304: Cannot find name 'price${at}'.`)
  const [result] = await results(bash(printing('limited', errors, '; exit 2')))
  assert.ok(result.length > 6000 && result.length <= 7984, `${result.length} characters`)
  assert.match(result, / with an error\]\n.*or grep\)\]\n\[exit code: 2\]$/s)
  assert.doesNotMatch(result, /Full formatted result/)
})

const hasPwsh = !spawnSync('pwsh', ['-Version']).error

test('pwsh output is recovered, and Get-Content stays exact', { skip: !hasPwsh && 'pwsh is not on PATH' }, async () => {
  await dsh.restart({
    permission: 'danger-full-access',
    env: { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
    patch: ['bash-sandbox', 'pwsh-sandbox', 'tool-pwsh'].map((id) => ({ id, disabled: id.startsWith('bash') })),
  })
  dsh.write('build.out', buried(100_000))
  dsh.write('build.ps1', 'Get-Content build.out')
  dsh.write('spaced.md', 'a  \n\n\n\nb\n')
  const pwsh = (command) => call('pwsh', { description: 'Run a command', command })
  const [built, file] = await results(pwsh('./build.ps1; exit 4'), pwsh('Get-Content spaced.md'))
  assertCut(built, buried(100_000))
  assert.match(built, /\n\[exit code: 4\]$/)
  assert.equal(file, 'a  \n\n\n\nb\n')
})
