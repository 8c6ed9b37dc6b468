import { mkdtemp, rm, utimes, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { drop, ENDLESS, open, openWithModel, pick, publishing, recording } from './helpers.js'

const answer = ({ approval }, name) => approval.getByRole('button', { name }).click()

async function newFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'cassettes-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  return folder
}

test.each([
  ['Approve', 'Deny', 'succeeded'],
  ['Deny', 'Approve', 'was denied or failed'],
])('a replay of %s notes the side that gets %s', async (recorded, other, there) => {
  const { page, button, early, waiting } = await openWithModel(publishing('v1'))
  await button('Run').click()
  for (const side of [early, waiting]) await answer(side, recorded)
  await pick(page, await recording(page))
  await answer(early, other)
  await answer(waiting, recorded)

  await Promise.all([early.reaches('Done'), waiting.reaches('Done')])
  expect(await early.run.textContent()).toMatch(
    new RegExp(`Differs from the recording: there this call ${there}.*It is out`),
  )
  expect(await waiting.run.locator('.note.differs').count()).toBe(0)
})

test('a stopped run replays as stopped, and says why, once', async () => {
  const { page, model, button, notice, early, waiting } = await openWithModel(ENDLESS)
  await button('Run').click()
  for (const side of [early, waiting])
    await side.call('write_file').getByText('line').nth(3).waitFor()
  await button('Stop').click()
  await expect.poll(() => model.requests.every(({ aborted }) => aborted)).toBe(true)

  await pick(page, await recording(page))
  await notice('The recording ends here, because its run was stopped.')
  await Promise.all([early.reaches('Stopped'), waiting.reaches('Stopped')])
  expect(await page.getByText('The recording ends here').count()).toBe(1)
  expect(await early.run.locator('.note').allTextContents()).toEqual([
    'Attempt 1 discarded: the run was stopped while the model was writing.',
  ])
  await waiting.track.locator('.caption').getByText('Stopped').waitFor()
})

test('a cassette that has changed or gone since it was opened is named', async () => {
  const app = await openWithModel({ turns: [{ text: 'Hello.' }] })
  const { page, button, notice, allowLogs } = app
  allowLogs()
  await button('Run').click()
  const path = join(await newFolder(), 'mine.json')
  await writeFile(path, (await recording(page)).buffer)
  await pick(page, path)
  await button('Eject cassette').waitFor()

  await writeFile(path, 'something else')
  await utimes(path, 1, 1)
  await button('Run').click()
  await notice(/^mine\.json cannot be/)
  await button('Dismiss').click()
  await page.locator('.notice').waitFor({ state: 'detached' })

  await rm(path)
  await button('Run').click()
  await notice('mine.json cannot be read')
})

test('a dropped folder is named', async () => {
  const { page, notice } = await open()
  // A browser gives a dropped folder to the page as a file whose reading fails.
  await page.evaluate(() => {
    File.prototype.arrayBuffer = () => Promise.reject(new DOMException('', 'NotFoundError'))
  })
  await drop(page, '')
  await notice(/dropped\.json cannot be read.*folder/)
})

test('a wrong file is reported in view, wherever the page is scrolled to', async () => {
  const { page, notice, allowLogs } = await open({ width: 390, height: 500 })
  allowLogs()
  const buffer = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')
  for (const top of [0, 200, 10_000]) {
    await page.evaluate((top) => scrollTo({ top }), top)
    await pick(page, { name: `at-${top}.png`, mimeType: 'image/png', buffer })
    await notice(`at-${top}.png cannot be played. It is not a cassette.`)
  }
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(200)
})
