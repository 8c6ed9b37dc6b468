import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { launch } from '../../../web/test/browser/launch.js'
import { startServer } from './server-process.js'

let browser
beforeAll(async () => void (browser = await launch()))
afterAll(() => browser?.close())

/** Starts a server, and signs Ann in. */
export async function open({ browserOptions, ...serverOptions } = {}) {
  const server = await startServer(serverOptions)
  const tab = await visit(server.url, browserOptions)
  await tab.signIn('Ann')
  return { server, ...tab }
}

/** Opens an address in a browser with no cookies. */
export async function visit(url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options })
  onTestFinished(() => context.close())
  context.setDefaultTimeout(45_000)
  return openTab(context, url)
}

/** Anything that the page throws or logs fails the test, but a request to no server, or after sign-out. */
async function openTab(context, url) {
  const page = await context.newPage()
  const complaints = []
  page.on('pageerror', (error) => complaints.push(error.message))
  page.on('console', (message) => {
    if (!/net::ERR_|status of 401/.test(message.text())) complaints.push(message.text())
  })
  onTestFinished(() => expect(complaints).toEqual([]))
  await page.goto(url)

  const log = page.getByRole('log')
  const box = page.getByRole('textbox', { name: 'Message' })
  const button = (name) => page.getByRole('button', { name, exact: true })
  const card = (name) => log.getByRole('article', { name })
  return {
    page,
    log,
    box,
    button,
    card,
    secondTab: () => openTab(context, page.url()),
    async signIn(name) {
      await button(`Continue as ${name}`).click()
      await box.waitFor()
    },
    async say(text) {
      await box.fill(text)
      await button('Send').click()
    },
    sees: (text) => log.getByText(text).first().waitFor(),
    /** Waits until the one card with this name shows the text. */
    shows: (name, text) => card(name).getByText(text).waitFor(),
    /** How often the conversation holds the text. */
    count: async (text) => (await log.innerText()).split(text).length - 1,
    /** Waits until nothing spins, and there is nothing to stop. */
    settled: () =>
      expect.poll(() => page.locator('.busy, progress').or(button('Stop')).count()).toBe(0),
    titles: () => page.locator('nav li .title').allTextContents(),
  }
}
