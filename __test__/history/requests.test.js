import assert from 'node:assert/strict'
import { rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { ANTHROPIC, bash, boot, call, FLASH, PRO, read, subagent } from '../support/dsh.js'
import { archived, archivePath, assertExtends, eager, lines, ownWarnings, report, set, work, works } from './support.js'

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

/** Notes what the next listener gets, beside what the agent loop sent. */
function spy(ctx) {
  ctx.on(
    'llm/stream',
    (request, next) => {
      const logged = ctx.get('sessions').get(request.sessionId)?.deriveMessages() ?? []
      if (!request.purpose) globalThis.wasUntouched = request.messages.every((message, at) => message === logged[at])
      return next()
    },
    { global: true },
  )
}

const dsh = await boot({ anthropic: true, plugins: [spy] })
dsh.write('a.txt', lines('file', 60))

test('a repeated read is sent as a pointer, and the log keeps both copies', async () => {
  const session = await dsh.session()
  const { results } = await session.prompt('Read it twice.', [read('a.txt'), read('a.txt'), 'Done.'])
  assert.match(results[1], /\[\d+ lines omitted: same as read a\.txt lines \d+-\d+\]/)
  const logged = (await session.messages()).filter(({ role }) => role === 'tool').map(({ content }) => content[0].text)
  assert.deepEqual(logged, [results[0], results[0]])
  assert.doesNotMatch(JSON.stringify(await session.events()), /omitted: same as/)
})

test('read, edit, read, revert, read shows the line as it is now', async () => {
  dsh.write('b.txt', lines('other', 60))
  const edit = (old_string, new_string) => call('edit', { file_path: 'b.txt', old_string, new_string })
  const steps = [
    read('b.txt'),
    edit('number 30\n', 'thirty\n'),
    read('b.txt'),
    edit('thirty\n', 'number 30\n'),
    read('b.txt'),
  ]
  const { results } = await (await dsh.session()).prompt('Try it.', [...steps, 'Done.'])
  assert.match(results[4], /omitted[\s\S]*\n30: the other goes on with its line number 30\n/)
})

test('one image read twice is sent once', async () => {
  dsh.write('dot.png', Buffer.from(PIXEL, 'base64'))
  const look = call('read_image', { file_path: 'dot.png' })
  const request = await (await dsh.session()).prompt('Look twice.', [look, look, 'Done.'])
  assert.equal(request.raw.match(/"type":"image"/g).length, 1)
  assert.match(request.results[1], /\[1 image omitted: same as the image of read_image dot\.png\]/)
})

test('switched off, or with every rule off, the very same messages go out', async () => {
  const rules = ['trimOutput', 'dedupeReads', 'stripThink', 'stripOldResults']
  for (const switches of [['enabled'], rules]) {
    const session = await eager(dsh, Object.fromEntries(switches.map((name) => [name, false])))
    const noisy = bash(String.raw`printf '\033[31mred\033[0m  \n\n\n\nend'`)
    const request = await session.prompt('Work.', [work('job'), work('job'), noisy, 'Done.'])
    assert.equal(await dsh.evaluate(() => globalThis.wasUntouched), true)
    assert.deepEqual(request.results, [lines('job', 60), lines('job', 60), '\x1b[31mred\x1b[0m  \n\n\n\nend'])
  }
})

test('a sweep shortens old thinking under its signature, and a read of the named file gets the old result', async () => {
  const session = await eager(dsh)
  const follow = (request) => read(archivePath(request.results[0]))
  const request = await session.prompt('Work.', [...works('job', 2), follow, 'Done.'])
  const thinking = request.body.messages.find(({ role }) => role === 'assistant').content[0]
  assert.equal(thinking.thinking, 'About the job 0.')
  assert.ok(thinking.signature)
  assert.ok(
    lines('job 0', 60)
      .split('\n')
      .every((line) => request.results[2].includes(line)),
  )
  assert.equal(await dsh.evaluate(() => globalThis.wasUntouched), false)

  const file = archivePath(request.results[0])
  assert.deepEqual([statSync(file).mode & 0o777, statSync(dirname(file)).mode & 0o777], [0o600, 0o700])
})

test('one long prompt is swept by its steps, when that pays, and the ledger agrees with the provider', async () => {
  const bill = ({ requests }) =>
    requests.reduce((sum, { usage }) => sum + usage.cached + (usage.sent - usage.cached) * 50, 0)
  const [ours, stock] = [await dsh.session(), await set(await dsh.session(), { enabled: false })]
  // What the repeats save pays for the first sweep.
  const steps = (topic) => [...works(topic, 12), ...works(topic, 70), 'Done.']
  await ours.prompt('Work on one.', steps('first'))
  await stock.prompt('Work on two.', steps('other'))
  const { sweeps, totals, series } = await report(dsh, ours)
  const saving = totals.inputShare
  assert.ok(sweeps >= 1 && sweeps <= 5, `${sweeps} sweeps`)
  for (const [at, request] of ours.requests.entries()) {
    if (at > 0 && !series[at].sweep) assertExtends(request, ours.requests[at - 1])
  }
  const real = 1 - bill(ours) / bill(stock)
  assert.ok(real > 0.05 && Math.abs(saving - real) < 0.03, `the ledger says ${saving}, the provider ${real}`)
})

test('by default the thinking behind a running call, and every call, go out as they are', async () => {
  const steps = works('job', 10)
  const session = await dsh.session()
  await session.prompt('Work.', [...steps, 'Done.'])
  await session.command('/diet now')
  const request = await session.prompt('Run the tests again.')
  assert.deepEqual(
    request.texts('call').map((text) => JSON.parse(text)[1]),
    steps.map(({ calls }) => calls[0].args),
  )
  assert.equal(request.texts('thinking').at(-1), steps.at(-1).think)
  assert.equal(request.texts('thinking')[0], 'About the job 0.')
})

test('terminal inputs go only once their result has been seen', async () => {
  const session = await eager(dsh, { stripTerminal: true, keepRecentSteps: 0 })
  const request = await session.prompt('Write.', [bash('echo hi > A.txt'), bash('echo hi > B.txt'), 'Done.'])
  assert.deepEqual(
    request.texts('call').map((text) => JSON.parse(text)[1].command),
    [undefined, 'echo hi > B.txt'],
  )
})

test("the middle rule keeps the host's instructions and a tool that was added in a middle turn", async () => {
  dsh.write('AGENTS.md', 'Never edit migrations.')
  const session = await eager(dsh, { stripMiddle: true, keepHeadTurns: 1, keepTailTurns: 1 })
  assert.match((await session.prompt('First question.')).raw, /Never edit migrations/)
  await dsh.evaluate((ctx) => {
    const output = { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] }
    ctx.get('tools').register({
      name: 'late',
      description: 'Late.',
      parameters: { type: 'object' },
      output,
      execute: async () => 'ok',
    })
  })
  await session.prompt('Second question.', [work('job'), 'Done.'])
  assert.ok((await session.messages()).some(({ role }) => role === 'developer'))
  await session.prompt('Third question.', [work('task'), 'Done.'])
  const request = await session.prompt('Fourth question.')
  assert.deepEqual(
    request
      .texts('user')
      .join()
      .match(/\w+ question(?=\.)/g),
    ['First question', 'Fourth question'],
  )
  assert.match(request.raw, /Never edit migrations[\s\S]*I left out 2 turns[\s\S]*tool_addition/)
  assert.match(archived(request.raw), /Second question[\s\S]*the job goes on[\s\S]*Third question/)
  rmSync(join(dsh.workspace, 'AGENTS.md'))
})

