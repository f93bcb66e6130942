// The panel and the tab when the session changes under them.
import assert from 'node:assert/strict'
import { describe, it } from 'node:test'
import { FLASH } from '../support/dsh.js'
import { launch, needsChromium, patchClient } from './browser.js'
import { cut, EAGER, lines, sweepable, swept } from './sessions.js'

const CLAUDE = { provider: 'anthropic', model: 'claude-opus-5' }

describe('the panel and the tab follow the session', needsChromium, async () => {
  const { dsh, open, openPanel, openTab } = await launch({ settings: EAGER, routes: [CLAUDE] })

  it('describes a model as soon as it is picked, and dims the rules that it does not allow', async (t) => {
    const session = await sweepable(dsh)
    const ui = await openPanel(session)
    t.after(() => session.selectModel(FLASH))
    await session.selectModel(CLAUDE)
    await ui.panel.locator('.diet-row[data-idle=true]').filter({ hasText: 'Remove old thinking' }).waitFor()
    await ui.panel.getByText('No rule for old text is running.').waitFor()
    assert.ok(await ui.button('Trim now').isDisabled())
  })

  it('keeps the rules in a section that remembers being open', async () => {
    const ui = await openPanel(await sweepable(dsh), { showsRules: false })
    assert.equal(await ui.panel.getByRole('switch').count(), 1)
    assert.ok((await ui.panel.boundingBox()).height < 560)
    await ui.panel.getByRole('button', { name: /^Rules: 4 of 6/ }).click()
    await ui.page.reload()
    await ui.openPanel()
    await ui.panel.getByText('It measured dearer than leaving them.').waitFor()
  })

  it('says that a switch rebuilds the cache in a fork, and after a reset', async () => {
    const session = await swept(dsh)
    const fork = await session.fork()
    await session.command('/diet reset')
    for (const shown of [fork, session])
      await (await openPanel(shown)).panel.getByText('Changing a marked switch rebuilds the cache once.').waitFor()
  })

  it('marks its items as compacted at /compact, and shows /diet details', async () => {
    const ui = await openTab(await swept(dsh))
    await ui.items.first().waitFor()
    await ui.send('/compact')
    await ui.items.first().getByText('Compacted').waitFor()
    await ui.send('/diet details')
    await ui.page.locator('.diet-echo').getByText('Tokens sent').waitFor()
  })

  it('lists a result whose identical lines were counted', async () => {
    const ui = await openTab(await cut(dsh, 'waiting for the database to start\n'.repeat(900)))
    await ui.items.filter({ hasText: 'Tool output' }).click()
    await ui.tab.getByRole('region', { name: 'What the model got' }).getByText('[x900').waitFor()
  })

  it('steps through the hits of a search, each with its line', async () => {
    const log = lines(3000, (n) => `   Compiling ${n % 1000 === 500 ? 'walnut' : 'crate'}-${n} v1.0.0`)
    const ui = await openTab(await cut(dsh, log))
    await ui.tab.getByRole('searchbox').fill('walnut')
    await ui.items.first().click()
    await ui.button('Hit 1 of 3, at line 501').click()
    await ui.button('Hit 2 of 3, at line 1,501').waitFor()
    await ui.isUncovered(ui.tab.locator('mark').nth(1))
  })

  it('switches off only the part whose slot is gone, and /diet says so', { timeout: 120_000 }, async () => {
    const session = await swept(dsh)
    const prepare = (page) => patchClient(page, (ours) => ours.replace('"conversation.view"', '"conversation.gone"'))
    const ui = await open(session, { prepare })
    await ui.page.waitForResponse(/api\/diet\/client/)
    await ui.openPanel()
    const { text } = await session.command('/diet')
    assert.match(text, /The Diet tab: off on this DSH/)
    assert.doesNotMatch(text, /The panel|card/)
  })
})
