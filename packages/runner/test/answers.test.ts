import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { agentAsTool, resume, run, stateFromJournal } from '@forerun/runner'
import { onFakeClock, sleep } from './fake-clock.js'
import { agentOf, byTurn, calls, callWith, failure, resultsOf, store, tool } from './support.js'

const search = tool('search')
const CALL = '{"name": "search", "arguments": {"q": "tides"}}'
const outputAfter = async (reply, tools = [search]) =>
  (await run(agentOf([reply, 'Asked again.'], tools), 'go')).output

describe('a missing answer', () => {
  test.each(['', ' \r\n', { reasoning: 'Hm.' }, CALL])(
    '%j gets one reminder, and then fails by name',
    async (reply) => {
      const agent = agentOf([reply, reply, 'ok'], [search])
      const error = await failure(run(agent, 'go'))
      expect([error.code, agent.model.requests.length]).toEqual(['no_answer', 2])
      expect(error.messages[2]).toMatchObject({ role: 'user', fromRunner: true })
      expect((await resume(agent, error.state)).output).toBe('ok')
      expect(agent.model.requests[2].messages.at(-1)).toEqual(error.messages[2])
    },
  )

  test('gets a new reminder once the model has done something else', async () => {
    expect((await run(agentOf(['', calls('search'), '', 'ok'], [search]), 'go')).output).toBe('ok')
  })

  test('gets none without a turn left', async () => {
    expect((await failure(run(agentOf(['']), 'go', { maxTurns: 1 }))).code).toBe('no_answer')
  })

  test('does not use up the repair of a structured one', async () => {
    const options = { output: z.object({ n: z.number() }), repairOutput: true }
    const agent = agentOf([CALL, '{"n":"x"}', '{"n":1}'], [search], options)
    expect((await run(agent, 'go')).output).toEqual({ n: 1 })
  })

  test('is no fault while the model waits for a background call', async () => {
    const slow = tool('slow', () => sleep(100), { background: true })
    const result = await onFakeClock(() => run(agentOf([calls('slow'), '', 'ok'], [slow]), 'go'))
    expect([result.output, result.messages.some(({ fromRunner }) => fromRunner)]).toEqual([
      'ok',
      false,
    ])
  })

  test('of an inner agent fails its call', async () => {
    const tools = [
      agentAsTool(
        agentOf(() => '', [], { name: 'mute' }),
        { name: 'ask' },
      ),
    ]
    const result = await run(agentOf([callWith('ask', { input: 'x' }), 'ok'], tools), 'go')
    expect(resultsOf(result)).toEqual([expect.stringContaining('"mute" gave no answer')])
  })

  test('gets one reminder in all, after a crash at any entry', async () => {
    const agent = agentOf(byTurn('', 'ok'))
    const { entries, journal } = store()
    const { messages } = await run(agent, 'go', { journal })
    for (let kept = 1; kept <= entries.length; kept++) {
      const result = await resume(agent, stateFromJournal(entries.slice(0, kept)))
      expect(result.messages).toEqual(messages)
    }
  })
})

