// The model refuses thinking once anything before it has changed. Whatever happens to us, it never has cause to.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { archivePath, eager, lines, report, work, works } from '../history/support.js'
import { bash, boot, FLASH, read } from '../support/dsh.js'

const routes = ['claude-opus-5-5', 'house-model'].map((model) => ({
  provider: 'work',
  model,
  api: 'anthropic-messages',
}))
const dsh = await boot({ routes, binding: routes.map(({ model }) => model) })
dsh.write('notes.txt', lines('note', 80))
let prompts = 0

const thinking = (reply) => ({ think: 'Let me see.', ...reply })
const readTwice = (session) =>
  session.prompt(
    `Task ${++prompts}.`,
    [read('notes.txt'), read('notes.txt'), work('job'), { text: 'Done.' }].map(thinking),
  )

async function on(route, options) {
  const session = await eager(dsh, options)
  await session.selectModel(route)
  return session
}

test('the mock does refuse a changed history: forced on by sweepProviders, switching off breaks the session', async () => {
  const session = await on(routes[0], { sweepProviders: 'work', stripThink: false, stripOldResults: false })
  await readTwice(session)
  await session.command('/diet off')
  assert.match(JSON.stringify(await session.attempt(`Task ${++prompts}.`)), /invalid signature/)
})

test('on, off, on, a fault in the core, a restart and an uninstall draw no refusal', async () => {
  const first = dsh.model.requests.length
  const sessions = []
  for (const route of routes) {
    const fresh = await on(route)
    // It thinks only after there was something to trim.
    await fresh.prompt(`Task ${++prompts}.`, [read('notes.txt'), read('notes.txt'), read('notes.txt'), 'Done.'])
    const noisy = await fresh.prompt(`Task ${++prompts}.`, [thinking(bash('seq -f "step %g done" 20000')), 'Done.'])
    assert.ok(archivePath(noisy.results.at(-1)) || noisy.results.at(-1).includes('dsh-diet'), 'Output runs')

    const moved = await on(FLASH)
    assert.ok(archivePath((await moved.prompt(`Task ${++prompts}.`, [...works('job', 3), 'Done.'])).results[0]))
    await moved.selectModel(route)
    sessions.push(fresh, moved)
  }
  const everywhere = async (before) => {
    for (const session of sessions) {
      await before?.(session)
      await readTwice(session)
    }
  }
  await everywhere()
  await everywhere((session) => session.command('/diet off'))
  await everywhere((session) => session.command('/diet on'))

  await dsh.evaluate(async (_, folder) => {
    const { Session } = process.getBuiltinModule('node:module').createRequire(`${folder}/`)('./host/session.js')
    const { call } = Session.prototype
    Session.prototype.call = function (operation, request) {
      return operation === 'prepare' ? call.call(this, 'panic', null) : call.call(this, operation, request)
    }
  }, dsh.pluginFolder)
  await everywhere()
  assert.match(JSON.stringify((await report(dsh, sessions[0])).warnings), /the core failed/)

  await dsh.restart()
  await everywhere()
  await dsh.uninstall()
  await everywhere()
  assert.deepEqual(new Set(dsh.model.requests.slice(first).map(({ status }) => status)), new Set([200]))
})
