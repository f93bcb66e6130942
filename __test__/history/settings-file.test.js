// Diet's row in DSH's settings file: what a save leaves of the user's text, and what a slip in it does.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { boot } from '../support/dsh.js'
import { archivePath, works } from './support.js'

const dsh = await boot()
const file = join(dsh.home, 'profiles', 'web', 'cordis.patch.yml')
const settings = async () => (await (await dsh.fetch('api/diet/settings')).json()).settings

async function save(json) {
  const response = await dsh.fetch('api/diet/settings', { json })
  assert.equal(response.status, 200, await response.text())
  return readFileSync(file, 'utf8')
}

async function until(holds) {
  while (!(await holds())) await new Promise((resolve) => setTimeout(resolve, 100))
}

const patience = { timeout: 120_000 }

test('a save keeps every comment, also when the last option goes', patience, async () => {
  const comments = ['# - id: other', '#   disabled: true', '# Mine.', '# Why one.', '# 一步就够', '# The end.']
  const [first, second, above, before, beside, last] = comments
  const rows = [
    first,
    second,
    above,
    '- id: dsh-diet',
    '  config:',
    `    ${before}`,
    `    keepRecentSteps: 1 ${beside}`,
  ]
  writeFileSync(file, `\uFEFF${[...rows, last].join('\r\n')}\r\n`)
  await until(async () => (await settings()).keepRecentSteps === 1)
  for (const [keepRecentSteps, inForce] of [
    [2, 2],
    [null, 3],
    [5, 5],
  ]) {
    const text = await save({ keepRecentSteps })
    for (const comment of comments) assert.ok(text.includes(comment), `${comment} is gone from:\n${text}`)
    assert.doesNotMatch(text, /[^\r]\n/)
    assert.equal((await settings()).keepRecentSteps, inForce)
  }
})

test('a slip is named with its line, and no save deletes it', patience, async () => {
  const session = await dsh.session()
  for (const [line, warning] of [
    ['    level:careful', /cordis.patch.yml:3: level needs a plain colon and a space/],
    ['  level: careful', /cordis.patch.yml:3: level must be indented under config/],
    ['    prices:\n      mine: 1', /cordis.patch.yml:3: prices must be a list/],
    ['    keepRecentSteps: -1', /cordis.patch.yml:3: keepRecentSteps must be a whole number/],
  ]) {
    writeFileSync(file, `- id: dsh-diet\n  config:\n${line}\n`)
    assert.match((await session.command('/diet')).text, warning)
    await dsh.fetch('api/diet/settings', { json: { dedupeReads: false } })
    assert.ok(readFileSync(file, 'utf8').includes(line), line)
  }
})

test('a mistyped option and a restart leave the other options running', patience, async () => {
  writeFileSync(file, '- id: dsh-diet\n  config:\n    timing: always\n    keepRecentSteps: 1\n    toolStripChar: 900\n')
  await dsh.restart()
  const session = await dsh.session()
  assert.ok(archivePath((await session.prompt('Work.', [...works('job', 2), 'Done.'])).results[0]))
  assert.match((await session.command('/diet')).text, /yml:5: .*"toolStripChar"; did you mean toolStripChars\?/)
})
