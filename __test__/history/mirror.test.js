import assert from 'node:assert/strict'
import { test } from 'node:test'
import { conversation } from '../../bench/history-sample.js'
import { loadCore } from '../../host/core/index.js'
import { Mirror } from '../../host/core/mirror.js'

const core = loadCore()

function open(t) {
  const [engine, mirror] = [core.open(), new Mirror()]
  engine.call('configure', {
    global: {},
    cwd: '',
    archive: { folder: '/archive/', isOutOfReach: false, isFull: false, owner: '' },
  })
  engine.call('load', { record: { path: '', text: '{"format": 2, "repeatsAfter": ""}' } })
  t.after(() => engine.close())
  return (messages) => {
    engine.call('update', mirror.update(messages))
    mirror.apply(engine.call('prepare', { purpose: 'step', length: messages.length, mayPlan: false, unwritten: [] }))
    return mirror.trimmed()
  }
}

test('a long history renders the same at once, step by step and after a rewind', (t) => {
  const messages = conversation(2500)
  const atOnce = open(t)(messages)
  assert.equal(atOnce.length, messages.length)
  assert.ok(atOnce.slice(-100).some((message) => !messages.includes(message)))

  const send = open(t)
  assert.equal(send(messages.slice(0, 3)), undefined)
  for (let end = 7; end < messages.length; end += 7) send(messages.slice(0, end))
  assert.deepEqual(send(messages), atOnce)
  assert.deepEqual(send(messages.slice(0, 1100)), atOnce.slice(0, 1100))
  assert.equal(send(messages.slice(0, 3)), undefined)
})
