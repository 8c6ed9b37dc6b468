import { startScriptedServer } from '@forerun/scripted-server'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { startWebServer } from '../../src/server/server.js'
import { launch } from './launch.js'

// One for the tests of a file. Each page has a context of its own.
let browser
beforeAll(async () => void (browser = await launch()))
afterAll(() => browser?.close())

/** Opens the page on a server of its own. Anything that the page throws or logs fails the test. */
export async function open({ env = {}, width = 1280, height = 800 } = {}) {
  let server = await startWebServer({ PORT: '0', ...env })
  onTestFinished(() => server.close())
  const page = await browser.newPage({ viewport: { width, height } })
  onTestFinished(() => page.context().close())
  page.setDefaultTimeout(60_000)
  const complaints = []
  page.on('pageerror', (error) => complaints.push(error.message))
  page.on('console', (message) => complaints.push(message.text()))
  onTestFinished(() => expect(complaints).toEqual([]))
  await page.goto(server.url)

  const button = (name) => page.getByRole('button', { name, exact: true })
  await button('Run').waitFor()
  const side = (title) => {
    const run = page.getByRole('region', { name: `${title} run` })
    const track = page.locator(`.track.${title.toLowerCase()}`)
    return {
      run,
      track,
      call: (name) => run.getByRole('article', { name }),
      reaches: (phase) => track.getByRole('status').getByText(phase).waitFor(),
      approval: page.getByRole('group', { name: title }),
    }
  }
  const focused = () =>
    page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent)
  const overflow = () =>
    page.locator('html').evaluate((html) => html.scrollWidth - html.clientWidth)
  const sides = { waiting: side('Waiting'), early: side('Early') }
  async function restart(settings = env) {
    await server.close()
    server = await startWebServer({ ...settings, PORT: new URL(server.url).port })
  }
  /** Waits for a notice, and checks that it can be read without scrolling. */
  async function notice(text) {
    const found = page.locator('.notice').getByText(text)
    await found.waitFor()
    expect(await inView(found)).toBe(true)
  }
  /** For tests that make requests fail, which the browser and the AG-UI client log. */
  function allowLogs() {
    page.removeAllListeners('console')
  }
  const actions = { restart, notice, allowLogs }
  return { page, server, complaints, button, focused, overflow, ...actions, ...sides }
}

/** Opens the page with the settings for a real model, which point to a script of the test's own. */
export async function openWithModel(script, options = {}) {
  const model = await startScriptedServer(script)
  onTestFinished(model.close)
  const env = { FORERUN_MODEL: 'my-model', OPENAI_BASE_URL: model.baseURL }
  return { model, ...(await open({ env, ...options })) }
}

export async function drop(page, text) {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([text], 'dropped.json'))
    return transfer
  }, text)
  await page.dispatchEvent('main', 'dragover', { dataTransfer })
  await page.getByText('Drop a cassette').waitFor()
  await page.dispatchEvent('main', 'drop', { dataTransfer })
}

export const call = (name, args) => ({ name, arguments: JSON.stringify(args) })

/** Whether all of an element is inside the window, with nothing docked over it. */
export function inView(locator) {
  return locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect()
    const dock = document.querySelector('.dock')
    const floor = dock.contains(element)
      ? innerHeight
      : Math.min(innerHeight, dock.getBoundingClientRect().top)
    return top >= 0 && left >= 0 && bottom <= floor && right <= innerWidth && bottom > top
  })
}

/** Gives the page a file through its picker. */
export const pick = (page, file) => page.locator('input[type=file]').setInputFiles(file)

/** The cassette that Save cassette asks for, as a file to `pick`. */
export async function recording(page) {
  const path = await page.locator('a[aria-disabled=false]').getAttribute('href')
  const response = await fetch(new URL(path, page.url()))
  return {
    name: 'saved.json',
    mimeType: 'application/json',
    buffer: Buffer.from(await response.arrayBuffer()),
  }
}

/** A model that writes a file for far longer than any test lasts. */
export const ENDLESS = {
  turns: [{ toolCalls: [call('write_file', { path: 'a.md', content: 'line\n'.repeat(2e4) })] }],
}

/** A model that asks to publish each tag, and then answers. */
export const publishing = (...tags) => ({
  turns: [{ toolCalls: tags.map((tag) => call('publish', { tag })) }, { text: 'It is out.' }],
})
