import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { resume, stateFromJournal } from '@forerun/runner'
import { onFakeClock } from './fake-clock.js'
import { agency, office } from './stored-runs.js'
import { store } from './support.js'

const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8'))
const contentsOf = ({ messages }) => messages.map(({ content }) => content)
const tokensOf = ({ usageByModel }) =>
  usageByModel.reduce((sum, { usage }) => sum + usage.inputTokens, 0)

describe('what was stored before runs had usage by model', () => {
  const { states, entries, messages } = fixture('office-v1')
  const approve = ({ toolName }) => toolName !== 'mail' || { args: { q: 'edited' } }
  const EFFECTS = ['note {}', 'file {"q":"A7"}', 'pay {}', 'mail {"q":"edited"}']

  test.each([
    ['between turns', EFFECTS],
    ['in an inner agent', EFFECTS.slice(1)],
    ['with an edit that waits', EFFECTS.slice(2)],
    ['at an error', []],
  ])('a state %s goes on to the same end', async (name, remaining) => {
    const effects = []
    const result = await resume(office(effects), states[name], { approve })
    expect([result.output, effects]).toEqual([{ n: 1 }, remaining])
    expect(contentsOf(result)).toEqual(contentsOf({ messages }))
    expect([result.usage.inputTokens, tokensOf(result)]).toEqual([80, 80])
  })

  test('a decision on the id that it listed counts', async () => {
    const effects = []
    await resume(office(effects), states['in an inner agent'], { approvals: { 'ask/file': true } })
    expect(effects).toEqual(['file {"q":"A7"}'])
  })

  test('a journal goes on from each entry, and opens again with the new ones', async () => {
    for (let kept = 1; kept <= entries.length; kept++) {
      const effects = []
      const { entries: all, journal } = store(entries.slice(0, kept))
      const result = await resume(office(effects), stateFromJournal(all), { approve, journal })
      expect(effects).toEqual(EFFECTS.slice(EFFECTS.length - effects.length))
      expect([result.output, result.usage.inputTokens, tokensOf(result)]).toEqual([
        { n: 1 },
        80,
        80,
      ])
      const again = await resume(office(), stateFromJournal(all))
      expect([again.messages, tokensOf(again)]).toEqual([result.messages, 80])
    }
  })
})

describe('what was stored with checks, shown arguments and several inner runs', () => {
  const { state, entries, messages } = fixture('agency-v1')

  test('a state runs what it showed the second time', async () => {
    const effects = []
    const approvals = { 'ask/pay': true, 'ask#2/pay': true }
    const result = await onFakeClock(() => resume(agency(effects, 'GBP'), state, { approvals }))
    expect(effects).toEqual(Array(2).fill('pay {"currency":"EUR"}'))
    expect([result.messages, tokensOf(result)]).toEqual([messages, 80])
  })

  test('a journal goes on from each entry, and ends refused', async () => {
    const statuses = []
    for (let kept = 1; kept <= entries.length; kept++) {
      const result = await onFakeClock(() =>
        resume(agency(), stateFromJournal(entries.slice(0, kept)), { approve: () => true }),
      )
      statuses.push(result.status)
      expect(contentsOf(result).join()).not.toContain('secret')
      expect([contentsOf(result).at(-1), tokensOf(result)]).toEqual([
        'Done.',
        result.usage.inputTokens,
      ])
    }
    expect([statuses[0], statuses.at(-1)]).toEqual(['completed', 'refused'])
  })
})
