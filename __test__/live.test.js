// `npm run live`, against the scripted model.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { test } from 'node:test'
import { Model } from '../scripts/dsh/model.js'
import { ROOT } from '../scripts/lib/run.js'
import { bash } from './support/dsh.js'

const obedient = (request) =>
  request.blocks.at(-1).kind === 'user' ? { think: 'I should read the log.', ...bash('cat') } : 'The first.'

async function live(t, step, key = 'a key') {
  const model = await new Model().listen()
  t.after(() => model.close())
  model.defaults.step = step
  const options = { cwd: ROOT, env: { ...process.env, DEEPSEEK_API_KEY: key, DEEPSEEK_BASE_URL: `${model.url}/v1/` } }
  return new Promise((resolve) => {
    execFile(process.execPath, ['scripts/live.js', '--pause=0'], options, (error, stdout, stderr) => {
      const failed = [...stdout.matchAll(/^FAILED +(.*?) \(/gm)].map((found) => found[1])
      resolve({ code: error?.code ?? 0, stdout, stderr, failed, requests: model.requests })
    })
  })
}

test('passes on a provider that accepts and caches, having sent every shape', async (t) => {
  const { code, stdout, requests } = await live(t, obedient)
  assert.deepEqual([code, stdout.match(/^ok /gm).length, requests.length], [0, 8, 13])
  const [shortened, empty, digest, pointer, noArguments, middle] = requests.slice(-6)
  assert.match(shortened.raw, /"thinking":"I should re","signature":"signed_/)
  assert.match(empty.raw, /"thinking":"","signature":"signed_/)
  assert.match(digest.results[0], /archived in/)
  assert.match(pointer.results[1], /same as lines/)
  assert.equal(noArguments.texts('call')[0], '["bash",{}]')
  assert.match(middle.texts('user').join('\n'), /^.*1\.log.*\n\[I left out 1 turn.*\n.*3\.log.*$/)
})

test('names the shape that a provider refuses', async (t) => {
  const strict = (request) => (request.texts('thinking').includes('') ? { status: 400 } : obedient(request))
  const { code, failed } = await live(t, strict)
  assert.deepEqual([code, failed], [1, ['the API accepts empty thinking under its old signature']])
})

test('fails both cache checks on a provider that never hits', async (t) => {
  const { failed } = await live(t, (request) => {
    request.body.model = randomUUID()
    return obedient(request)
  })
  assert.equal(failed.filter((claim) => claim.includes('hits')).length, 2)
})

test('does not pass the thinking checks when the model never thought', async (t) => {
  const { failed } = await live(t, (request) => (request.blocks.at(-1).kind === 'user' ? bash('cat') : 'The first.'))
  assert.equal(failed.filter((claim) => claim.includes('thinking')).length, 2)
})

test('says what is wrong with a missing or refused key', async (t) => {
  const missing = await live(t, obedient, '')
  assert.deepEqual([missing.code, missing.requests], [1, []])
  assert.match(missing.stderr, /Set DEEPSEEK_API_KEY/)
  assert.match((await live(t, { status: 401, message: 'Wrong key' })).stderr, /^HTTP 401: .*Wrong key/)
})
