import { HttpAgent } from '@ag-ui/client'
import { recordModel } from '@forerun/replay'
import { defineAgent, defineTool, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startWebServer } from '../src/server/server.js'
import { inForeground, tools } from '../src/server/tools.js'

let server
beforeAll(async () => (server = await startWebServer({ PORT: '0' })), 60_000)
afterAll(() => server.close())

const calling = (toolName, args) => ({ toolCalls: [{ toolName, args }] })

/** Plays a cassette on both sides, and gives what `read` makes of each run. */
async function play(cassette, read) {
  const body = JSON.stringify(cassette)
  const { id } = await (await fetch(`${server.url}/api/replays`, { method: 'POST', body })).json()
  const sides = ['waiting', 'early'].map(async (side) => {
    const client = new HttpAgent({ url: `${server.url}/api/races/${id}/${side}` })
    client.addMessage({ id: '1', role: 'user', content: 'Go' })
    return read(await client.runAgent())
  })
  return Promise.all(sides)
}

/** Records a run, and gives what each side of its replay ends with. */
async function replay(script, tools, options) {
  const model = recordModel(scriptedModel(script))
  await run(defineAgent({ name: 'other', model, tools }), 'Go', options)
  return play(model.cassette, ({ result, newMessages }) => [
    ...newMessages.filter(({ role }) => role === 'tool').map((m) => m.content),
    result,
  ])
}

test(`another app's cut turn and background call play on both sides`, async () => {
  let end
  const schema = { type: 'object', properties: { old: { type: 'string' } } }
  const theirs = [
    defineTool({
      name: 'build',
      schema,
      background: true,
      execute: () => new Promise((done) => (end = done)),
    }),
    defineTool({
      name: 'patch',
      schema,
      early: { triggerFields: ['old'] },
      execute: (_, ctx) => ctx.reject('No match.'),
    }),
  ]
  const cutTurn = [
    { type: 'tool-call-start', callId: 'p', toolName: 'patch' },
    { type: 'tool-call-delta', callId: 'p', delta: '{"old":"x",' },
    { type: 'tool-call-delta', callId: 'p', delta: '"new":"a lo' },
    () => new Promise(() => {}),
  ]
  const hooks = { onToolStart: ({ tool }) => tool.name === 'wait' && end('Built') }
  const sides = await replay([calling('build', {}), cutTurn, calling('wait', {}), 'Done'], theirs, {
    hooks,
  })

  const results = [
    expect.stringContaining('Built'),
    'The call was rejected: No match.',
    'A call has ended.',
    'Done',
  ]
  expect(sides).toEqual([results, results])
}, 60_000)

test('a recorded answer that now comes before its background call ends is no failure', async () => {
  const script = [calling('run_tests', { platform: 'all' }), 'They pass.']

  expect(await replay(script, tools.map(inForeground))).toEqual([
    ['All 200 tests pass', 'They pass.'],
    ['All 200 tests pass', '(The recording ends here.)'],
  ])
}, 60_000)

test('a recording that stops beside a background call says once that it ends', async () => {
  const stop = new AbortController()
  const model = recordModel(scriptedModel([calling('run_tests', { platform: 'all' })]))
  const agent = defineAgent({ name: 'a', model, tools: tools.map(inForeground) })
  const options = { signal: stop.signal, hooks: { onToolProgress: () => stop.abort() } }
  await expect(run(agent, 'Go', options)).rejects.toMatchObject({ code: 'aborted' })

  const said = await play(model.cassette, ({ newMessages }) =>
    newMessages
      .filter(({ role, content }) => role === 'assistant' && content)
      .map((m) => m.content),
  )
  expect(said).toEqual([['(The recording ends here.)'], ['(The recording ends here.)']])
}, 60_000)

test('an edit finds what the conversation has written, and nothing else', async () => {
  const edit = (before) => calling('edit_file', { path: 'a.md', before, after: 'two' })
  const script = [
    calling('write_file', { path: 'a.md', content: 'one' }),
    edit('one'),
    edit('one'),
    edit('two'),
    'Done',
  ]
  const { calls } = await run(defineAgent({ name: 'a', model: scriptedModel(script), tools }), 'Go')

  expect(calls.map(({ status }) => status)).toEqual(['ok', 'ok', 'error', 'ok'])
})
