// `dsh-diet preview`, as a person runs it.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { asLines } from '../cli/terminal.js'
import { ROOT } from '../scripts/lib/run.js'
import { lines } from './output/support.js'

const folder = mkdtempSync(join(tmpdir(), 'dsh-diet-preview-'))
after(() => rmSync(folder, { recursive: true }))
const LOG = `${lines(200, (at) => `tests/test_a.py::test_${at} PASSED`)}错误: 1 failed\n`

function preview(args, input = '') {
  const env = { ...process.env, DSH_HOME: join(folder, 'home') }
  const options = { input, env, cwd: folder, encoding: 'utf8' }
  return spawnSync(process.execPath, [join(ROOT, 'cli', 'main.js'), 'preview', ...args], options)
}

test('a file and standard input give what the model would get, and the sizes, and nothing is written', () => {
  writeFileSync(join(folder, '日志.txt'), `\ufeff${LOG.replaceAll('\n', '\r\n')}`)
  const { stdout, stderr, status } = preview(['--exit-code', '1'], LOG)
  assert.equal(
    stdout,
    '[199 lines of passing tests omitted: 1-199]\ntests/test_a.py::test_199 PASSED\n错误: 1 failed\n' +
      '[dsh-diet shortened this. In DSH, this line names the file that holds all 201 lines]\n[exit code: 1]',
  )
  assert.match(stderr, /^The output: +6,517 characters.*\nOn stock DSH: +6,517 .*\nWith dsh-diet: +189 characters/)
  assert.deepEqual([preview(['日志.txt', '--exit-code=1']).stdout, status], [stdout, 0])
  assert.deepEqual(readdirSync(folder), ['日志.txt'])
})

test('the command and the settings decide', () => {
  assert.equal(preview(['--command', 'cat run.log'], LOG).stdout, LOG)
  assert.equal(preview(['--set', 'foldRoutineChars=0'], LOG).stdout, LOG)
  assert.equal(preview([], '').stdout, '')
})

test('a mistake is named', () => {
  for (const [args, cause] of [
    [['none.log'], /none.log does not exist/],
    [['.'], /is a folder/],
    [['--exit-code', 'one'], /must be a whole number/],
    [['--days', '3'], /preview takes no --days/],
  ]) {
    const { status, stderr } = preview(args)
    assert.equal(status, 2)
    assert.match(stderr, cause)
  }
})

test('on a terminal, a log cannot move the cursor', () => {
  assert.equal(asLines('a\x1b[2J\r\n\tb\r'), 'a\\u001b[2J\n\tb\\u000d')
})