test.each([
  `<tool_call>\n${CALL}\n</tool_call>`,
  `<tool_call>\r\n${CALL}\r\n</tool_call>\r\n<tool_call>${CALL}</tool_call>`,
  `<tool_call>${CALL}`,
  `<think>I should look.</think>\n\n<tool_call>${CALL}</tool_call>`,
  '<tool_call>search\n<arg_key>q</arg_key><arg_value>tides</arg_value></tool_call>',
  '<function=search>\n<parameter=q>tides</parameter>\n</function>',
  '<function_calls><invoke name="search"><parameter name="q">x</parameter></invoke></function_calls>',
  '<minimax:tool_call><invoke name="search"></invoke></minimax:tool_call>',
  `<TOOLCALL>[${CALL}]</TOOLCALL>`,
  '<start_function_call>call:search{q:<escape>tides<escape>}<end_function_call>',
  `<|python_tag|>${CALL}<|eom_id|>`,
  '<|python_start|>[search(q="tides")]<|python_end|>',
  '<|START_ACTION|>[{"tool_name": "search", "parameters": {}}]<|END_ACTION|>',
  '<|tool_calls_section_begin|><|tool_call_begin|>functions.search:0<|tool_call_argument_begin|>{}<|tool_call_end|>',
  '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>search<｜tool▁sep｜>{}<｜tool▁call▁end｜>',
  '<｜DSML｜function_calls><｜DSML｜invoke name="search"></｜DSML｜invoke></｜DSML｜function_calls>',
  '<|channel|>commentary to=functions.search <|constrain|>json<|message|>{"q":"tides"}',
  'to=functions.search json{"q":"tides"}',
  `[TOOL_CALLS][${CALL}]`,
  '[TOOL_CALLS]search[ARGS]{"q":"tides"}',
  'search{"q":"tides"}',
  `functools[${CALL}]`,
  '[search(q="tides"), search(q="the moon (full) tonight")]',
  '```tool_code\nprint(default_api.search(q="tides"))\n```',
  `\`\`\`json\r\n${CALL}\r\n\`\`\``,
  '{"tool_calls": [{"type": "function", "function": {"name": "search", "arguments": "{}"}}]}',
  '<search><q>tides</q></search>',
])('a call written as text is no answer: %j', async (reply) => {
  expect(await outputAfter(reply)).toBe('Asked again.')
})

test.each([
  `A model writes <tool_call>${CALL}</tool_call>`,
  `<tool_call>${CALL}</tool_call> is how Qwen writes a call.`,
  '[Tools](https://example.com/tools) says how to search (see its last part)',
  '[Start here](https://example.com/search)',
  '[functions, search, loops]',
  '<toolbar><button>search</button></toolbar>',
  '<functions><item>search</item></functions>',
  'search(q="tides") finds them all (in a second or so)',
  'search(es) found nothing (I tried twice)',
  'search',
  'lookup(q="tides")',
  '{"name": "search", "hits": 3}',
  '{"name": "Ada", "arguments": ["search"]}',
  '```js\nfunction search(q) { return q }\n```',
  '```js\nsearch({ q })\n```\nOr:\n```js\nsearch()\n```',
  '<think>No need to search.</think>At noon (roughly)',
])('an answer that only looks like a call is an answer: %j', async (reply) => {
  expect(await outputAfter(reply)).toBe(reply)
})

test('so is a call of a tool that the agent lacks, and an object that fits the output', async () => {
  expect(await outputAfter(CALL, [])).toBe(CALL)
  const output = z.object({ name: z.string(), arguments: z.object({ q: z.string() }) })
  expect((await run(agentOf([CALL], [search], { output }), 'go')).output).toEqual(JSON.parse(CALL))
})

test('a reply of 200,000 blank lines in a fence is read as an answer', async () => {
  const reply = `\`\`\`${'\n'.repeat(200_000)}x`
  const turn = [
    { type: 'text-delta', delta: reply },
    { type: 'finish', reason: 'stop' },
  ]
  expect(await outputAfter(turn)).toBe(reply)
})

describe('a call that keeps failing', () => {
  const notesAfter = async (turns, execute = () => Promise.reject(new Error('down'))) => {
    const result = await run(agentOf([...turns, 'ok'], [tool('a', execute)]), 'go')
    return resultsOf(result).map((content) => content.includes('3 times in a row'))
  }
  const same = callWith('a', { q: 'x' })

  test.each([
    ['a throw', same],
    ['bad arguments', callWith('a', { q: 5 })],
    ['an unknown tool', calls('b')],
  ])('is told so from its third time: %s', async (_, turn) => {
    expect(await notesAfter([turn, turn, turn, turn])).toEqual([false, false, true, true])
  })

  test('is not, if its arguments or its error differ', async () => {
    let count = 0
    const differently = () => Promise.reject(new Error(`${++count} tests fail`))
    expect(await notesAfter([same, callWith('a', { q: 'y' }), same])).not.toContain(true)
    expect(await notesAfter([same, same, same], differently)).not.toContain(true)
  })
})
