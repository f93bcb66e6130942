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

  it('keeps the comments of the settings file, and saves both of two quick changes', async (t) => {
    editSettingsFile(t, '# One step is enough here.')
    const ui = await openPanel(await sweepable(dsh))
    await ui.choose('All sessions')
    await ui.switch(REPEATS).click()
    await ui.flip('Remove old thinking')
    for (const part of [/One step is enough/, /dedupeReads: false/, /stripThink: false/])
      assert.match(settingsFile(), part)
  })

  it('names a mistyped option in one short line, and saves beside it', async (t) => {
    editSettingsFile(t, 'toolStripChar: 900')
    const ui = await openPanel(await sweepable(dsh))
    const warning = ui.panel.getByText(/ignores .*cordis.patch.yml:4: .*did you mean toolStripChars/)
    assert.doesNotMatch(await warning.textContent(), /keepRecentSteps/)
    await ui.choose('All sessions')
    await ui.flip('Remove old thinking')
    assert.match(settingsFile(), /toolStripChar: 900\n +stripThink: false/)
  })

  it('words a wrong value in Chinese', async (t) => {
    editSettingsFile(t, 'timing: soon')
    const ui = await openPanel(await sweepable(dsh), { locale: 'zh-CN' })
    const warning = await ui.panel.getByText(/cordis.patch.yml:4/).textContent()
    assert.match(warning, /\p{Script=Han}.*timing.*\p{Script=Han}.*soon/u)
    assert.doesNotMatch(warning, /must be|ignores/)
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

  it('moves "off" along when a new session picks another workspace', { timeout: 120_000 }, async () => {
    const folder = join(dsh.workspace, '..', 'second-project')
    mkdirSync(folder)
    await dsh.evaluate(async (ctx, folder) => void (await ctx.workspaceRegistry.create(folder)), folder)
    const session = await dsh.session()
    const ui = await openPanel(session)
    await ui.flip(MASTER)
    await ui.page.keyboard.press('Escape')
    await ui.page.getByRole('button', { name: 'Choose workspace' }).click()
    const saved = ui.page.waitForResponse(
      (it) => it.request().method() === 'POST' && it.url().includes('diet/settings') && !it.url().includes(session.id),
    )
    await ui.page.getByRole('menuitem', { name: 'second-project' }).click()
    const picked = new URL((await saved).url()).searchParams.get('sessionId')
    assert.notEqual(picked, session.id)
    assert.deepEqual(await overridesOf(picked), { enabled: false })
    await ui.button('Diet: Off').waitFor()
    // DSH hands the first workspace's blank session out again as its next new one.
    while ('enabled' in (await overridesOf(session.id))) await ui.page.waitForTimeout(100)
  })
})
