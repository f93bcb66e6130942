import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { connect } from 'node:net'
import { describe, it } from 'node:test'
import { launch, needsChromium, patchClient } from './browser.js'
import { EAGER, swept } from './sessions.js'

const PREFIX = '/tools/dsh'

/** A reverse proxy that serves `target` under PREFIX and nothing outside it. */
async function prefixProxy(t, target) {
  const { hostname, port } = new URL(target)
  const server = createServer((incoming, response) => {
    if (!incoming.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end()
    const { method, headers } = incoming
    const forwarded = request({ hostname, port, method, headers, path: incoming.url.slice(PREFIX.length) }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
    incoming.pipe(forwarded.on('error', () => response.destroy()))
  })
  server.on('upgrade', ({ url, headers }, socket) => {
    const upstream = connect(port, hostname).on('error', () => socket.destroy())
    const fields = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`)
    upstream.write(`GET ${url.slice(PREFIX.length)} HTTP/1.1\r\n${fields.join('')}\r\n`)
    socket.on('error', () => upstream.destroy())
    socket.pipe(upstream).pipe(socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}${PREFIX}/${new URL(target).search}`
}

describe("our parts in DSH's page", needsChromium, async () => {
  const { dsh, open } = await launch({ settings: EAGER })
  const session = await swept(dsh)
  await session.command('/diet details')
  const settingsOf = async ({ id }) => (await dsh.fetch(`api/diet/settings?sessionId=${id}`)).json()

  for (const colorScheme of ['light', 'dark']) {
    it(`are accessible in the ${colorScheme} theme, with switch states that differ`, async () => {
      const ui = await open(session, { colorScheme })
      await ui.card('/diet details').getByText('Tokens sent').waitFor()
      assert.equal(await ui.page.locator('body[data-ds-dark-theme]').count(), colorScheme === 'dark' ? 1 : 0)
      await ui.assertAccessible()
      await ui.openTab()
      await ui.items.first().click()
      await ui.tab.getByText('What the model got').scrollIntoViewIfNeeded()
      await ui.assertAccessible()

      await ui.openPanel()
      await ui.assertAccessible()
      const paint = (element) => [null, '::before'].map((part) => getComputedStyle(element, part).backgroundColor)
      const [onTrack, onKnob] = await ui.switch('Remove old thinking', true).evaluate(paint)
      const [offTrack, offKnob] = await ui.switch('Remove terminal inputs', false).evaluate(paint)
      assert.equal(new Set([onTrack, onKnob, offTrack]).size, 3)
      assert.notEqual(offTrack, offKnob)
      await ui.switch('Remove terminal inputs').click()
      await ui.assertAccessible()
    })
  }

  it('fit 390 px, also when the window narrows around the open panel', async () => {
    const ui = await open(session)
    await ui.openPanel()
    await ui.page.setViewportSize({ width: 390, height: 700 })
    await ui.control.locator('.diet-control-label').waitFor({ state: 'hidden' })
    await ui.fitsWindow(ui.panel)
    const cueToScroll = ui.panel.locator('.diet-panel-footer > .diet-icon')
    await cueToScroll.waitFor()
    await ui.panel.evaluate((panel) => panel.scrollTo(0, panel.scrollHeight))
    await cueToScroll.waitFor({ state: 'hidden' })
    await ui.switch('Remove the middle').click()
    await ui.fitsWindow(ui.warning)
    await ui.button('Cancel').click()
    await ui.page.keyboard.press('Escape')
    await ui.openTab()
    await ui.items.first().click()
    await ui.tab.getByText('What the model got').waitFor()
    await ui.fitsWindow(ui.tab)
    assert.ok(
      await ui.items
        .first()
        .getByText(/Turn \d, step \d/)
        .isVisible(),
    )
    const labels = await ui.tab.locator('.diet-chart-axis span:visible').all()
    const boxes = await Promise.all(labels.map((label) => label.boundingBox()))
    const areApart = (a, b) => b.x - (a.x + a.width) >= 8 || Math.abs(a.y - b.y) >= Math.min(a.height, b.height)
    assert.ok(boxes.length > 0 && boxes.slice(1).every((box, index) => areApart(boxes[index], box)))
  })

  it("follow DSH's language live, as does the Plugin Manager's entry", async (t) => {
    const ui = await open(session)
    await ui.openTab()
    await ui.openPanel()
    t.after(() => dsh.configure({ preference: 'en' }, 'locale'))
    await dsh.configure({ preference: 'zh' }, 'locale')
    await ui.switch('移除早期思考', true).waitFor()
    await ui.tab.getByText('每次请求的 token').waitFor()
    assert.match(await ui.control.getAttribute('aria-label'), /^Diet：/)

    await ui.page.keyboard.press('Escape')
    await ui.page.getByRole('tab').first().click()
    await ui.card('/diet details').getByText('目前约多花').waitFor()
    for (const line of ['/diet help', '/diet of', '/diet set timing soon', '/diet level', '/diet all']) {
      await session.command(line)
      await ui
        .card(line)
        .locator('.diet-answer')
        .getByText(/\p{Script=Han}/u)
        .first()
        .waitFor()
    }

    await ui.page.getByText('插件', { exact: true }).click()
    await ui.page.getByText('Diet 上下文瘦身').first().waitFor()
    await ui.page.getByText('降低输入费用').first().waitFor()
  })

  it('work behind a path prefix', async (t) => {
    const own = await swept(dsh)
    const ui = await open(own, { url: await prefixProxy(t, dsh.url) })
    await ui.openTab()
    await ui.items.first().waitFor()
    await ui.openPanel()
    await ui.flip('Remove old thinking')
    assert.ok(ui.page.url().includes(PREFIX))
    assert.deepEqual((await settingsOf(own)).overrides, { stripThink: false })
  })

  it('have endpoints that refuse a caller with no cookie or a foreign Origin', async () => {
    const before = await settingsOf(session)
    const post = { method: 'POST', body: '{"enabled":false}' }
    const calls = [
      ...['settings', 'report', 'answer', 'items', 'item', 'overview'].map((route) => [route, {}]),
      ...['settings', 'pin', 'sweep', 'resume'].map((route) => [route, post]),
    ]
    for (const [route, init] of calls) {
      const path = `api/diet/${route}?sessionId=${session.id}`
      const anonymous = await fetch(new URL(path, dsh.url), init)
      const foreign = await dsh.fetch(path, { ...init, headers: { origin: 'https://elsewhere.example' } })
      assert.deepEqual([route, anonymous.status, foreign.status], [route, 401, 403])
    }
    assert.deepEqual(await settingsOf(session), before)
  })

  const faults = {
    'an import fails': ['require("@tanstack/react-virtual")', 'require("no-such-module")', 'could not load'],
    'adding the styles throws': ['ctx.effect(addStyles)', 'noSuchFunction()', 'could not start'],
    'a slot refuses us': ['ctx.slots.register({ ...slot, locale: NAME }, Root)', 'noSuchFunction()', 'could not start'],
  }
  for (const [fault, [sound, broken, message]] of Object.entries(faults)) {
    it(`leave the chat working when ${fault}`, async () => {
      let logged
      async function prepare(page) {
        logged = page.waitForEvent('console', (line) => line.text().includes(`dsh-diet: the web UI ${message}`))
        await patchClient(page, (ours) => ours.replace(sound, broken))
      }
      const ui = await open(session, { prepare })
      await logged
      dsh.model.script([`Still here, though ${fault}.`])
      await ui.send('Are you there?')
      await ui.page.getByText(`Still here, though ${fault}.`).waitFor()
      assert.equal(await ui.control.count(), fault === 'adding the styles throws' ? 1 : 0)
    })
  }

  it('contain an answer that they cannot draw, and one that never comes', async () => {
    const report = /api\/diet\/report/
    const ui = await open(session, { prepare: (page) => page.route(report, (route) => route.abort()) })
    await ui.control.click()
    await ui.panel.getByRole('alert').getByText('Could not load: DSH did not answer').waitFor()

    await ui.page.route(report, (route) => route.fulfill({ json: { saving: 0.5, paused: 7, notices: [] } }))
    await ui.button('Retry').click()
    const retry = ui.page.getByRole('button', { name: 'Diet could not be shown' })
    await retry.waitFor()
    await ui.composer.fill('The composer still works')

    await ui.page.unrouteAll()
    await retry.click()
    await ui.page.getByRole('button', { name: /^Diet: .*\d+%/ }).waitFor()
  })
})
