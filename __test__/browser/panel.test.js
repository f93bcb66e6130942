import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, it } from 'node:test'
import { ANTHROPIC, FLASH } from '../support/dsh.js'
import { launch, needsChromium } from './browser.js'
import { BURIED_LINE, EAGER, END_OF_THOUGHT, refused, rereading, sweepable, swept } from './sessions.js'

const THINKING = 'Remove old thinking'
const RESULTS = 'Remove old tool results'
const MIDDLE = 'Remove the middle of the context'
const MASTER = 'Trim the context'

describe('the composer panel', needsChromium, async () => {
  const { dsh, open, openPanel } = await launch({ settings: EAGER, anthropic: true })
  const get = async (route, session) => (await dsh.fetch(`api/diet/${route}?sessionId=${session.id}`)).json()
  const sendsThinking = async (session) => (await session.prompt('And next?')).raw.includes(END_OF_THOUGHT)

  it('changes what the model gets next, in this session only, also after a restart', async () => {
    const [mine, other] = [await swept(dsh), await swept(dsh)]
    assert.equal(await sendsThinking(mine), false)
    const ui = await openPanel(mine)
    await ui.flip(THINKING)
    assert.deepEqual([await sendsThinking(mine), await sendsThinking(other)], [true, false])

    await dsh.restart()
    await (await openPanel(mine)).switch(THINKING, false).waitFor()
    assert.deepEqual([await sendsThinking(mine), await sendsThinking(other)], [true, false])
  })

  it('sets the level, and a switch that was flipped wins over it', async () => {
    const session = await swept(dsh)
    const ui = await openPanel(session)
    await ui.choose('Careful')
    await ui.switch(RESULTS, false).waitFor()
    assert.equal(await sendsThinking(session), false)
    await ui.flip(THINKING)
    assert.deepEqual((await get('settings', session)).overrides, { level: 'careful', stripThink: true })
    assert.equal(await sendsThinking(session), false)
  })

  it('shows the saving as replies arrive, and shows when it is off', async () => {
    const session = await dsh.session()
    const ui = await openPanel(session)
    await ui.panel.getByText('No requests yet').waitFor()
    await ui.page.keyboard.press('Escape')
    await session.prompt('Read the ledger', rereading(dsh))
    const percent = Math.round((await get('report', session)).totals.inputShare * 100)
    assert.ok(percent > 0)
    await ui.page.getByRole('button', { name: new RegExp(`^Diet: <?\\$[\\d.]+ · ${percent}% saved$`) }).waitFor()

    await ui.openPanel()
    await ui.flip(MASTER)
    await ui.button('Diet: Off').locator('[data-icon=leafOff]').waitFor()
    const [first, , second] = (await session.prompt('Again?')).results
    assert.equal(second, first)
  })

  it("saves for all sessions, marks a session's overrides and clears them in one click", async (t) => {
    t.after(() => dsh.configure({ stripOldResults: true }))
    const [mine, other] = [await sweepable(dsh), await swept(dsh)]
    const ui = await openPanel(mine)
    await ui.flip(THINKING)
    await ui.choose('Every request')
    await ui.panel.getByText('Rebuilds the cache at nearly every request').waitFor()
    assert.equal(await ui.panel.getByText('Override', { exact: true }).count(), 2)

    await ui.choose('All sessions')
    await ui.switch(THINKING, true).waitFor()
    await ui.flip(RESULTS)
    assert.ok((await other.prompt('And next?')).raw.includes(BURIED_LINE))
    assert.deepEqual((await get('settings', mine)).overrides, { stripThink: false, timing: 'always' })

    await ui.button('Clear 2 overrides').click()
    await ui.saved()
    assert.deepEqual((await get('settings', mine)).overrides, {})
    await ui.hasFocus(ui.panel)
  })

  it('says what Trim now removes and costs, and marks the switches that would rebuild the cache', async () => {
    const session = await sweepable(dsh)
    const ui = await openPanel(session)
    const marks = ui.panel.locator('.diet-row', { has: ui.page.getByRole('img', { name: 'rebuilds the cache' }) })
    await ui.panel.getByText(/Removes 2 items \([\d.K]+ tokens\)\. [\d.K]+ cached tokens are paid for again/).waitFor()
    assert.equal(await marks.count(), 0)

    await ui.button('Trim now').click()
    await ui.panel.getByText('The next request will drop 2 items').waitFor()
    assert.equal(await sendsThinking(session), false)
    await marks.first().waitFor()
    assert.deepEqual(await marks.locator('label').allTextContents(), [MASTER, THINKING, RESULTS])
  })

  it('works from the keyboard alone', async () => {
    const session = await sweepable(dsh)
    const ui = await open(session)
    const press = (key) => ui.page.keyboard.press(key)
    await ui.page.getByRole('button', { name: /^Access mode/ }).focus()
    await press('Tab')
    await ui.hasFocus(ui.control)
    await press('Enter')
    await ui.hasFocus(ui.panel)
    await ui.switch(MASTER).waitFor()

    await press('Shift+Tab')
    await ui.hasFocus(ui.panel.getByRole('radio', { name: 'This session' }))
    for (let stop = 0; stop < 2; stop++) await press('Tab')
    await ui.hasFocus(ui.panel.getByRole('radio', { name: 'Balanced' }))
    for (let stop = 0; stop < 5; stop++) await press('Tab')
    await press('Space')
    await ui.saved()
    await ui.hasFocus(ui.switch(THINKING, false))

    await ui.switch(MIDDLE).focus()
    await press('Space')
    await ui.hasFocus(ui.button('Cancel'))
    const round = [
      ['Tab', 'Turn on'],
      ['Tab', 'Cancel'],
      ['Shift+Tab', 'Turn on'],
    ]
    for (const [key, name] of round) {
      await press(key)
      await ui.hasFocus(ui.button(name))
    }
    await press('Escape')
    await ui.hasFocus(ui.switch(MIDDLE, false))
    await press('Escape')
    await ui.hasFocus(ui.control)
    assert.equal(await ui.panel.count(), 0)
    assert.deepEqual((await get('settings', session)).overrides, { stripThink: false })
  })

  it('asks before it removes terminal inputs', async () => {
    const session = await sweepable(dsh)
    const ui = await openPanel(session)
    await ui.switch('Remove terminal inputs').click()
    await ui.warning.getByText('Models may imitate them').waitFor()
    assert.deepEqual((await get('settings', session)).overrides, {})
    await ui.button('Turn on').click()
    await ui.saved()
    await session.command('/diet now')
    assert.ok(!(await session.prompt('Go on')).texts('call').join().includes('sort -k2'))
  })

  it('asks before it removes the middle, which spares the first turn and the question in hand', async () => {
    const session = await dsh.session()
    const essay = (word) => `${word} `.repeat(400).trim()
    for (const word of ['first', 'second']) await session.prompt(`The ${word} question`, [essay(word)])
    const injected = session.requests[0].texts('user')
    const ui = await openPanel(session)
    for (const [label, typed] of Object.entries({ 'Leading turns kept': '0', 'Trailing turns kept': '1' })) {
      await ui.panel.getByLabel(label).dblclick()
      await ui.page.keyboard.type(typed)
    }
    await ui.switch(MIDDLE).click()
    await ui.warning.getByText('can remove important content from the middle of a long conversation').waitFor()
    await ui.button('Turn on').click()
    await ui.choose('Every request')
    await ui.saved()
    // DSH announces a new access mode in a message of the user's role, after the question.
    await session.command('/permission read-only')

    const request = await session.prompt('The third question')
    assert.ok(!request.raw.includes(essay('second')))
    assert.ok(request.raw.includes(essay('first')))
    for (const text of [...injected, 'The third question']) assert.ok(request.texts('user').includes(text), text)
  })

  it('drops no click during a slow save', async () => {
    const session = await sweepable(dsh)
    const ui = await openPanel(session)
    let release
    const held = new Promise((resolve) => {
      release = resolve
    })
    await ui.page.route('**/api/diet/settings*', (route) => held.then(() => route.continue()))
    for (const name of [THINKING, RESULTS, THINKING, 'Remove repeated reads']) await ui.switch(name).click()
    await ui.panel.getByText('Saving…').waitFor()
    await ui.switch(RESULTS, false).waitFor()
    release()
    await ui.saved()
    assert.deepEqual((await get('settings', session)).overrides, { stripOldResults: false, dedupeReads: false })
  })

  it('shows why a save failed until that is dismissed, and puts the switch back', async (t) => {
    const session = await swept(dsh)
    const ui = await openPanel(session)
    const file = join(dsh.home, 'profiles', 'web', 'cordis.patch.yml')
    const sound = readFileSync(file)
    t.after(() => writeFileSync(file, sound))
    writeFileSync(file, `${sound}\n- [unclosed`)

    await ui.choose('All sessions')
    const answer = ui.page.waitForResponse((response) => response.request().method() === 'POST' && !response.ok())
    await ui.flip(THINKING)
    const { error } = await (await answer).json()
    await ui.switch(THINKING, true).waitFor()
    assert.equal(await sendsThinking(session), false)

    await ui.page.keyboard.press('Escape')
    await ui.page.getByRole('button', { name: /^Diet.*needs attention/ }).waitFor()
    await ui.openPanel()
    assert.equal(await ui.panel.getByRole('alert').textContent(), `Not saved: ${error}`)
    await ui.assertAccessible()
    await ui.button('Dismiss').click()
    await ui.panel.getByRole('alert').waitFor({ state: 'hidden' })
  })

  it('says why the watchdog paused a rule, and resumes it', async () => {
    const session = await refused(dsh)
    const ui = await openPanel(session)
    await ui.panel.getByText('The provider refused a trimmed request').waitFor()
    await ui.assertAccessible()
    await ui.button('Resume').click()
    await ui.button('Resume').waitFor({ state: 'hidden' })
    assert.deepEqual((await get('report', session)).paused, [])
  })

  it('says which rules do not run on this model', async (t) => {
    const session = await dsh.session()
    t.after(() => session.selectModel(FLASH))
    await session.selectModel(ANTHROPIC)
    await session.prompt('Hello')
    const ui = await openPanel(session)
    await ui.panel.getByText(/^On claude.*, Diet trims tool output/).waitFor()
    await ui.panel.locator('.diet-row', { hasText: THINKING }).getByText('Not on this model').waitFor()
    assert.equal(await ui.button('Resume').count(), 0)
  })
})
