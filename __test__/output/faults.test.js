// The Output stage on the real DSH, when something goes wrong or another plugin has a say.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { bash, boot, call } from '../support/dsh.js'
import { archivePath, assertCut, buried, ERROR } from './support.js'

const LOG = buried(20_000)

/** Makes the installed copy ask its core to panic, for commands that mention the word. */
function armPanic({ pluginFolder }) {
  const path = join(pluginFolder, 'host', 'hooks', 'output', 'trim.js')
  const source = readFileSync(path, 'utf8')
  writeFileSync(
    path,
    source.replace(
      "'finishOutput', { id, time: Date.now(), files }",
      "...(/panic/.test(call.arguments.command) ? ['panic'] : [$&])",
    ),
  )
}

/** Adds a listener that runs before ours, and does to a result what its call's description says. */
function addNeighbour(ctx) {
  ctx.on('tools/post-execute', async (exec, result, next) => {
    const [{ text }] = result.content
    const edits = {
      'delete the spill file': () => process.getBuiltinModule('node:fs').rmSync(result.value.stdout.spillPath),
      redact: () => ({ content: [{ type: 'text', text: text.replaceAll('unit', '****') }] }),
      malform: () => ({
        content: [
          { type: 'text', text },
          { type: 'text', text: [] },
        ],
      }),
      split: () => ({ content: [text.slice(0, 31), text.slice(32)].map((text) => ({ type: 'text', text })) }),
    }
    return { ...(await next()), ...edits[exec.arguments.description]?.() }
  })
}

const dsh = await boot({ settings: { dedupeReads: false }, prepare: armPanic })
await dsh.evaluate(addNeighbour)
dsh.write('log.out', LOG)
dsh.write('long.out', buried(100_000))
dsh.write('build.sh', 'cat $1.out')

async function run(...replies) {
  const session = await dsh.session()
  const { results } = await session.prompt('Go', replies)
  return { results, report: (await session.command('/diet')).text }
}

const warnings = (pattern) => dsh.warnings.filter((warning) => pattern.test(warning)).length

test('a panic in the core leaves the original text, one warning, and the next result trimmed', async () => {
  const panicking = bash('sh build.sh log # panic')
  const { results, report } = await run(panicking, panicking, bash('sh build.sh log'))
  assert.deepEqual(results.slice(0, 2), [LOG, LOG])
  assertCut(results[2], LOG)
  assert.match(report, /trimming tool output: .*panic/)
  assert.equal(warnings(/asked to panic/), 1)
})

test('a missing spill file falls back to the text in hand, and its notice stays', async () => {
  const [result] = (await run(bash('sh build.sh long', { description: 'delete the spill file' }))).results
  assert.ok(result.length < 6000 && !result.includes(ERROR))
  assert.match(result, /\n\[output truncated; full output: .+\]\n\[dsh-diet shortened/)
})

test("another plugin's redaction is not undone from the spill file", async () => {
  const [result] = (await run(bash('sh build.sh long', { description: 'redact' }))).results
  assert.doesNotMatch(result + readFileSync(archivePath(result), 'utf8'), /unit/)
})

test('several text blocks are cut as one', async () => {
  assertCut((await run(bash('sh build.sh log', { description: 'split' }))).results[0], LOG)
})

test('a malformed result passes as it is', async () => {
  const { results, report } = await run(bash("printf 'a  \\n'", { description: 'malform' }))
  assert.deepEqual(results, ['a  \n'])
  assert.match(report, /holds no text/)
})

test('a failed call keeps its message', async () => {
  assert.match((await run(call('job_output', { job_id: 'none' }))).results[0], /^Error: .*none/)
})

test('savings are counted against what DSH would have logged, not against the raw output', async () => {
  await dsh.configure({ trace: true })
  const [result] = (await run(bash('sh build.sh long'))).results
  const [trace] = readdirSync(join(dsh.home, 'dsh-diet')).filter((name) => name.startsWith('trace'))
  const decisions = readFileSync(join(dsh.home, 'dsh-diet', trace), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
  const { charsIn, charsOut, cut, file } = decisions.find(({ decision }) => decision === 'output')
  assert.deepEqual([charsIn, charsOut, cut, file], [49_984, result.length, 49_984 - result.length, archivePath(result)])
})

test("DSH's spill store stands in where the tools cannot reach the archive", async () => {
  await dsh.evaluate((ctx) => void Object.assign(ctx.get('fs'), { processPathFromHostPath() {} }))
  const [result] = (await run(bash('sh build.sh log'))).results
  await dsh.evaluate((ctx) => delete ctx.get('fs').processPathFromHostPath)
  assertCut(result, LOG)
  assert.match(archivePath(result), /dsh-spill-/)
})

test('an unwritable archive leaves the original text', async () => {
  await dsh.configure({ archiveDir: join(dsh.workspace, 'log.out', 'archive') })
  const { results, report } = await run(bash('sh build.sh log'), bash('sh build.sh log'))
  assert.deepEqual(results, [LOG, LOG])
  assert.match(report, /trimming tool output: ENOTDIR/)
  assert.equal(warnings(/trimming tool output: ENOTDIR/), 1)
})

test('switched off, results pass untouched', async () => {
  for (const settings of [{ enabled: false }, { enabled: true, trimOutput: false }]) {
    await dsh.configure({ archiveDir: '', ...settings })
    assert.deepEqual((await run(bash('sh build.sh log'), bash("printf 'a  \\n'"))).results, [LOG, 'a  \n'])
  }
})
