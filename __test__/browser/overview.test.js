import assert from 'node:assert/strict'
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, it } from 'node:test'
import { storedPath, works } from '../history/support.js'
import { subagent } from '../support/dsh.js'
import { launch, needsChromium } from './browser.js'
import { rereading } from './sessions.js'

const DAY_MS = 86_400_000
const ODD_TITLE = '<img src=x onerror=alert(1)> 盘点仓库 & **all** of it, with a title too long for a narrow window'

describe('the overview of all sessions', needsChromium, async () => {
  const { dsh, open } = await launch({ settings: { prices: ['deepseek-flash=0.02/1/2'] } })

  const settingsFile = join(dsh.home, 'profiles', 'web', 'cordis.patch.yml')

  /** A ledger with one request, which saved a dollar for each million tokens. */
  function storeLedger(id, daysAgo, tokens, model = 'deepseek-flash') {
    const [usage, saved] = [{ sent: 4e6, cached: 0, written: 0, output: 2e6 }, { repeats: tokens }]
    const [time, route] = [Date.now() - daysAgo * DAY_MS, { provider: 'deepseek-official', model }]
    const row = { kind: 'request', time, route, usage, stock: { sent: 4e6 + tokens, cached: 0 }, saved }
    mkdirSync(join(dsh.home, 'dsh-diet', 'sessions'), { recursive: true })
    writeFileSync(storedPath(dsh, { id }, 'ledger.jsonl'), `{"kind":"format","format":2}\n${JSON.stringify(row)}\n`)
  }

  async function titled(title, replies, commands = []) {
    dsh.model.defaults.title = title
    const session = await dsh.session()
    for (const command of commands) await session.command(command)
    await session.prompt('Begin.', replies)
    return session
  }

  const earlier = await titled('Before Diet', [...rereading(dsh)], ['/diet off'])
  await earlier.prompt('More.', [...works('job', 30), 'Done.'])
  rmSync(storedPath(dsh, earlier, 'ledger.jsonl'), { force: true })

  async function openOverview(session, options) {
    const ui = await open(session, options)
    await ui.openPanel()
    const opener = ui.page.locator('.diet [aria-haspopup=dialog].diet-link').last()
    await opener.click()
    const dialog = ui.page.locator('dialog.diet-all')
    await dialog.locator('.diet-all-forecast').waitFor()
    return { ui, opener, dialog, button: (name) => dialog.getByRole('button', { name }) }
  }

  it('says so while nothing is counted, forecasts the earlier sessions, and offers the level', async () => {
    const { ui, dialog, button } = await openOverview(earlier)
    await dialog.getByText('has not counted a request yet').waitFor()
    await dialog.locator('.diet-all-forecast .diet-button').click()
    const offers = dialog.locator('.diet-all-levels > li')
    await offers.last().waitFor()
    const { levels } = (await (await dsh.fetch('api/diet/forecast')).json()).forecast
    const shown = (await offers.locator('.diet-all-amount').allTextContents()).map((text) => Number(text.slice(1)))
    assert.equal(shown.length, 3)
    for (const [at, { totals }] of levels.entries()) assert.ok(Math.abs(shown[at] / totals.saved - 1) < 0.05)
    await button('Before Diet').waitFor()

    appendFileSync(settingsFile, '    # Mine.\n')
    await offers.last().getByRole('button').click()
    await offers.last().getByRole('button', { disabled: true }).waitFor()
    assert.match(readFileSync(settingsFile, 'utf8'), /# Mine\./)
    assert.equal((await (await dsh.fetch('api/diet/settings')).json()).global.level, 'lean')
    await ui.assertAccessible()
    await offers.nth(1).getByRole('button').click()
    await offers.nth(1).getByRole('button', { disabled: true }).waitFor()
  })

  let parent

  it('adds up days and sessions, rolls a subagent up, and goes to a session', async () => {
    parent = await titled(ODD_TITLE, [subagent('Read it twice.', rereading(dsh)), 'Delegated.'])
    const other = await titled('Another session', rereading(dsh))
    for (const [n, millions] of [3, 5, -1, 2].entries()) storeLedger(`deleted-${n}`, 1 + 3 * n, millions * 1e6)
    storeLedger('deleted-long-ago', 90, 1e6)
    const { ui, dialog, button } = await openOverview(other)
    const [today, , all] = await dialog.locator('.diet-all-totals .diet-all-amount').allTextContents()
    assert.match(today, /^\$0\.0\d+$/)
    assert.match(all, /^\$10\.0\d$/)
    assert.equal(await dialog.locator('.diet-all-days span').count(), 5)
    assert.equal(await dialog.locator('.diet-all-days [data-loss=true]').count(), 1)

    await button('Show 2 more').click()
    const amounts = await dialog.locator('.diet-all-list').first().locator('b').allTextContents()
    assert.deepEqual([...amounts.slice(0, 4), amounts.at(-1)], ['$5.00', '$3.00', '$2.00', '$1.00', '-$1.00'])
    await button('1 subagent').click()
    const [own, subagents] = await dialog.locator('li:has(> ul) b').allTextContents()
    assert.equal(own, subagents)
    await ui.assertAccessible()
    assert.equal(await dialog.locator('img').count(), 0)
    await button('盘点仓库').click()
    await dialog.waitFor({ state: 'detached' })
    await ui.page.getByText('Delegated.').waitFor()
  })

  it('works by keyboard, from the tab too, and gives the focus back', async () => {
    const ui = await open(parent)
    await ui.openTab()
    const [opener, dialog] = [ui.tab.locator('[aria-haspopup=dialog]'), ui.page.locator('dialog.diet-all')]
    await opener.press('Enter')
    const slider = dialog.getByRole('slider')
    await slider.waitFor()
    await ui.page.keyboard.press('Tab')
    await ui.hasFocus(slider)
    await ui.page.keyboard.press('ArrowLeft')
    assert.match(await slider.getAttribute('aria-valuetext'), /\$3\.00 · 43% of input, 27% of the bill/)
    for (let presses = 0; presses < 15; presses++) {
      await ui.page.keyboard.press('Tab')
      assert.equal(await dialog.locator(':focus').count(), 1)
    }
    await ui.page.keyboard.press('Escape')
    await ui.hasFocus(opener)
    assert.equal(await dialog.count(), 0)
  })

  it('says that it could not load, and tries again', async () => {
    const prepare = (page) => page.route('**/api/diet/overview*', (route) => route.abort(), { times: 1 })
    const { ui, opener, dialog, button } = await openOverview(parent, { prepare })
    await button('Retry').click()
    await dialog.getByText('Saved today').waitFor()
    await ui.page.keyboard.press('Escape')
    await ui.hasFocus(opener)
  })

  for (const [locale, colorScheme, width, heading] of [
    ['en-US', 'light', 1280, 'Saved today'],
    ['zh-CN', 'dark', 1280, '今日节省'],
    ['en-US', 'dark', 390, 'Saved today'],
    ['zh-CN', 'light', 390, '今日节省'],
  ]) {
    it(`fits and can be read in ${locale}, ${colorScheme}, at ${width} px`, async () => {
      storeLedger('no-price', 20, 1e6, 'a-model-of-my-own')
      const { ui, dialog } = await openOverview(parent, { locale, colorScheme, viewport: { width, height: 844 } })
      await dialog.getByText(heading).waitFor()
      await dialog.locator('.diet-all-levels').waitFor()
      await ui.fitsWindow(dialog)
      await ui.assertAccessible()
    })
  }

  it('has fields for the currency and for prices, and a price keeps its currency', async () => {
    const { dialog, button } = await openOverview(earlier)
    const prices = dialog.locator('.diet-all-prices')
    await prices.getByRole('textbox').fill('mine=1/2')
    await button('Save prices').click()
    await prices.getByText(/Not saved: prices must be/).waitFor()
    await prices.getByRole('textbox').fill('mine=1/2/3')
    await button('Save prices').click()
    await prices.getByText(/Not saved/).waitFor({ state: 'detached' })
    await prices.getByRole('radio', { name: /CNY/ }).click()
    await prices.getByRole('radio', { name: /CNY/, checked: true }).waitFor()
    const { settings } = await (await dsh.fetch('api/diet/settings')).json()
    assert.deepEqual([settings.currency, settings.prices], ['CNY', ['mine=$1/2/3']])
  })
})