test('three empty replies bring thinking back', async () => {
  const session = await eager(dsh)
  await session.prompt('Work.', [...works('job', 2), 'Done.'])
  for (let turn = 0; turn < 3; turn++) {
    assert.equal((await session.prompt('Well?', [{ think: 'The answer.' }])).texts('thinking')[0], 'About the job 0.')
  }
  const request = await session.prompt('Well?')
  assert.equal(request.texts('thinking')[0], work('job 0').think)
  assert.ok(archivePath(request.results[0]))
  assert.deepEqual((await report(dsh, session)).paused, [{ rule: 'thinking', reason: 'emptyReplies' }])
})

test("a subagent starts from its parent's switches", async () => {
  const session = await set(await dsh.session(), { dedupeReads: false })
  await session.prompt('Delegate.', [
    subagent('Read a.txt twice.', [read('a.txt'), read('a.txt'), 'Read.']),
    'Waiting.',
  ])
  const child = dsh.model.requests.findLast(
    (request) => request.sessionId !== session.id && request.results.length === 2,
  )
  assert.ok(child.texts('user').includes('Read a.txt twice.'))
  assert.equal(child.results[1], child.results[0])
})

/** Calls the model from inside DSH, once for each question and all in one tick, and returns what the model got. */
async function askAside(session, questions, asTheAgent) {
  const before = dsh.model.requests.length
  await session.evaluate(
    async (ctx, agent, questions, asTheAgent) => {
      const logged = agent.session.deriveMessages()
      const { markAgentLoopRequest } = await ctx.get('loader').import('@deepseek-ai/dsh-llm')
      const ask = async (text) => {
        const question = { id: text, role: 'user', source: { kind: 'user' }, content: [{ type: 'text', text }] }
        const request = {
          ...agent.session.requestHeader().config,
          sessionId: agent.id,
          messages: [...logged, question],
        }
        for await (const _ of ctx.get('llm').stream(asTheAgent ? markAgentLoopRequest(request) : request));
      }
      await Promise.all(questions.map(ask))
    },
    questions,
    asTheAgent,
  )
  return dsh.model.requests.slice(before)
}

