// `npm start`, as a newcomer runs it.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { test } from 'node:test'
import { ROOT } from '../scripts/lib/run.js'

const options = { cwd: ROOT, env: { ...process.env, DEEPSEEK_API_KEY: '' }, encoding: 'utf8' }

test('the demo shows all three stages and the report', () => {
  const [, output, repeats, sweep, report] = execFileSync(process.execPath, ['scripts/start.js'], options).split('━━')
  assert.match(output, /FAIL {2}MCMLXXXIV is 1984/)
  assert.match(repeats, /omitted: same as/)
  assert.match(sweep, /And after .*\n {2}│ Start with the tests, to see which of them fail\.\n\n/)
  assert.match(report, /^sweeps +1$/m)
})

test('--web serves the UI until it is interrupted, and leaves nothing running', async (t) => {
  const demo = spawn(process.execPath, ['scripts/start.js', '--web'], {
    ...options,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  t.after(() => demo.kill())
  let url
  for await (const line of createInterface({ input: demo.stdout })) {
    url = /http\S+/.exec(line)?.[0]
    if (url) break
  }
  assert.ok((await fetch(url, { redirect: 'manual' })).headers.has('set-cookie'))
  demo.kill('SIGINT')
  assert.deepEqual(await once(demo, 'exit'), [0, null])
  await assert.rejects(fetch(url))
})
