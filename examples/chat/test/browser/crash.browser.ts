import { expect, test } from 'vitest'
import { open } from './helpers.js'

test('a server that is killed as it pays is started again, and the refund is paid once', async () => {
  const { page, server, button, say, sees, shows, count, settled } = await open({
    holds: [{ step: 'Paying' }],
  })
  await say('Refund my lamp.')
  await button('Approve refund').click()
  await expect.poll(() => server.rows('refunds')).toHaveLength(1)
  const paid = server.rows('refunds')

  await server.kill()
  await page.getByRole('alert').getByText('The server does not answer').waitFor()
  await shows('Refund', 'Waiting for the server')
  await settled()

  await server.release()
  await server.start()
  await sees('$49.00 is on its way')
  await shows('Refund', 'Done')
  await settled()
  expect(await count('$49.00 is on its way')).toBe(1)
  expect(server.rows('refunds')).toEqual(paid)
  await expect.poll(() => page.getByRole('alert').allInnerTexts()).toEqual(['', ''])
})

test('after a kill in mid-text, with a job in the background, both end once', async () => {
  const { server, say, sees, shows, count, settled } = await open({
    holds: [{ step: 'Lyon' }, { words: 'That takes a' }],
  })
  await say('Is the kettle in stock?')
  await sees('That takes a')
  await server.kill()
  await server.hold({ step: 'Turin' })
  await server.start()
  await shows('stock', 'Asking Turin')
  await sees('Ask me something else')

  await server.release()
  await sees(/Copper kettle: \d+ in stock/)
  await settled()
  expect(await count('That takes a')).toBe(1)
})

test('a question outlives its server, and what is typed meanwhile is not lost', async () => {
  const { page, server, box, button, say, sees, shows, settled } = await open()
  await say('Refund my lamp.')
  await button('Approve refund').waitFor()
  await server.kill()
  await page.getByRole('alert').getByText('The server does not answer').waitFor()
  await box.fill('Hello')
  await box.press('Enter')

  await server.start()
  await shows('Refund', '$49.00')
  await button('Decline').click()
  await sees('I have not refunded anything.')
  await shows('Refund', 'Declined')
  await settled()
  expect(server.rows('refunds')).toEqual([])
  expect(await box.inputValue()).toBe('Hello')
})

test('a message or an answer that gets lost on its way can be sent again', async () => {
  const { page, server, box, button, say, sees, count } = await open()
  const loseNextPost = () => page.route('**/api/chat', (route) => route.abort(), { times: 1 })
  await loseNextPost()
  await say('Refund my lamp.')
  await page.getByRole('alert').getByText('did not arrive').waitFor()
  expect(await box.inputValue()).toBe('Refund my lamp.')

  await button('Send').click()
  await button('Approve refund').waitFor()
  await loseNextPost()
  await button('Approve refund').click()
  await page.getByRole('alert').getByText('Your answer did not arrive').waitFor()
  expect(server.rows('refunds')).toEqual([])
  await button('Approve refund').click()
  await sees('$49.00 is on its way')
  expect(await count('You:')).toBe(1)
})