test('two requests of one session in one tick each keep their own question', async () => {
  const session = await eager(dsh)
  await session.prompt('Work.', [...works('twice', 3), 'Done.'])
  const requests = await askAside(session, ['A?', 'B?'], true)
  assert.deepEqual(requests.map((request) => request.texts('user').at(-1)).sort(), ['A?', 'B?'])
  assert.ok(requests.every(({ results }) => archivePath(results[2])))
})

test("another plugin's call under a session's id passes through, and leaves a queued sweep queued", async () => {
  const session = await dsh.session()
  await session.prompt('Work.', [...works('job', 5), 'Done.'])
  await session.command('/diet now')
  const [aside] = await askAside(session, ['Aside?'], false)
  assert.equal(aside.results[0], lines('job 0', 60))
  const { requests, outlook } = await report(dsh, session)
  assert.deepEqual([requests, outlook.state], [6, 'queued'])
})

test('a change of model sweeps at once, since the cache is lost anyway', async () => {
  const session = await dsh.session()
  assert.equal((await session.prompt('Work.', [...works('job', 5), 'Done.'])).results[0], lines('job 0', 60))
  await session.selectModel(PRO)
  assert.equal(archived((await session.prompt('More.')).results[0]), lines('job 0', 60))
  await session.selectModel(FLASH)
})

test('signed history is never changed', async () => {
  const session = await eager(dsh, { dedupeReads: false, stripTerminal: true, keepRecentSteps: 0 })
  await session.selectModel(ANTHROPIC)
  await session.prompt('Work for Anthropic.', [work('job'), work('job'), 'Done.'])
  await set(session, { dedupeReads: true })
  const last = await session.prompt('More for Anthropic.', [work('task'), work('job'), 'Done.'])
  const requests = dsh.model.requests.filter(
    ({ body, purpose }) => body.model === ANTHROPIC.model && purpose === 'step',
  )
  assert.equal(requests.length, 6)
  for (const [at, request] of requests.slice(1).entries()) assertExtends(request, requests[at])
  const thinking = last.body.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'thinking')
  assert.deepEqual(
    thinking.map((block) => [block.thinking, Boolean(block.signature)]),
    ['job', 'job', 'task', 'job'].map((topic) => [work(topic).think, true]),
  )
  assert.deepEqual(
    last.results.map((text) => text.includes('omitted')),
    [false, false, false, false],
  )
  await session.selectModel(FLASH)
})

test('a fork and a restart send the same bytes, counters survive, and an uninstall leaves the session whole', async () => {
  const session = await eager(dsh)
  await session.prompt('Work.', [...works('job', 8), 'Done.'])
  await set(session, { timing: 'auto' })
  const [fork, laterFork] = [await session.fork(), await session.fork()]
  const before = await report(dsh, session)
  const forked = await fork.prompt('Go on.')
  assert.ok(archivePath(forked.results[6]))
  assert.deepEqual(
    ownWarnings(dsh).filter((warning) => !warning.includes('/diet resume')),
    [],
  )

  await dsh.restart()
  assert.deepEqual(await report(dsh, session), before)
  for (const other of [session, laterFork]) assertExtends(await other.prompt('Go on.'), forked)

  await dsh.uninstall()
  assert.deepEqual(
    (await session.prompt('Still there?')).results,
    works('job', 8).map((_, n) => lines(`job ${n}`, 60)),
  )
})
