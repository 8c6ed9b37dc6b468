import { expect, test } from 'vitest'
import { open, visit } from './helpers.js'

test('a second tab follows the first, and of two answers one counts', async () => {
  const { server, ...first } = await open({ holds: [{ step: 'Asking the depot' }] })
  const second = await first.secondTab()
  const tabs = [first, second]
  await second.box.waitFor()
  await first.say('Where is my blanket?')
  for (const tab of tabs) await tab.shows('Track', 'Asking the depot')

  await server.release()
  for (const tab of tabs) await tab.sees('is in Leeds')
  await second.say('Refund my lamp.')
  const buttons = tabs.map((tab) => tab.button('Approve refund'))
  for (const button of buttons) await button.click({ trial: true })
  // The other tab may learn of the answer before its click.
  const clickIfThere = (button) => button.evaluateAll((found) => found[0]?.click())
  await Promise.all(buttons.map(clickIfThere))

  for (const tab of tabs) {
    await tab.sees('$49.00 is on its way')
    await tab.settled()
    expect(await tab.count('is on its way')).toBe(1)
  }
  await expect
    .poll(async () => (await first.log.innerText()) === (await second.log.innerText()))
    .toBe(true)
  expect(server.rows('refunds')).toHaveLength(1)
})

test('what one tab types or stops during a run shows in the other', async () => {
  const first = await open({ holds: [{ step: 'Lyon' }] })
  await first.say('Is the kettle in stock?')
  await first.sees('Ask me something else')
  const second = await first.secondTab()
  await second.shows('stock', 'Asking Lyon')
  await second.say('Where is my blanket?')
  await first.sees('Where is my blanket?')
  await first.sees('is in Leeds')

  await second.button('Stop').click()
  for (const tab of [first, second]) {
    await tab.shows('stock', 'Stopped')
    await tab.settled()
    expect(await tab.count('is in Leeds')).toBe(1)
  }
})

test('a double click sends once, and pays once', async () => {
  const { page, server, box, button, sees, settled } = await open({
    holds: [{ step: 'Paying' }],
  })
  await page.getByRole('button', { name: 'Refund my lamp.' }).dblclick()
  await button('Approve refund').dblclick()
  await server.release()
  await sees('$49.00 is on its way')
  await settled()
  await button('Where is my blanket?').dblclick()
  await sees('is in Leeds')
  await box.fill('Hello')
  await button('Send').dblclick()
  await sees('I am a script, not a language model')
  await settled()

  await page.reload()
  await sees('I am a script, not a language model')
  const once = ['You: Refund', 'You: Where', 'You: Hello', 'is on its way', 'is in Leeds']
  const text = await page.getByRole('log').textContent()
  expect(once.map((each) => text.split(each).length - 1)).toEqual([1, 1, 1, 1, 1])
  expect(server.rows('refunds')).toHaveLength(1)
})

test("a second user sees nothing of the first's conversation, even at its address", async () => {
  const { server, ...ann } = await open()
  await ann.say('Refund my lamp.')
  await ann.button('Approve refund').waitFor()

  const bob = await visit(ann.page.url())
  const id = new URL(ann.page.url()).hash.slice(1)
  expect((await fetch(`${server.url}/api/chat/${id}`)).status).toBe(401)
  await bob.signIn('Bob')
  await bob.page.getByText('How can we help?').waitFor()
  await bob.say('Hello')
  await bob.sees('I am a script')
  expect(await bob.count('Refund order')).toBe(0)
  await expect.poll(bob.titles).toEqual(['Hello'])

  await ann.button('Approve refund').click()
  await ann.sees('$49.00 is on its way')
  expect(await ann.count('Hello')).toBe(0)
  await expect.poll(ann.titles).toEqual(['Refund my lamp.'])
  expect(server.rows('refunds')).toMatchObject([{ user_id: 'ann' }])

  await ann.button('Sign out').click()
  await ann.signIn('Bob')
  await ann.sees('Hello')
  expect(await ann.count('Refund order')).toBe(0)
})
