import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, it } from 'node:test'
import { launch, needsChromium } from './browser.js'
import { cut, EAGER, END_OF_THOUGHT, sweepable, testLog } from './sessions.js'

const MASTER = 'Trim the context'
const REPEATS = 'Remove repeated reads'

describe('what the panel says is in force', needsChromium, async () => {
  const { dsh, openPanel } = await launch({ settings: EAGER })
  const overridesOf = async (id) => (await (await dsh.fetch(`api/diet/settings?sessionId=${id}`)).json()).overrides
  const file = join(dsh.home, 'profiles', 'web', 'cordis.patch.yml')
  const settingsFile = () => readFileSync(file, 'utf8')

  /** Until the test ends. */
  function editSettingsFile(t, line) {
    const sound = settingsFile()
    t.after(() => writeFileSync(file, sound))
    writeFileSync(file, `- id: dsh-diet\n  config:\n    keepRecentSteps: 1\n    ${line}\n`)
  }

  it('asks before a save that would delete comments', async (t) => {
    editSettingsFile(t, '# One step is enough here.')
    const ui = await openPanel(await sweepable(dsh))
    await ui.choose('All sessions')
    await ui.switch(REPEATS).click()
    await ui.warning.getByText('delete the comments').waitFor()
    await ui.button('Cancel').click()
    await ui.switch(REPEATS, true).waitFor()
    assert.match(settingsFile(), /One step is enough/)

    await ui.switch(REPEATS).click()
    await ui.button('Save anyway').click()
    await ui.saved()
    assert.match(settingsFile(), /dedupeReads: false/)
  })

  it('warns of a mistyped option, and leaves its line alone', async (t) => {
    editSettingsFile(t, 'toolStripChar: 900')
    const ui = await openPanel(await sweepable(dsh))
    await ui.panel.getByText(/has a mistake.*toolStripChar/).waitFor()
    await ui.choose('All sessions')
    await ui.flip('Remove old thinking')
    await ui.panel.getByRole('alert').getByText('Not saved').waitFor()
    assert.match(settingsFile(), /toolStripChar: 900/)
  })

  it('follows another window', async () => {
    const session = await sweepable(dsh)
    const [first, second] = [await openPanel(session), await openPanel(session)]
    await first.flip(MASTER)
    await second.switch(MASTER, false).waitFor()
    await second.button('Diet: Off').waitFor()
  })

  it('is not confirmed while DSH is frozen, and is once it answers', async (t) => {
    const ui = await openPanel(await sweepable(dsh))
    t.after(() => process.kill(dsh.pid, 'SIGCONT'))
    process.kill(dsh.pid, 'SIGSTOP')
    await ui.switch(MASTER).click()
    assert.doesNotMatch(await ui.control.getAttribute('aria-label'), /Off/)
    await ui.panel.getByRole('alert').getByText('Not confirmed yet').waitFor()
    process.kill(dsh.pid, 'SIGCONT')
    await ui.button('Diet: Off').waitFor()
  })

  it('is not called unsaved when only the answer was lost', async () => {
    const session = await sweepable(dsh)
    const ui = await openPanel(session)
    await ui.page.route('**/api/diet/settings*', async (route) => {
      if (route.request().method() === 'GET') return route.continue()
      await route.fetch()
      return route.abort()
    })
    await ui.switch(MASTER).click()
    await ui.panel.getByRole('alert').getByText('Not confirmed:').waitFor()
    await ui.switch(MASTER, false).waitFor()
    assert.deepEqual(await overridesOf(session.id), { enabled: false })
  })

  it('says that cut output stays cut when Diet goes off', async () => {
    const session = await cut(dsh, testLog(900))
    const ui = await openPanel(session)
    await ui.flip(MASTER)
    await ui.panel.getByText('already cut stays cut').waitFor()
    assert.match((await session.command('/diet off')).text, /already cut stays cut/)
  })

  it('explains the loss after Trim now', async () => {
    const session = await sweepable(dsh)
    const ui = await openPanel(session)
    await ui.button('Trim now').click()
    await ui.panel.getByText('The next request will drop').waitFor()
    await session.prompt('Go on')
    await ui.panel.getByText('made the provider charge for it again').waitFor()
  })

  it('drops a typed count at Escape, and saves it at the first click on Trim now', async () => {
    const session = await sweepable(dsh)
    const ui = await openPanel(session)
    await ui.panel.getByLabel('Leading turns kept').fill('9')
    await ui.page.keyboard.press('Escape')
    await ui.panel.getByLabel('Trailing turns kept').fill('7')
    await ui.button('Trim now').click()
    await ui.panel.getByText('The next request will drop').waitFor()
    assert.deepEqual(await overridesOf(session.id), { keepTailTurns: 7 })
    assert.ok(!(await session.prompt('Go on')).raw.includes(END_OF_THOUGHT))
  })

  it('stays off in a new session when another workspace is picked', async () => {
    const folder = join(dsh.workspace, '..', 'second-project')
    mkdirSync(folder)
    await dsh.evaluate(async (ctx, folder) => void (await ctx.workspaceRegistry.create(folder)), folder)
    const session = await dsh.session()
    const ui = await openPanel(session)
    await ui.flip(MASTER)
    await ui.page.keyboard.press('Escape')
    await ui.page.getByRole('button', { name: 'Choose workspace' }).click()
    const saved = ui.page.waitForResponse(
      (it) => it.request().method() === 'POST' && it.url().includes('diet/settings'),
    )
    await ui.page.getByRole('menuitem', { name: 'second-project' }).click()
    const picked = new URL((await saved).url()).searchParams.get('sessionId')
    assert.notEqual(picked, session.id)
    assert.deepEqual(await overridesOf(picked), { enabled: false })
    await ui.button('Diet: Off').waitFor()
  })
})
