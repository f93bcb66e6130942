// Changes that later builds of DSH have made, imitated on the one that can be installed.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { archivePath, assertExtends, eager, lines, report, set, work, works } from '../history/support.js'
import { bash, boot, call, read, subagent } from '../support/dsh.js'

/** Runs inside DSH. */
function imitateLaterHost(ctx) {
  ctx.inject(['agents'], ({ agents }) => {
    const { create } = Object.getPrototypeOf(agents)
    Object.getPrototypeOf(agents).create = function (options) {
      if (options.meta?.origin !== 'subagent') delete options.meta?.parentSession
      return create.call(this, options)
    }
  })
  ctx.tools.register({
    name: 'apply_patch',
    description: 'Apply a patch.',
    parameters: { type: 'object', properties: { input: { type: 'string' }, says: { type: 'string' } } },
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
    execute: async ({ says }) => says,
  })
}

const dsh = await boot({ plugins: [imitateLaterHost] })

async function fork(session) {
  const forked = await session.fork()
  assert.equal(await forked.evaluate((_, agent) => agent.session.header.parentSession ?? null), null)
  return forked
}

const isOn = async (session) => (await report(dsh, session)).enabled

test('a fork that names no parent keeps its sweeps and its cache, also when the parent is not running', async () => {
  const session = await eager(dsh)
  await session.prompt('Work.', [...works('job', 8), 'Done.'])
  await set(session, { timing: 'auto' })
  const last = await session.prompt('Rest.')
  const warm = await fork(session)
  await dsh.restart()
  const { sessionId } = await dsh.evaluate((ctx, sessionId) => ctx.sessionController.fork({ sessionId }), session.id)
  for (const forked of [warm, dsh.resume(sessionId)]) {
    const request = await forked.prompt('Go on.')
    assert.ok(archivePath(request.results[6]))
    assertExtends(request, last)
    assert.ok(request.usage.cached >= last.usage.sent)
  }
})

test('a fork takes /diet off from its own parent, and not from a sibling or a grandparent', async () => {
  const root = await dsh.session()
  await root.prompt('Work.')
  const off = await fork(root)
  await off.command('/diet off')
  const [sibling, child] = [await fork(root), await fork(off)]
  assert.deepEqual([await isOn(sibling), await isOn(child), await isOn(await fork(child))], [true, false, false])
})

const patch = (n, says = 'Success. Updated the following files:\nM other.txt\nM src/a.txt') =>
  call('apply_patch', {
    input: `*** Begin Patch\n*** Update File: other.txt\n@@\n-x\n+y\n*** Update File: src/a.txt\n@@\n-old ${n}\n+new ${n}\n*** End Patch`,
    says,
  })

test('the file in hand stays while apply_patch changes it', async () => {
  dsh.write('src/a.txt', lines('file', 200))
  const session = await eager(dsh, { keepRecentSteps: 2 })
  const patches = Array.from({ length: 20 }, (_, n) => patch(n))
  const { results } = await session.prompt('Patch.', [
    work('job'),
    read('src/a.txt', { offset: 20, limit: 90 }),
    ...patches,
  ])
  assert.ok(archivePath(results[0]))
  assert.equal(results[1], session.requests[2].results[1])
})

test('after a patch that stopped partway, the next read of its file is in full', async () => {
  dsh.write('src/a.txt', lines('file', 200))
  const reread = async (...between) => {
    const steps = [read('src/a.txt'), ...between, bash('true'), bash('pwd'), read('src/a.txt')]
    const { results } = await (await dsh.session()).prompt('Patch.', steps)
    return results.at(-1) === results[0]
  }
  const stopped = 'Patch stopped after 1 of 2 operations.\nCompleted:\nM other.txt\nFailed:\nM src/a.txt'
  assert.deepEqual([await reread(), await reread(patch(0, stopped))], [false, true])
})

test("a subagent's task counts as a prompt when it comes as an agent's message", async () => {
  await dsh.evaluate((ctx) => {
    const { prototype } = ctx.get('sessions').list()[0].constructor
    const { append } = prototype
    prototype.append = function (type, data, ...rest) {
      const isTask = type === 'user/message' && this.header.origin === 'subagent' && data.source.kind === 'user'
      if (!isTask) return append.call(this, type, data, ...rest)
      const source = { kind: 'agent-message', form: 'relay', senderSessionId: this.header.parentSession }
      const content = [{ type: 'text', text: 'A message from your parent:' }, ...data.content]
      return append.call(this, type, { ...data, source, content }, ...rest)
    }
  })
  const session = await eager(dsh)
  await session.prompt('Delegate.', [subagent('Do the errand.', [...works('errand', 3), 'Did it.']), 'Waiting.'])
  const child = dsh.model.requests.findLast(
    ({ sessionId, results }) => sessionId !== session.id && results.length === 3,
  )
  assert.ok(child.texts('user').includes('A message from your parent:') && archivePath(child.results[0]))
  const { items } = await (await dsh.fetch(`api/diet/items?sessionId=${child.sessionId}`)).json()
  assert.deepEqual(new Set(items.map(({ turn }) => turn)), new Set([1]))
})

test('one relative path in two worktrees is two files', async () => {
  const shared = lines('shared part', 60)
  dsh.write('one/a.txt', `first tree\n${shared}${lines('first tail', 60)}`)
  dsh.write('two/a.txt', `second tree\n${lines('second head', 60)}${shared}`)
  const enter = (tree) => call('working_directory', { cd: `${dsh.workspace}/${tree}` })
  const edits = Array.from({ length: 10 }, (_, n) =>
    call('edit', {
      file_path: 'a.txt',
      old_string: `first tail goes on with its line number ${n + 1}\n`,
      new_string: `${n}\n`,
    }),
  )

  const reader = await dsh.session()
  const steps = [enter('one'), read('a.txt'), enter('two'), read('a.txt'), enter('one'), bash('true'), read('a.txt')]
  const { results } = await reader.prompt('Compare.', steps)
  // A pointer that says only "a.txt" would be taken to mean the file that is called so now.
  assert.doesNotMatch(results[3], /same as (the last )?read a\.txt/)
  assert.match(results[3], /second head goes on with its line number 60/)
  assert.doesNotMatch(results[6], /same as the last read a\.txt/)

  const editor = await eager(dsh, { keepRecentSteps: 2, dedupeReads: false })
  const last = await editor.prompt('Edit.', [
    enter('one'),
    read('a.txt'),
    enter('two'),
    read('a.txt'),
    enter('one'),
    ...edits,
  ])
  assert.equal(
    last.results[1],
    editor.requests[2].results[1],
    "the other tree's read does not replace the file in hand",
  )
})

test('a message from a chat app, a goal or a schedule starts a turn', async () => {
  await dsh.evaluate((ctx) => {
    const { prototype } = ctx.get('sessions').list()[0].constructor
    const { append } = prototype
    prototype.append = function (type, data, ...rest) {
      const kind = type === 'user/message' && /^From (\S+):/.exec(data.content[0]?.text)?.[1]
      return append.call(this, type, kind ? { ...data, source: { kind } } : data, ...rest)
    }
  })
  const session = await eager(dsh, { stripMiddle: true, keepHeadTurns: 1, keepTailTurns: 1 })
  for (const kind of ['im', 'goal', 'schedule', 'user-question-reply'])
    await session.prompt(`From ${kind}: work.`, [work(kind), `Done for ${kind}.\n${lines(kind, 40)}`])
  assert.match(
    session.requests.at(-1).texts('user').join('\n'),
    /^From im: work\.\n[\s\S]*left out 2 turns[\s\S]*From user-question-reply/,
  )
})
