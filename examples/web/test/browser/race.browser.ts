import { expect, test } from 'vitest'
import { call, open, openWithModel } from './helpers.js'

test('the scripted race runs from start to end by keyboard alone', async () => {
  const { page, waiting, early, focused } = await open()
  await page.getByText('Scripted model').waitFor()
  await page.keyboard.press('Tab')
  expect(await focused()).toBe('Run')
  await page.keyboard.press('Enter')

  await page.getByRole('heading', { name: /Early reached the approval .* sooner/ }).waitFor()
  for (let tabs = 0; tabs < 30 && !(await focused()).includes('Allow'); tabs++) {
    await page.keyboard.press('Tab')
  }
  for (const { reaches, approval } of [waiting, early]) {
    await expect.poll(focused).toMatch('Allow publish')
    await approval.getByRole('button', { name: 'Approve', disabled: false }).waitFor()
    await page.keyboard.press('Tab')
    await page.keyboard.press('Enter')
    await reaches('Done')
  }
  await page.getByRole('heading', { name: /Early finished .* sooner/ }).waitFor()
  expect(await focused()).toBe('Run')

  const results = ({ run }) => run.locator('footer p, .said').allTextContents()
  expect(await results(early)).toEqual(await results(waiting))
  expect(await results(early)).toContain('38% faster, over 5 rounds')
  expect(await results(early)).toContain('Published v2.4')
  expect(await early.run.locator('.discard').allTextContents()).toEqual([
    'Attempt 1 discarded: "rounds" differs from what the tool saw.',
  ])
  const count = ({ track }, kind) => track.locator(`.bar.${kind}`).count()
  expect([await count(waiting, 'ahead'), await count(waiting, 'discarded')]).toEqual([0, 0])
  expect(await count(early, 'ahead')).toBeGreaterThanOrEqual(2)
  expect(await count(early, 'discarded')).toBe(1)
})

/** A model that writes a file for far longer than any test lasts. */
const endless = {
  turns: [{ toolCalls: [call('write_file', { path: 'a.md', content: 'Ünï 🙂\n'.repeat(1e4) })] }],
}

test.each(['the button', 'Escape'])(
  'a file grows and is checked while it is written, until %s stops both runs',
  async (way) => {
    const { page, model, button, waiting, early, focused } = await openWithModel(endless)
    await button('Run').click()
    await early.call('write_file').locator('.checked').nth(3).waitFor()
    await waiting.call('write_file').getByText('Ünï 🙂').nth(3).waitFor()
    await early.call('write_file').getByText('Running early').waitFor()
    const bar = (side) => side.run.getByRole('progressbar').evaluate(({ value }) => value)
    expect(await bar(early)).toBeGreaterThan(0)
    expect(await bar(waiting)).toBe(0)

    if (way === 'Escape') await page.keyboard.press('Escape')
    else await button('Stop').click()
    await Promise.all([early.reaches('Stopped'), waiting.reaches('Stopped')])
    await expect.poll(() => model.requests.map(({ aborted }) => aborted)).toEqual([true, true])
    expect(await focused()).toBe('Run')
  },
)

test('a real model gets the typed request, and unlike runs are not compared', async () => {
  const turns = [{ toolCalls: [call('publish', { tag: 'v9' })] }, { text: 'So be it.' }]
  const { page, model, waiting, early } = await openWithModel({ turns })
  await page.getByText('Real model my-model').waitFor()
  await page.getByRole('textbox', { name: 'Request' }).fill('Ship v9')
  await page.keyboard.press('Enter')
  await waiting.approval.getByRole('button', { name: 'Approve' }).click()
  await early.approval.getByRole('button', { name: 'Deny' }).click()

  await page.getByRole('heading', { name: 'The runs did different work' }).waitFor()
  await waiting.call('publish').getByText('Published v9').waitFor()
  await early.call('publish').getByText('Denied', { exact: true }).waitFor()
  await early.track.getByText('Denied by you').waitFor()
  expect(model.requests[0].body).toMatchObject({
    model: 'my-model',
    messages: [{ role: 'system' }, { content: 'Ship v9' }],
  })
})

test('text stays text, and long text fits a phone', async () => {
  const html = `<img src=x onerror=alert(1)><b>${'long'.repeat(40)}</b>`
  const toolCalls = [
    call(html, { [html]: [html] }),
    { name: 'search_commits', arguments: `{"since":"<b>",${html}` },
    call('write_file', { path: html, content: `${html}\n${html}` }),
    call('publish', { tag: html }),
  ]
  const script = { turns: [{ text: html, toolCalls }], tokensPerSecond: Infinity }
  const { page, button, early, waiting, overflow } = await openWithModel(script, { width: 320 })
  await button('Run').click()
  await Promise.all([early.approval.waitFor(), waiting.approval.waitFor()])

  expect(await early.run.locator('.said').textContent()).toBe(html)
  expect(await early.call('write_file').locator('footer').textContent()).toContain(`Saved ${html}`)
  expect(await early.call('search_commits').textContent()).toMatch(/Failed.*<b>.*not JSON/)
  expect(await page.locator('img, b').count()).toBe(0)
  expect(await overflow()).toBe(0)
  for (const { approval } of [early, waiting]) {
    const { y, height } = await approval.getByRole('button', { name: 'Deny' }).boundingBox()
    expect(y + height).toBeLessThan(800)
  }
})

test('a server that has gone is reported', async () => {
  const { page, server, complaints, button, early } = await openWithModel(endless)
  await button('Run').click()
  await early.call('write_file').waitFor()
  await server.close()

  await early.run.getByRole('alert').getByText('The request failed').waitFor()
  await button('Run').click()
  await page.getByRole('alert').getByText('still running?').waitFor()
  expect(complaints.splice(0).join()).toContain('ERR_CONNECTION_REFUSED')
})
