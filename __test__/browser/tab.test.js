import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { describe, it } from 'node:test'
import { bash } from '../support/dsh.js'
import { launch, needsChromium } from './browser.js'
import { BURIED_LINE, EAGER, END_OF_THOUGHT, rereading, swept, testLog } from './sessions.js'

describe('the Diet tab and the /diet card', needsChromium, async () => {
  const { dsh, open, openTab } = await launch({ settings: EAGER })

  const pane = (ui, name) => ui.tab.getByRole('region', { name, exact: true })

  it('shows the original beside exactly what the model got, and keeps an item in full on request', async () => {
    const session = await swept(dsh)
    const [before, after] = [session.requests[1], session.requests.at(-1)].map((request) => request.results[0])
    const ui = await openTab(session)
    await ui.tab.getByRole('img', { name: 'Tokens per request, with 1 sweep. Request 5' }).waitFor()
    await ui.tab.getByText("DSH's context breakdown shows more").waitFor()
    await ui.tab.getByText('Extra cost', { exact: true }).waitFor()

    await ui.items.filter({ hasText: 'sort -k2' }).click()
    assert.equal(await pane(ui, 'Original').textContent(), before)
    assert.equal(await pane(ui, 'What the model got').textContent(), after)
    assert.ok((await ui.tab.locator('[data-removed=true]').allTextContents()).join().includes(BURIED_LINE))

    await ui.button('Keep in full').click()
    await ui.items.getByText('Kept in full').waitFor()
    const pinned = await session.prompt('And next?')
    assert.equal(pinned.results[0], before)
    assert.ok(!pinned.raw.includes(END_OF_THOUGHT))

    await ui.button('Allow trimming').click()
    await ui.button('Keep in full').waitFor()
    await session.command('/diet now')
    assert.equal((await session.prompt('And then?')).results[0], after)
  })

  it('searches the text that was removed', async () => {
    const ui = await openTab(await swept(dsh))
    await ui.tab.getByRole('heading', { name: 'Trimmed items 2' }).waitFor()
    await ui.tab.getByRole('searchbox').fill(` ${END_OF_THOUGHT.toUpperCase()}`)
    await ui.tab.getByRole('heading', { name: 'Trimmed items 1' }).waitFor()
    assert.match(await ui.items.textContent(), /^Old thinking/)
    await ui.tab.getByRole('searchbox').fill('核桃 & 100%')
    await ui.tab.getByText('No trimmed item contains “核桃 & 100%”.').waitFor()
  })

  it('shows a long log with its one failure kept, an English notice and a readable archive', async () => {
    const session = await dsh.session()
    const log = testLog(900)
    dsh.write('tests.log', log)
    dsh.write('pytest', '#!/bin/sh\ncat tests.log\nexit 1\n')
    await session.prompt('Run the tests', [bash('chmod +x pytest && ./pytest -v'), 'One fails.'])
    const ui = await openTab(session)
    await ui.items.filter({ hasText: 'Tool output' }).click()
    const sent = await pane(ui, 'What the model got').textContent()
    assert.equal(sent, session.requests.at(-1).results[0])
    assert.match(sent, /test_case_450 FAILED/)
    assert.doesNotMatch(sent, /\p{Script=Han}/u)
    assert.ok(readFileSync(await ui.tab.locator('code').textContent(), 'utf8').includes(log))
    assert.equal(await ui.button('Keep in full').count(), 0)
  })

  it('shows a saving made within a turn, which spares its thinking and its first read, and keeps the cache', async () => {
    const session = await dsh.session()
    await session.command('/diet set keepRecentSteps 10')
    const [read, ...rest] = rereading(dsh)
    const think = `The ledger comes first.\n${'It has to be read whole. '.repeat(20)}`
    const last = await session.prompt('Read the ledger', [{ think, ...read }, ...rest])
    assert.deepEqual(last.texts('thinking'), [think])
    assert.equal(last.results[0].match(/crates/g).length, 400)
    const next = await session.prompt('Thanks')
    assert.deepEqual(next.blocks.slice(0, last.blocks.length), last.blocks)

    const ui = await openTab(session)
    await ui.items.filter({ hasText: /Repeated reads.*ledger\.txt.*Turn 1, step 3/ }).waitFor()
    await ui.tab.getByText('Saved', { exact: true }).waitFor()
  })

  it('shows markup in commands and their output as text', async () => {
    const markup = '<script>window.ran = 1</script><img src=x onerror="window.ran = 1">'
    const session = await dsh.session()
    await session.prompt('Print', [bash(`seq -f '${markup} %g' 60`), bash('true'), 'Printed.'])
    await session.command('/diet now')
    await session.prompt('Go on')
    await session.command(`/diet find ${markup}`)
    const ui = await open(session)
    const assertInert = async (part) => {
      await part.getByText('<script>window.ran').first().waitFor()
      assert.equal(await ui.page.locator('.diet :is(script, img)').count(), 0)
      assert.equal(await ui.page.evaluate(() => window.ran), undefined)
    }
    await assertInert(ui.card(`/diet find ${markup}`))
    await ui.openTab()
    await ui.items.first().click()
    await assertInert(pane(ui, 'Original'))
  })

  it('draws only the rows in view of 2,000 items, and reaches the last', async () => {
    // DSH takes a minute to run 2,000 calls, so the list is a real item and copies of it.
    async function multiply(route) {
      const [item] = (await (await route.fetch()).json()).items
      const copies = Array.from({ length: 1999 }, (_, index) => ({ ...item, id: `${index}`, label: `copy ${index}` }))
      await route.fulfill({ json: { items: [item, ...copies] } })
    }
    const ui = await openTab(await swept(dsh), { prepare: (page) => page.route(/api\/diet\/items/, multiply) })
    await ui.tab.getByRole('heading', { name: 'Trimmed items 2,000' }).waitFor()
    await ui.items.filter({ hasText: 'copy 1998' }).waitFor()
    await ui.tab.evaluate((tab) => tab.scrollTo(0, tab.scrollHeight))
    await ui.items.filter({ hasText: 'First the inventory' }).click()
    await pane(ui, 'Original').getByText(END_OF_THOUGHT).waitFor()
    assert.ok((await ui.items.count()) < 100)
  })

  it('answers /diet with a card that keeps the figures of its moment', async () => {
    const session = await swept(dsh)
    const ui = await open(session)
    await ui.send('/diet ')
    await ui.card('/diet').getByText('in 5 requests').waitFor()
    await session.command('/diet details')
    await session.prompt('And next?')
    await ui.page.reload()
    await ui.card('/diet').getByText('in 5 requests').waitFor()
    await ui.card('/diet details').getByText('Tokens sent in 5 requests').waitFor()
    await ui.card('/diet details').getByText('1 sweep so far').waitFor()

    const { text } = await session.command('/diet set timing soon')
    await ui.card('/diet set timing soon').getByText(text).waitFor()
    await ui.assertAccessible()

    await ui.openTab()
    await ui.send('/diet off')
    await ui.button('Diet: Off').waitFor()
    await ui.tab.getByText('Diet is off').waitFor()
  })

  it("falls back to the command's text where the host no longer has its figures", async () => {
    const session = await swept(dsh)
    const { text } = await session.command('/diet')
    const gone = (route) => route.fulfill({ status: 404, json: { error: 'no such command' } })
    const ui = await open(session, { prepare: (page) => page.route(/commandId=/, gone) })
    await ui.card('/diet').getByText(text.split('\n')[0]).waitFor()
  })
})
