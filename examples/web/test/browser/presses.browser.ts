import { expect, test } from 'vitest'
import { ENDLESS, openWithModel, publishing } from './helpers.js'

/** Holds the page's timers of over 180 ms, so presses are that close however slow the machine is. */
async function quickly(page, presses) {
  const release = await page.evaluateHandle(() => {
    const [real, held] = [window.setTimeout, []]
    window.setTimeout = (action, ms) => {
      const long = ms > 180
      return real(long ? () => held.push(action) : action, long ? 0 : ms)
    }
    return () => {
      window.setTimeout = real
      for (const action of held) action()
    }
  })
  await presses()
  await release.evaluate((run) => run())
}

/** Gives a function that clicks where a button is now, whatever is there by then. */
async function aimAt(page, button) {
  await button.click({ trial: true })
  const { x, y, width, height } = await button.boundingBox()
  return () => page.mouse.click(x + width / 2, y + height / 2)
}

const approve = ({ approval }) => approval.getByRole('button', { name: 'Approve' })
const drawn = (page) =>
  page.evaluate(async () => {
    for (let n = 0; n < 2; n++) await new Promise(requestAnimationFrame)
  })
const phases = async (page) => {
  await drawn(page)
  return page.getByRole('status').allTextContents()
}

/** Asks to publish, and then writes for ever. */
const asksThenWrites = { turns: [publishing('v1').turns[0], ...ENDLESS.turns] }

test(`on a phone, answering one side's question leaves the other's where it was`, async () => {
  const { page, button, early, waiting } = await openWithModel(publishing('v1'), { width: 390 })
  await button('Run').click()
  await waiting.approval.waitFor()
  const tap = await aimAt(page, approve(early))
  const before = await approve(waiting).boundingBox()
  await tap()
  await early.approval.waitFor({ state: 'detached' })
  await tap()

  await early.reaches('Done')
  expect(await phases(page)).toEqual(['Needs approval', 'Done'])
  expect(await approve(waiting).boundingBox()).toEqual(before)
})

test('a second tap does not answer the question that takes the place of the first', async () => {
  const { page, button, early } = await openWithModel(publishing('v1', 'v2'), { width: 390 })
  await button('Run').click()
  const tap = await aimAt(page, approve(early))
  await quickly(page, async () => {
    await tap()
    await early.approval.getByText('v2').waitFor()
    await tap()
  })

  await early.approval.getByRole('button', { name: 'Deny' }).click()
  await early.reaches('Done')
  expect(await early.run.locator('summary .chip').allTextContents()).toEqual(['Done', 'Denied'])
})

test('a double click on Run starts one race, and one on Stop starts none', async () => {
  const { page, model, button, early, waiting } = await openWithModel(ENDLESS)
  const click = await aimAt(page, button('Run'))
  await quickly(page, async () => {
    await click()
    await button('Stop').waitFor()
    await click()
  })
  expect(await phases(page)).toEqual(['Running', 'Running'])
  for (const side of [early, waiting]) await side.call('write_file').waitFor()

  await button('Stop').click({ trial: true })
  await quickly(page, async () => {
    await click()
    await button('Run').waitFor()
    await click()
  })
  await button('Run').click({ trial: true })
  expect(await phases(page)).toEqual(['Stopped', 'Stopped'])
  expect(model.requests).toHaveLength(2)
})

test('Enter does not reach Stop from the request, from Approve, or by being held', async () => {
  const { page, button, early, waiting } = await openWithModel(asksThenWrites)
  const request = page.getByRole('textbox')
  await request.press('Enter')
  for (const side of [early, waiting]) await approve(side).click({ trial: true })
  await request.press('Enter')
  for (const side of [early, waiting]) {
    await approve(side).press('Enter')
    await side.reaches('Running')
    await page.keyboard.press('Enter')
  }
  expect(await phases(page)).toEqual(['Running', 'Running'])

  await button('Stop').focus()
  await page.keyboard.down('Enter')
  await button('Run').click({ trial: true })
  await page.keyboard.down('Enter')
  expect(await button('Run').getAttribute('aria-disabled')).toBe('false')
  expect(await phases(page)).toEqual(['Stopped', 'Stopped'])
})

// Firefox rounds that time, so the frame after a stop can have that of the frame before it.
test('the page is drawn again though two frames have the same time', async () => {
  const { page, button, early } = await openWithModel(ENDLESS)
  await button('Run').click()
  await early.reaches('Running')
  await page.evaluate(() => {
    const real = window.requestAnimationFrame
    window.requestAnimationFrame = (draw) => real(() => draw(1))
  })
  await drawn(page)
  await page.keyboard.press('Escape')
  await drawn(page)
  expect(await phases(page)).toEqual(['Stopped', 'Stopped'])
})
