import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { startScriptedServer } from '@forerun/scripted-server'
import { chromium } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { startWebServer } from '../../src/server/server.js'

function findChromium() {
  const { CHROMIUM, PATH = '' } = process.env
  const names = ['chromium', 'chromium-browser', 'google-chrome']
  const onPath = names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)))
  const found = (CHROMIUM ? [CHROMIUM] : onPath).find((path) => existsSync(path))
  if (found) return found
  throw new Error(
    `Chromium is not ${CHROMIUM ? `at ${CHROMIUM}` : 'on the PATH'}. Install it (Debian: sudo apt-get install chromium), or set CHROMIUM to the path of Chromium or Chrome.`,
  )
}

/** Opens the page on a server of its own. Anything that the page throws or logs fails the test. */
export async function open({ env = {}, width = 1280 } = {}) {
  const executablePath = findChromium()
  const server = await startWebServer({ PORT: '0', ...env })
  onTestFinished(server.close)
  const browser = await chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic'],
  })
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width, height: 800 } })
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
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth)
  const sides = { waiting: side('Waiting'), early: side('Early') }
  return { page, server, complaints, button, focused, overflow, ...sides }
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
