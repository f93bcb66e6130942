// Chromium on the real DSH. `const ui = await open(session)` gives a signed-in page and locators for our parts.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { after, afterEach } from 'node:test'
import axe from 'axe-core'
import { chromium } from 'playwright-core'
import { boot } from '../support/dsh.js'
import { textContrasts } from './contrast.js'

const PATIENCE_MS = process.env.CI ? 120_000 : 25_000
/** The version of DSH's preview notice, which covers the page until it is acknowledged. */
const PREVIEW_NOTICE = '2026-09-28.1'

const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync)

/** Options for `describe`. In CI a missing browser is a failure. */
export const needsChromium = { skip: !executablePath && !process.env.CI && 'Chromium is not on PATH' }

/** Starts Chromium, and DSH with these options, for the enclosing suite. Each test's pages close when it ends. */
export async function launch(options) {
  assert.ok(executablePath, 'Chromium is not on PATH')
  const launching = chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
  after(async () => (await launching).close())
  afterEach(async () => Promise.all((await launching).contexts().map((context) => context.close())))
  const patch = [{ id: 'ui-settings-general', config: { welcomeNoticeVersion: PREVIEW_NOTICE } }]
  const [browser, dsh] = await Promise.all([launching, boot({ ...options, patch })])
  const openThen = (show) => async (session, options) => {
    const ui = await open(browser, dsh, session, options)
    await show?.(ui)
    return ui
  }
  return { dsh, open: openThen(), openPanel: openThen((ui) => ui.openPanel()), openTab: openThen((ui) => ui.openTab()) }
}

/** `prepare` gets the page before it loads. Other options go to Playwright's context. */
async function open(browser, dsh, session, { url = dsh.url, prepare, showsRules = true, ...options } = {}) {
  const defaults = { locale: 'en-US', viewport: { width: 1280, height: 860 }, reducedMotion: 'reduce' }
  const context = await browser.newContext({ ...defaults, ...options })
  context.setDefaultTimeout(PATIENCE_MS)
  await context.addInitScript((sessionId) => {
    // With only loopback the browser calls itself offline, and DSH would not connect.
    Object.defineProperty(navigator, 'onLine', { get: () => true })
    localStorage['dsh.sessions.current'] ??= JSON.stringify({ sessionId })
  }, session.id)
  if (showsRules) await context.addInitScript(() => localStorage.setItem('dsh-diet.rules.open', 'true'))
  const page = await context.newPage()
  await prepare?.(page)
  await page.goto(url)
  return new Ui(page)
}

/** Changes our bundle on its way to the page. DSH serves several plugins in one script, and the others stay as they are. */
export function patchClient(page, patch) {
  return page.route(/dsh-diet/, async (route) => {
    const response = await route.fetch()
    const [theirs, ours = ''] = (await response.text()).split(/(?=id: "dsh-diet")/)
    await route.fulfill({ response, body: theirs + patch(ours) })
  })
}

class Ui {
  constructor(page) {
    this.page = page
    this.composer = page.locator('[contenteditable=true]')
    this.control = page.getByRole('button', { name: /^Diet/ })
    this.panel = page.getByRole('dialog', { name: 'Diet' })
    this.warning = page.getByRole('alertdialog')
    this.tab = page.getByRole('region', { name: 'Diet', exact: true })
    this.items = this.tab.locator('.diet-item')
  }

  /** With `checked`, matches only in that state, so that `waitFor` waits for it. */
  switch(name, checked) {
    return this.panel.getByRole('switch', { name, checked })
  }

  button(name) {
    return this.page.locator('.diet').getByRole('button', { name, exact: true })
  }

  card(command) {
    return this.page.getByRole('region', { name: command, exact: true }).last()
  }

  async openPanel() {
    await this.control.click()
    await this.panel.getByRole('switch').first().waitFor()
  }

  async openTab() {
    await this.page.getByRole('tab', { name: 'Diet' }).click()
    await this.tab.getByRole('searchbox').waitFor()
  }

  async choose(name) {
    await this.panel.getByRole('radio', { name }).check()
  }

  /** Waits until the host has answered every change. */
  async saved() {
    await this.panel.locator('[role=status]:empty').waitFor({ state: 'attached' })
  }

  async flip(name) {
    await this.switch(name).click()
    await this.saved()
  }

  /** Types a line into the composer and sends it. */
  async send(line) {
    await this.composer.fill(line)
    await this.page.getByRole('button', { name: 'Send message' }).click()
  }

  async hasFocus(locator) {
    await locator.and(this.page.locator(':focus')).waitFor()
  }

  async fitsWindow(locator) {
    const fits = (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect()
      const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
      return inside && element.scrollWidth <= element.clientWidth
    }
    await this.page.waitForFunction(fits, await locator.elementHandle())
  }

  /** Waits, without scrolling, until a click at its middle would reach it. */
  async isUncovered(locator) {
    const isOnTop = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect()
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2))
    }
    await this.page.waitForFunction(isOnTop, await locator.elementHandle())
  }

  /** axe-core's rules and a text contrast of 4.5:1, on our parts alone. */
  async assertAccessible() {
    await this.page.evaluate(axe.source)
    const { violations } = await this.page.evaluate(() =>
      axe.run('.diet', { rules: { 'color-contrast': { enabled: false } } }),
    )
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    )
    assert.deepEqual(found, [])
    const contrasts = await this.page.evaluate(textContrasts)
    assert.ok(contrasts.length > 0)
    assert.deepEqual(
      contrasts.filter(({ ratio }) => !(ratio >= 4.5)),
      [],
    )
  }
}
