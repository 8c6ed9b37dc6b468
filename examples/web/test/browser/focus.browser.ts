import { expect, test } from 'vitest'
import { call, ENDLESS, openWithModel, pick, recording } from './helpers.js'

test('a question that appears leaves the keyboard among the cards', async () => {
  const edits = ['a.md', 'b.md'].map((path) => call('edit_file', { path, before: 'x', after: 'y' }))
  const turns = [{ toolCalls: edits }, { toolCalls: [call('publish', { tag: 'v1' })] }]

  const { page, button, early, waiting } = await openWithModel({ turns })
  // Held back, so that its question comes while the keyboard is on the other side's cards.
  const held = []
  await page.route('**/early', (route) => void held.push(route), { times: 1 })
  await button('Run').click()
  await waiting.approval.getByRole('button', { name: 'Deny' }).click({ trial: true })
  const [first, second] = await waiting.call('edit_file').locator('details').all()
  await first.locator('summary').focus()
  await held[0].continue()
  await early.approval.getByRole('button', { name: 'Approve', disabled: false }).waitFor()

  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await expect.poll(() => second.evaluate(({ open }) => open)).toBe(true)
  expect(await page.getByRole('status').allTextContents()).toEqual(Array(2).fill('Needs approval'))
})

test('the keyboard has a place after Dismiss and Eject, and it is never Stop', async () => {
  const { page, model, button, focused, allowLogs, waiting } = await openWithModel(ENDLESS)
  allowLogs()
  async function dismissWrongFile() {
    await pick(page, { name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('no') })
    await button('Dismiss').press('Enter')
    await button('Dismiss').waitFor({ state: 'detached' })
  }
  await dismissWrongFile()
  expect(await focused()).toBe('Run')

  await button('Run').click()
  await waiting.call('write_file').waitFor()
  await dismissWrongFile()
  expect(await focused()).toBe('Timeline')

  await button('Stop').click()
  await expect.poll(() => model.requests.every(({ aborted }) => aborted)).toBe(true)
  await pick(page, await recording(page))
  await button('Eject cassette').press('Enter')
  await button('Eject cassette').waitFor({ state: 'detached' })
  expect(await focused()).toBe('Open cassette')
})
