import { expect, test } from 'vitest'
import { call, open, openWithModel, pick, recording } from './helpers.js'

const LONG = 'line\n'.repeat(2e4)
const chips = (card) => card.locator('summary .chip').last().textContent()

test('a background call reports progress while the model writes its next turn', async () => {
  const turns = [
    { toolCalls: [call('run_tests', { platform: 'all' })] },
    { toolCalls: [call('write_file', { path: 'a.md', content: LONG })] },
  ]
  const { page, button, early, waiting } = await openWithModel({ turns })
  // Noted in the page at each change, because a test that asks may come too late.
  const seen = await page.evaluateHandle(() => {
    const seen = { early: new Set(), waiting: new Set() }
    new MutationObserver(() => {
      for (const side in seen) {
        const [tests, next] = document.querySelectorAll(`.transcript.${side} .call`)
        if (next && tests.querySelector('details').open) seen[side].add(tests.textContent)
      }
    }).observe(document.body, { subtree: true, childList: true, characterData: true })
    return seen
  })
  await button('Run').click()
  for (const side of [early, waiting]) {
    await side.call('write_file').waitFor()
    await expect.poll(() => side.call('run_tests').textContent()).toContain('All 200 tests pass')
  }

  const beside = await seen.evaluate(({ early, waiting }) => [[...early], [...waiting]])
  expect(beside[0].join()).toMatch(/In the background.*?Passed \d+ of 200 tests/)
  expect(beside[1]).toEqual([])
  expect(await early.track.locator('.bar.background').count()).toBe(1)
  expect(await waiting.track.locator('.bar.background').count()).toBe(0)
})

test('a rejected edit stops the model on the early side, while the other still writes', async () => {
  const edit = call('edit_file', { path: 'a.md', before: 'nowhere', after: LONG })
  const turns = [{ toolCalls: [edit] }, { text: 'I will look again.' }]
  const { button, early, waiting } = await openWithModel({ turns })
  await button('Run').click()
  await early.reaches('Done')

  const card = early.call('edit_file')
  expect(await chips(card)).toBe('Rejected')
  expect(await card.locator('footer').textContent()).toContain('a.md has no such text.')
  expect(await card.locator('.note').allTextContents()).toEqual([
    'Rejected by the tool: a.md has no such text. The model was stopped, and did not write the rest.',
  ])
  expect(await early.track.locator('.bar.rejected').count()).toBe(1)
  await expect.poll(() => chips(waiting.call('edit_file'))).toBe('Being written')
})

test(`the script's cassette replays both, and says that the gain is a best case`, async () => {
  const { page, button, early, waiting } = await open()
  async function approveBoth() {
    for (const { approval } of [early, waiting]) {
      await approval.getByRole('button', { name: 'Approve' }).click()
    }
    await page.getByRole('heading', { name: /Early finished .* sooner/ }).waitFor()
    return Promise.all(
      [early, waiting].map(({ run }) => run.locator('footer p, .said').allTextContents()),
    )
  }
  await button('Run').click()
  const live = await approveBoth()
  await pick(page, await recording(page))
  await page.getByText(/beside run_tests.*best case/).waitFor()

  expect(await approveBoth()).toEqual(live)
  expect(await early.track.locator('.bar.background, .bar.rejected').count()).toBe(2)
  expect(await waiting.call('edit_file').textContent()).toContain('the whole call for nothing')
  expect(await page.locator('.note.differs').count()).toBe(0)
  expect(await page.locator('.timeline > header').textContent()).toContain('built to show')
}, 240_000)
