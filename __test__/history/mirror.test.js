import assert from 'node:assert/strict'
import { test } from 'node:test'
import { conversation } from '../../bench/history-sample.js'
import { ask } from '../../host/core/ask.js'
import { History } from '../../host/core/history.js'
import { loadCore } from '../../host/core/index.js'

const core = loadCore()

function open(t) {
  const history = new History(core, () => {
    const record = history.call('readRecord')
    history.call('configure', { settings: ask(core, 'resolveSettings', []), record, archive: '/archive/' })
  })
  t.after(() => history.close())
  return (messages) => {
    history.update(messages)
    history.render()
    return history.trimmed()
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
