import assert from 'node:assert/strict'
import { describe, it } from 'node:test'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { launch, needsChromium, patchClient } from './browser.js'
import { BURIED_LINE, EAGER, END_OF_THOUGHT, swept } from './sessions.js'

describe('under React 19', needsChromium, async () => {
  const { dsh, open } = await launch({ settings: EAGER })
  const entryPoints = [fileURLToPath(new URL('react-19.js', import.meta.url))]
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false })

  it('the card, the panel, the overview and the tab work, and React has no complaint', async () => {
    const complaints = []
    async function prepare(page) {
      page.on('pageerror', (error) => complaints.push(error.message))
      page.on('console', (line) => line.type() === 'error' && complaints.push(line.text()))
      await page.addInitScript(outputFiles[0].text)
      await patchClient(page, (ours) =>
        ours
          .replace('factory(require) {', 'factory(hostRequire) { const { require, hosted } = window.react19;')
          .replace('locale: NAME }, Root)', 'locale: NAME }, hosted(hostRequire("react"), Root))'),
      )
    }
    const session = await swept(dsh)
    await session.command('/diet details')
    const ui = await open(session, { prepare })
    await ui.page.locator('[data-react^="19."] .diet-control').waitFor()
    await ui.card('/diet details').getByText('1 sweep so far').waitFor()

    await ui.openTab()
    await ui.items.filter({ hasText: 'sort -k2' }).click()
    await ui.tab.getByText(BURIED_LINE).waitFor()
    await ui.button("All sessions' savings").click()
    await ui.page.getByText('Saved today').waitFor()
    await ui.page.keyboard.press('Escape')

    await ui.openPanel()
    await ui.fitsWindow(ui.panel)
    await ui.flip('Remove old thinking')
    assert.ok((await session.prompt('And now?')).raw.includes(END_OF_THOUGHT))
    assert.deepEqual(complaints, [])
  })
})
