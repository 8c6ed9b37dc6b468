import { expect, test } from 'vitest'
import { open } from './helpers.js'

test('a reload in mid-text, or in a preview, shows what was written, and then the rest once', async () => {
  const { page, server, say, sees, shows, count, settled } = await open({
    holds: [{ words: 'I will write' }],
  })
  await say('Open a ticket: my lamp flickers.')
  await sees('I will write')
  await page.reload()
  await sees('I will write')
  expect(await count('to the team')).toBe(0)

  await server.hold({ words: 'I cannot solve' })
  await shows('Ticket', 'I cannot solve')
  await page.reload()
  await shows('Ticket', 'I cannot solve')
  expect(await count('Thank you')).toBe(0)
  expect(server.rows('tickets')).toEqual([])

  await server.release()
  await sees('Ticket 1 is open.')
  await settled()
  expect(await count('I will write to the team.')).toBe(1)
  expect(await count('Thank you')).toBe(1)
  expect(server.rows('tickets')).toHaveLength(1)
})

test('a reload in a tool shows its progress, and the tool goes on', async () => {
  const { page, server, log, card, say, shows, settled } = await open({
    holds: [{ step: 'Asking the depot' }],
  })
  const bar = card('Track').getByRole('progressbar')
  await say('Where is my blanket?')
  await shows('Track', 'Asking the depot')
  await page.reload()
  await shows('Track', 'Asking the depot')
  expect(await bar.getAttribute('value')).toBe('1')

  await server.hold({ step: 'Asking the driver' })
  await shows('Track', 'Asking the driver')
  expect(await bar.getAttribute('value')).toBe('2')
  await server.release()
  await shows('Track', 'Done')
  await settled()

  const live = await log.innerText()
  expect(live).toContain('is in Leeds')
  await page.reload()
  await expect.poll(() => log.innerText()).toBe(live)
})

test('a reload at a question shows what is staged, and the answer counts', async () => {
  const { page, server, button, say, sees, shows, settled } = await open()
  await say('Refund my lamp.')
  await button('Approve refund').waitFor()
  await page.getByRole('navigation').getByText('Needs your answer').waitFor()
  await page.reload()
  await shows('Refund', '$49.00')
  await shows('Refund', 'Visa ending in 4242')
  expect(server.rows('refunds')).toEqual([])

  await button('Approve refund').click()
  await sees('$49.00 is on its way')
  await settled()
  expect(server.rows('refunds')).toHaveLength(1)
})

test('Stop after a reload ends the tool for good, and the conversation goes on', async () => {
  const { page, server, button, say, sees, shows, count, settled } = await open({
    holds: [{ step: 'Asking the depot' }],
  })
  await say('Where is my blanket?')
  await shows('Track', 'Asking the depot')
  await page.reload()
  await button('Stop').click()
  await shows('Track', 'Stopped')
  await settled()

  await server.release()
  await page.reload()
  await shows('Track', 'Stopped')
  await say('Hello')
  await sees('I am a script, not a language model')
  await settled()
  expect(await count('is in Leeds')).toBe(0)
})

test('a background job goes on through a reload, another message and a question', async () => {
  const { page, server, log, button, say, sees, shows, count, settled } = await open({
    holds: [{ step: 'Lyon' }],
  })
  await say('Is the kettle in stock?')
  await sees('Ask me something else')
  await page.reload()
  await shows('stock', 'In the background')
  await shows('stock', 'Asking Lyon')

  await say('Refund my lamp.')
  await button('Approve refund').waitFor()
  await server.hold({ step: 'Turin' })
  await shows('stock', 'Asking Turin')
  await button('Approve refund').click()
  await sees('$49.00 is on its way')
  await server.hold({ step: 'Graz' })
  await shows('stock', 'Asking Graz')

  await server.release()
  await sees(/Copper kettle: \d+ in stock/)
  await shows('stock', 'Done')
  await settled()
  expect(await count('Ask me something else')).toBe(1)
  const live = await log.innerText()
  await page.reload()
  await expect.poll(() => log.innerText()).toBe(live)
})
