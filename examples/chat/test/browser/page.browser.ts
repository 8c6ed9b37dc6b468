import { startScriptedServer } from '@forerun/scripted-server'
import { expect, onTestFinished, test } from 'vitest'
import { open, visit } from './helpers.js'
import { MAIN, startServer } from './server-process.js'

const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement)

async function tabTo(locator, key = 'Tab') {
  await locator.waitFor()
  for (let presses = 0; presses < 20 && !(await hasFocus(locator)); presses++) {
    await locator.page().keyboard.press(key)
  }
  expect(await hasFocus(locator)).toBe(true)
}

test('it works by keyboard alone, and a question leaves the focus where it is', async () => {
  const server = await startServer({ holds: [{ words: 'refund ready' }, { step: 'Lyon' }] })
  const { page, box, button, sees, shows, settled } = await visit(server.url)
  const { keyboard } = page
  await tabTo(button('Continue as Ann'))
  await keyboard.press('Enter')
  await tabTo(box)
  await keyboard.type('Refund my lamp.\n')
  await sees('refund ready')
  await server.hold({ step: 'Lyon' })
  await button('Approve refund').click({ trial: true })
  expect(await hasFocus(box)).toBe(true)
  await keyboard.press('Enter')
  await keyboard.type('Hello\n')
  await shows('Refund', 'Declined')
  await sees('I am a script, not a language model')
  expect(server.rows('refunds')).toEqual([])

  await keyboard.type('Refund the kettle\n')
  await button('Approve refund').click({ trial: true })
  await tabTo(button('Approve refund'), 'Shift+Tab')
  await keyboard.press('Enter')
  await sees('$64.00 is on its way')
  expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe('BODY')

  await tabTo(box)
  await keyboard.type('Is the kettle in stock?\n')
  await shows('stock', 'Asking Lyon')
  await tabTo(button('Stop'))
  await keyboard.press('Enter')
  await shows('stock', 'Stopped')
  await settled()
  expect(await hasFocus(box)).toBe(true)
})

test('on a phone, all fits, and the list of conversations opens and closes', async () => {
  const viewport = { width: 320, height: 600 }
  const { page, box, button, card, say, sees, shows } = await open({
    browserOptions: { viewport, isMobile: true, hasTouch: true, colorScheme: 'dark' },
  })
  async function expectInView(locator) {
    const { x, y, width, height } = await locator.boundingBox()
    expect(Math.min(x, y)).toBeGreaterThanOrEqual(0)
    expect(x + width).toBeLessThanOrEqual(viewport.width)
    expect(y + height).toBeLessThanOrEqual(viewport.height)
  }
  await say(`Open a ticket: ${'x'.repeat(300)}`)
  await sees('Ticket 1 is open.')
  await say('Refund my lamp.')
  await button('Approve refund').waitFor()
  for (const each of [card('Refund'), box, button('Send')]) await expectInView(each)
  const overflow = (all) => all.map((each) => each.scrollWidth - each.clientWidth)
  expect(await page.locator('html, .scroller').evaluateAll(overflow)).toEqual([0, 0])

  await button('Conversations').tap()
  await page.getByRole('link', { name: 'New conversation' }).tap()
  await page.getByText('How can we help?').waitFor()
  await button('Conversations').tap()
  await page.getByRole('link', { name: 'Needs your answer' }).tap()
  await button('Approve refund').tap()
  await shows('Refund', 'Done')
})

test('with a real model, markup from the user, the model and a tool stays text', async () => {
  const markup = (from) => `<img src=x onerror="alert(1)"><b>${from}</b>`
  const call = (name, args) => ({ name, arguments: JSON.stringify(args) })
  const toolCalls = [
    call('open_ticket', { subject: markup('subject'), body: markup('body') }),
    call('track_parcel', { orderId: markup('order') }),
    call('track_parcel', { orderId: { not: 'text' } }),
    call('no_such_tool', {}),
  ]
  const turns = [{ text: markup('model'), toolCalls }, { text: 'That is all.' }]
  const model = await startScriptedServer({ turns, tokensPerSecond: 2000 })
  onTestFinished(model.close)
  const env = { FORERUN_MODEL: 'my-model', OPENAI_BASE_URL: model.baseURL }
  const { page, say, sees, settled, titles } = await open({ entry: MAIN, env })
  await page.getByText('The model is my-model.').waitFor()

  await say(markup('user'))
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload()
    await sees('That is all.')
    await settled()
    for (const from of ['user', 'model', 'subject', 'body', 'order']) await sees(markup(from))
    await expect.poll(titles).toEqual([markup('user')])
    expect(await page.locator('img, b').count()).toBe(0)
  }
})

test('a model that fails is reported, also after a reload, and the conversation goes on', async () => {
  let isDown = true
  const model = await startScriptedServer({
    turns() {
      if (isDown) throw new Error('No such model.')
      return { text: 'Back again.' }
    },
  })
  onTestFinished(model.close)
  const env = { FORERUN_MODEL: 'my-model', OPENAI_BASE_URL: model.baseURL }
  const { page, say, sees, settled } = await open({ entry: MAIN, env })
  await say('Hello')
  await sees('could not answer')
  await page.reload()
  await sees('could not answer')
  isDown = false
  await say('Hello again')
  await sees('Back again.')
  await settled()
})

test('without a key it says that its model is a script, and answers honestly', async () => {
  const { page, say, sees } = await open({ entry: MAIN })
  await page.getByText('The model is a script').waitFor()
  await say('What is the capital of France?')
  await sees('I am a script, not a language model, and I have no answer to that.')
})
