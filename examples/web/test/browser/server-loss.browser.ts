import { test } from 'vitest'
import { ENDLESS, open, openWithModel, publishing } from './helpers.js'

const PHONE = { width: 390, height: 664 }
const gone = ({ url }) => `the server at ${new URL(url).host} has gone`

test('a server that stops in mid-run is named in view', async () => {
  const { server, button, notice, allowLogs, early } = await openWithModel(ENDLESS, PHONE)
  allowLogs()
  await button('Run').click()
  await early.call('write_file').waitFor()
  await server.close()
  await notice(gone(server))
})

test('a server that stops at an approval is named without a press', async () => {
  const app = await openWithModel(publishing('v1'), PHONE)
  const { server, button, notice, allowLogs, early, waiting } = app
  allowLogs()
  await button('Run').click()
  await Promise.all([early.approval.waitFor(), waiting.approval.waitFor()])
  await server.close()
  await notice(gone(server))
  await Promise.all([early.reaches('Failed'), waiting.reaches('Failed')])
})

test('an approval that a restarted server has lost is explained in words', async () => {
  const { page, button, restart, notice, allowLogs, early } = await openWithModel(publishing('v1'))
  allowLogs()
  // Keeps the page from noticing the restart by itself, before the press.
  await page.evaluate(() => {
    const real = window.setTimeout
    window.setTimeout = (action, ms) => (ms === 1000 ? -1 : real(action, ms))
  })
  await button('Run').click()
  await early.approval.waitFor()
  await restart()
  await early.approval.getByRole('button', { name: 'Approve' }).click()
  await notice(/^The server no longer has this run/)
})

test('Save cassette says why it has no file, after a stop and after a restart', async () => {
  const app = await openWithModel({ turns: [{ text: 'Hello.' }] })
  const { page, server, button, restart, notice, allowLogs, early, waiting } = app
  const save = page.getByRole('link', { name: 'Save cassette' })
  allowLogs()
  await button('Run').click()
  await Promise.all([early.reaches('Done'), waiting.reaches('Done')])

  await server.close()
  await save.click()
  await notice(/not saved.*does not answer/)
  await restart()
  await save.click()
  await notice(/not saved.*no longer has this run/)
})

test('a first load that fails can be tried again', async () => {
  const { page, button, notice, allowLogs } = await open()
  allowLogs()
  await page.route('**/api/setup', (route) => route.abort(), { times: 1 })
  await page.reload()
  await notice('does not answer')
  await button('Try again').click()
  await button('Run').waitFor()
  await page.locator('.notice').waitFor({ state: 'detached' })
})

test('Run shows at once that it waits for a server that hangs, and gives up in words', async () => {
  const { page, button, notice, allowLogs } = await open()
  allowLogs()
  await page.route('**/api/races', () => {})
  const heading = (name) => page.getByRole('heading', { name, exact: true })
  await button('Run').click()
  await heading('Starting…').waitFor()
  await button('Stop').click()
  await heading('Timeline').waitFor()

  await page.evaluate(() => {
    const timeout = AbortSignal.timeout.bind(AbortSignal)
    AbortSignal.timeout = () => timeout(1)
  })
  await button('Run').click()
  await notice('does not answer')
})
