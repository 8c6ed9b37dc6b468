import { expect, test } from 'vitest'
import { call, inView, open, openWithModel } from './helpers.js'

test.each([
  [1366, 650],
  [390, 664],
])(
  'at %i×%i, progress, a discard, a background call and a rejection stay in view',
  async (width, height) => {
    const { page, button, overflow, early, waiting } = await open({ width, height })
    // Measured in the page at each change, because a test that asks may come too late.
    const seen = await page.evaluateHandle(() => {
      const seen = {}
      new MutationObserver(() => {
        for (const caption of document.querySelectorAll('.early .caption')) {
          const { top, bottom } = caption.getBoundingClientRect()
          const whole =
            top >= 0 && bottom <= innerHeight && caption.scrollWidth <= caption.clientWidth
          seen[caption.textContent] ||= whole
        }
      }).observe(document.body, { subtree: true, childList: true, characterData: true })
      return seen
    })
    await button('Run').click()
    await early.approval.waitFor()

    const shown = await seen.evaluate((seen) =>
      Object.keys(seen)
        .filter((text) => seen[text])
        .join(),
    )
    expect(shown).toMatch(/Read \d+ of 312 commits/)
    expect(shown).toMatch(/Checked line \d+/)
    expect(shown).toMatch(/Passed \d+ of 200 tests/)
    expect(shown).toContain('Attempt 1 discarded')

    for (const { approval } of [early, waiting]) {
      // Playwright's own click would scroll the page.
      await approval
        .getByRole('button', { name: 'Approve', disabled: false })
        .dispatchEvent('click')
    }
    await Promise.all([early.reaches('Done'), waiting.reaches('Done')])
    const header = page.locator('.timeline > header')
    expect(await header.textContent()).toContain('The script is built to show a gain.')
    expect(await inView(header)).toBe(true)
    expect(await overflow()).toBe(0)
    for (const [headline, detail] of [
      ['Background call', ': the model goes on, and gets the result later.'],
      ['Rejected by the tool', ': RELEASE.md has no such text.'],
    ]) {
      const caption = early.track.locator('.caption', { hasText: headline })
      expect((await caption.innerText()).trim()).toBe(width > 1000 ? headline + detail : headline)
      expect(await inView(caption)).toBe(true)
      expect(await caption.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0)
      await early.run.locator('.note', { hasText: headline + detail }).waitFor()
    }
    const playhead = await early.track.locator('.playhead').boundingBox()
    const firstCaption = await early.track.locator('.caption').first().boundingBox()
    expect(playhead.y + playhead.height).toBeLessThanOrEqual(firstCaption.y + 0.5)
    if (width > 1000) expect(await inView(early.run.getByText('Trailhead 2.4 is out'))).toBe(true)
  },
)

test('the bar of a file that is still being written never moves backwards', async () => {
  // The long line holds the check up while many short ones arrive.
  const content = `a\nb\nc\n${'long '.repeat(30)}\n${'d\n'.repeat(60)}`
  const turns = [{ toolCalls: [call('write_file', { path: 'a.md', content })] }, { text: 'Saved.' }]
  const { page, button, early } = await openWithModel({ turns, tokensPerSecond: 40 })
  const values = await page.evaluateHandle(() => {
    const values = []
    new MutationObserver(() => {
      const bar = document.querySelector('.transcript.early progress')
      if (bar) values.push(bar.value)
    }).observe(document.body, { subtree: true, attributes: true })
    return values
  })
  await button('Run').click()
  await early.reaches('Done')

  const drawn = await values.jsonValue()
  expect(drawn).toEqual(drawn.toSorted((a, b) => a - b))
  expect(drawn.some((value) => value > 0 && value < 1)).toBe(true)
  expect(drawn.at(-1)).toBe(1)
})
