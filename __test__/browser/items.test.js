import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { describe, it } from 'node:test'
import { bash, call, read } from '../support/dsh.js'
import { launch, needsChromium } from './browser.js'
import { cut, EAGER, lines, swept, testLog } from './sessions.js'

describe('what the tab says of an item', needsChromium, async () => {
  const { dsh, open, openTab } = await launch({ settings: EAGER })

  async function sweepNow(session) {
    await session.command('/diet now')
    return session.prompt('Go on')
  }

  async function openItem(ui, hasText) {
    await ui.items.filter({ hasText }).click()
    await ui.tab.locator('.diet-pane').first().waitFor()
  }

  const pane = (ui, name) => ui.tab.getByRole('region', { name })
  const textOf = async (ui, removed) => (await ui.tab.locator(`[data-removed=${removed}]`).allTextContents()).join('')

  it('tints the copy that went, of a line that occurs twice', async () => {
    const session = await dsh.session()
    const crates = (from) => lines(40, (n) => `crate ${from + n} was weighed and put on the shelf`)
    const text = `${crates(0)}all weighed\n${crates(40)}all weighed\n`
    dsh.write('weigh.sh', `cat ${dsh.write('crates', text)}`)
    await session.prompt('Weigh', [bash('sh weigh.sh'), bash('true'), 'Weighed.'])
    await sweepNow(session)
    const ui = await openTab(session)
    await openItem(ui, 'weigh.sh')
    assert.match(await textOf(ui, true), /crate 39 .*\nall weighed\ncrate 40 /)
    assert.match(await textOf(ui, false), /crate 79 .*\nall weighed\n$/)
  })

  it('tints only what went of JSON on one line', async () => {
    const orders = Array.from({ length: 3000 }, (_, id) => ({ id, state: 'shipped' }))
    const ui = await openTab(await cut(dsh, JSON.stringify({ orders }), 'true'))
    await openItem(ui, 'Tool output')
    const [kept, removed] = [await textOf(ui, false), await textOf(ui, true)]
    assert.ok(kept.includes('"id":0,') && !kept.includes('"id":2900,'))
    assert.ok(removed.includes('"id":2900,') && !removed.includes('"id":0,'))
  })

  it("lists a thinned search, whose own card in DSH's chat still has every hit", async () => {
    dsh.write(
      'fees.js',
      lines(200, (n) => `\n\n\n\nconst fee${n} = baseFee(parcels[${n}], rates.standard) * weight`),
    )
    const session = await dsh.session()
    const { results } = await session.prompt('Find', [call('grep', { pattern: 'baseFee' }), 'Found.'])
    assert.ok(!results[0].includes('fee199 ='))
    const ui = await open(session)
    await ui.page.getByText(/^Completed in/).click()
    await ui.page.getByText('Searched code').click()
    await ui.page.locator('[aria-expanded=false]:visible').filter({ hasText: 'baseFee' }).first().click()
    await ui.page.getByText('200 matches').first().waitFor()
    await ui.page
      .getByText(/fee199 =/)
      .first()
      .waitFor({ state: 'attached' })
    const listed = await openTab(session)
    await listed.items.filter({ hasText: 'baseFee' }).waitFor()
  })

  it('opens a hit deep in a large log, marked and in view, and copies its path', async () => {
    const session = await cut(dsh, testLog(80_000))
    const ui = await openTab(session, { permissions: ['clipboard-read', 'clipboard-write'] })
    await ui.tab.getByRole('searchbox').fill('test_case_61234 PASSED')
    await openItem(ui, 'Tool output')
    await ui.tab.locator('mark').waitFor()
    assert.equal(await ui.tab.locator('mark').textContent(), 'test_case_61234 PASSED')
    await ui.isUncovered(ui.tab.locator('mark'))
    await ui.button('Copy path').click()
    await ui.button('Copied').waitFor()
    assert.match(readFileSync(await ui.page.evaluate(() => navigator.clipboard.readText()), 'utf8'), /test_case_61234 /)
  })

  it('finds text that crosses the wrap of a long line', async () => {
    const session = await cut(dsh, Array.from({ length: 12_000 }, (_, n) => `word${n}`).join(' '))
    const [path] = /\S+\.txt/.exec(session.requests.at(-1).results[0])
    const wrapped = readFileSync(path, 'utf8').split('\n')
    const across = `${wrapped[25].trim().split(' ').at(-1)} ${wrapped[26].trim().split(' ')[0]}`
    const ui = await openTab(session)
    const answered = ui.page.waitForResponse(/api\/diet\/items.*q=word/)
    await ui.tab.getByRole('searchbox').fill(across)
    assert.equal((await (await answered).json()).items.length, 1)
    await openItem(ui, 'Tool output')
    await ui.tab.locator('mark').first().waitFor()
  })

  it('has one row for an output that was cut and then swept, with what is sent now', async () => {
    const session = await cut(dsh, testLog(900))
    const request = await sweepNow(session)
    assert.notEqual(request.results[0], session.requests[1].results[0])
    const ui = await openTab(session)
    await ui.tab.getByRole('heading', { name: 'Trimmed items 1' }).waitFor()
    await openItem(ui, 'job.sh')
    assert.equal(await pane(ui, 'What the model got').textContent(), request.results[0])
    await ui.button('Keep as first cut').waitFor()
  })

  it("marks what DSH compacted, a kept item too, and goes on with DSH's turn numbers", async () => {
    const session = await swept(dsh)
    const ui = await openTab(session)
    await openItem(ui, 'sort -k2')
    await ui.button('Keep in full').click()
    await ui.items.getByText('Kept in full').waitFor()
    await session.prompt('The fourth turn')
    await session.command('/compact')
    dsh.write('job.sh', `cat ${dsh.write('job.out', testLog(900))}`)
    await session.prompt('The fifth turn', [bash('sh job.sh'), 'It ran.'])
    await ui.items.filter({ hasText: 'First the inventory' }).getByText('Compacted', { exact: true }).waitFor()
    await ui.items.filter({ hasText: 'sort -k2' }).getByText('Kept, then compacted').waitFor()
    await ui.items.filter({ hasText: 'job.sh' }).getByText('Turn 5, step 1').waitFor()
  })

  it('marks a purged item, and does not send the user to its file', async () => {
    const session = await cut(dsh, testLog(900, 'purged'))
    await session.command('/diet purge')
    const ui = await openTab(session)
    await ui.items.filter({ hasText: 'Purged' }).click()
    await ui.tab.getByText('no longer in the archive').waitFor()
    assert.equal(await ui.tab.getByText('ask the model').count(), 0)
  })

  it('filters by rule, and brings an opened item clear of the composer', async () => {
    const ui = await openTab(await swept(dsh), { viewport: { width: 1280, height: 800 } })
    await ui.tab.getByRole('heading', { name: 'Trimmed items 2' }).waitFor()
    await ui.tab.getByRole('combobox', { name: 'Rule' }).selectOption('results')
    await ui.tab.getByRole('heading', { name: 'Trimmed items 1' }).waitFor()
    await openItem(ui, 'sort -k2')
    await ui.isUncovered(ui.button('Copy path'))
    await ui.isUncovered(ui.items)
  })

  it('lists what the model fetched back', async () => {
    const session = await swept(dsh)
    await session.prompt('Which shelf?', [read(/\S+\.txt/.exec(session.requests.at(-1).results[0])[0]), 'That one.'])
    const ui = await openTab(session)
    await ui.tab.getByText('fetched trimmed text back 1 time').waitFor()
    await ui.tab.getByText(/read from the archive.*sort -k2/).waitFor()
  })

  for (const where of ['in a new session', 'behind the tab']) {
    it(`answers /diet ${where}, and shows a mistake as one`, async () => {
      const ui = where === 'behind the tab' ? await openTab(await swept(dsh)) : await open(await dsh.session())
      await ui.control.waitFor()
      const echo = ui.page.locator('.diet-echo')
      await ui.send('/diet help')
      await echo.getByText('search the archive').waitFor()
      await ui.fitsWindow(echo)
      await ui.assertAccessible()
      await ui.page.keyboard.press('Escape')
      await ui.send('/diet of')
      await echo.and(ui.page.getByRole('alert')).getByText('Nothing changed').waitFor()
    })
  }
})
