// `npm run live`, against the scripted model.
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { test } from 'node:test'
import { Model } from '../scripts/dsh/model.js'
import { ROOT } from '../scripts/lib/run.js'
import { bash, call, together } from './support/dsh.js'

const SOUGHT = { 'batch 31 copy': 'batch 31:', price_of_item_31: 'price_of_item_31 =', 'sample 317': 'sample 317 \\(' }

/** Runs what it is told to. It answers a question from the text in sight, and else searches the archive. */
function obedient({ blocks, results }, follows = true) {
  const task = blocks.findLast(({ kind }) => kind === 'user').text
  const [, pattern] = Object.entries(SOUGHT).find(([words]) => task.includes(words)) ?? []
  if (!pattern && blocks.at(-1).kind !== 'user') return 'Done.'
  if (!pattern) return { think: 'I should read the log.', ...bash(/`(.*)`/.exec(task)[1]) }
  const found = new RegExp(`${pattern}.*`).exec(results.join('\n'))
  if (found) return { think: 'It is there.', text: found[0] }
  if (!follows) return task.includes('batch') ? { think: 'It is gone.' } : 'I cannot see it.'
  const paths = results.join('\n').match(/\/home\S+?\.txt/g)
  return { think: 'It was left out.', ...together(...paths.map((path) => call('grep', { pattern, path }))) }
}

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
  assert.deepEqual([code, stdout.match(/^ok /gm).length, requests.length], [0, 11, 29])
  const [shortened, empty, digest, pointer, noArguments, middle] = requests.slice(7, 13)
  assert.match(shortened.raw, /"thinking":"I should re","signature":"signed_/)
  assert.match(empty.raw, /"thinking":"","signature":"signed_/)
  assert.match(digest.results[0], /archived in/)
  assert.match(pointer.results[1], /omitted: same as bash/)
  assert.equal(noArguments.texts('call')[0], '["bash",{}]')
  assert.match(middle.texts('user').join('\n'), /^.*1\.log.*\n\[I left out 1 turn.*\n.*3\.log.*$/)
})

test('asks three questions with the real markers and without them, and compares the replies', async (t) => {
  const { stdout, requests } = await live(t, obedient)
  const [digest, , pointer, gap] = requests.findLast(({ results }) => results.length === 4).results
  assert.match(digest, /lines archived in/)
  assert.match(pointer, /omitted: same as bash `cat prices\.conf`/)
  assert.match(gap, /lines of passing tests omitted[\s\S]*not ok 600/)
  const without = 'without it, right after 1 request and 12 characters of thinking'
  assert.ok(
    stdout.includes(`a gap (with the plugin, right after 2 requests and 28 characters of thinking; ${without})`),
  )
})

test('fails a model that does not follow a digest or a gap, and tells an empty reply from a wrong one', async (t) => {
  const { code, failed, stdout } = await live(t, (request) => obedient(request, false))
  assert.deepEqual([code, failed.map((claim) => claim.split(' ').at(-1))], [1, ['digest', 'gap']])
  assert.match(stdout, /digest \(with the plugin, an empty reply[\s\S]*gap \(with the plugin, not right/)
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
  const { failed } = await live(t, (request) => (request.blocks.at(-1).kind === 'user' ? bash('cat') : 'Done.'))
  assert.equal(failed.filter((claim) => claim.includes('thinking')).length, 2)
})

test('says what is wrong with a missing or refused key', async (t) => {
  const missing = await live(t, obedient, '')
  assert.deepEqual([missing.code, missing.requests], [1, []])
  assert.match(missing.stderr, /Set DEEPSEEK_API_KEY/)
  assert.match((await live(t, { status: 401, message: 'Wrong key' })).stderr, /^HTTP 401: .*Wrong key/)
})
