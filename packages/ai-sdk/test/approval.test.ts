import { describe, expect, it, vi } from 'vitest'
import { z } from 'zod'
import { read, searchTool, start, until } from './helpers.js'

/** Streams one whole call, and waits until the request has ended. */
async function ask(definition, options) {
  const search = searchTool(definition)
  const run = await start([search.tool], options)
  run.turn.call('search', '{"query":"a"}').finish()
  await run.ended
  const request = run.parts.find(({ type }) => type === 'tool-approval-request')
  const answer = async (decision) => {
    const response = { type: 'tool-approval-response', approvalId: request.approvalId, ...decision }
    const history = [
      { role: 'user', content: 'go' },
      ...(await run.result.responseMessages),
      { role: 'tool', content: [response] },
    ]
    read({ ...run.wrapped, prompt: undefined, messages: JSON.parse(JSON.stringify(history)) })
    return run.server.done()
  }
  return { ...run, ...search, request, answer }
}

describe('approval', () => {
  it.each([
    ['needsApproval', { needsApproval: true }, {}],
    ['needsApproval as a function', { needsApproval: ({ query }) => query === 'a' }, {}],
    ['toolApproval', {}, { toolApproval: { search: 'user-approval' } }],
    ['needsApproval under a silent function', { needsApproval: true }, { toolApproval() {} }],
    [
      'needsApproval under a silent rule',
      { needsApproval: true },
      { toolApproval: { search: () => ({ type: 'not-applicable' }) } },
    ],
  ])('with %s, a tool runs only once a later request approves', async (_, definition, options) => {
    const run = await ask(definition, options)
    expect([run.attempts, run.lines]).toEqual([[], []])
    expect(await run.answer({ approved: true })).toEqual(['hits for a'])
    expect(run.lines).toEqual(['search start 1', 'search end ok'])
  })

  it('tells the model and the hooks when a person says no', async () => {
    const run = await ask({ needsApproval: true })
    expect(await run.answer({ approved: false, reason: 'not today' })).toEqual(['not today'])
    expect(run.lines).toEqual(['search end denied denied'])
    expect(run.events[0].error.message).toBe(
      'The call was denied, and did not run. Reason: not today',
    )
  })

  it.each([
    ['a function', () => 'denied'],
    ['a rule', { search: 'denied' }],
    ['a rule with a reason', { search: { type: 'denied', reason: 'denied here' } }],
    ['a function for the tool', { search: async () => 'denied' }],
  ])('never starts a call that %s denies', async (_, toolApproval) => {
    const search = searchTool()
    const run = await start([search.tool], { toolApproval })
    run.turn.call('search', '{"query":"a"}').finish()
    expect(await run.server.done()).toEqual([expect.stringContaining('denied')])
    expect(search.attempts).toHaveLength(0)
    expect(run.lines).toEqual(['search end denied denied'])
  })

  it.each([{ search: 'approved' }, { other: 'denied' }])('starts early under %j', async (rules) => {
    const search = searchTool()
    const run = await start([search.tool], { toolApproval: rules })
    run.turn.call('search', '{"query":"a"')
    await until(() => search.attempts.length === 1)
    run.turn.args('}').finish()
    expect(await run.server.done()).toEqual(['hits for a'])
  })

  it('shows the validated input to whoever approves, and transforms it once', async () => {
    const needsApproval = vi.fn(() => true)
    const schema = z.object({ query: z.string().transform((query) => `${query}!`) })
    const run = await ask({ schema, needsApproval })
    expect(needsApproval).toHaveBeenCalledWith(
      { query: 'a!' },
      expect.objectContaining({ callId: 'call_0', toolName: 'search' }),
    )
    expect(await run.answer({ approved: true })).toEqual(['hits for a!'])
  })

  it('stops an early call when the approval of a later one throws', async () => {
    const search = searchTool()
    const needsApproval = () => Promise.reject(new Error('no policy'))
    const write = searchTool({ name: 'write', needsApproval })
    const run = await start([search.tool, write.tool])
    run.turn.call('search', '{"query":"a"}').call('write', '{"query":"b"}').finish()
    expect(await run.ended).toMatchObject({ message: 'no policy' })
    expect([search.attempts[0].signal.aborted, write.attempts]).toEqual([true, []])
  })
})
