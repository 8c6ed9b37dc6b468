import {
  defineAgent,
  defineTool,
  resume,
  run,
  runStreamed,
  stateFromJournal,
} from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { describe, expect, test } from 'vitest'
import { onFakeClock, sleep } from './fake-clock.js'
import {
  agentOf,
  byTurn,
  calls,
  callWith,
  collect,
  finish,
  gate,
  resultsOf,
  store,
  throughJson,
  tool,
  whole,
} from './support.js'

const deferred = (name, description, options) =>
  tool(name, options?.execute, { description, defer: true, ...options })
const find = (query) => callWith('find_tools', { query })
const offered = ({ model }, at) => model.requests.at(at).tools.map(({ name }) => name)
const pay = (options) => deferred('pay', 'Pay an invoice.', options)
const other = deferred('weather', 'Get the forecast.')

test('a deferred tool is offered once the model has found it', async () => {
  const agent = agentOf([find('invoice'), calls('pay'), 'Done.'], [pay(), other, tool('plain')])
  expect(resultsOf(await run(agent, 'Go'))).toEqual(['{"found":["pay"]}', 'pay done'])
  expect(offered(agent, 0)).toEqual(['plain', 'find_tools'])
  expect(offered(agent, 1)).toEqual(['plain', 'find_tools', 'pay'])
})

test('an adapter is told at which result of its request a tool was first found', async () => {
  const turns = [find('pay'), find('pay, weather'), calls('pay'), 'Done.']
  const agent = agentOf(turns, [pay(), other])
  const prepareTurn = ({ turn, messages }) =>
    turn === 4 ? { messages: [messages[0], ...messages.slice(-2)] } : undefined
  await run(agent, 'Go', { prepareTurn })
  const marks = agent.model.requests.map(({ tools }) => tools.map((each) => each.deferred?.foundAt))
  const none = undefined
  expect(marks).toEqual([[none], [none, 2], [none, 2, 4], [none, none, none]])
})

test('without a deferred tool there is no find_tools, and an app may use the name', async () => {
  const agent = agentOf([calls('find_tools'), 'Done.'], [tool('find_tools')])
  expect(resultsOf(await run(agent, 'Go'))).toEqual(['find_tools done'])
  expect(() => agentOf([], [tool('find_tools'), other])).toThrow('Rename it')
})

test('a tool that has not been found does not run, however often it is called', async () => {
  const agent = agentOf([calls('pay'), calls('pay'), 'Done.'], [pay()])
  const refusal = 'There is no tool named "pay". The tools are: find_tools.'
  expect(resultsOf(await run(agent, 'Go'))).toEqual([refusal, refusal])
})

test('a found tool starts early and reports progress', async () => {
  const started = gate()
  const execute = (_, ctx) => (ctx.sendProgress('half'), started.open(), 'Paid.')
  const waitsForTool = [...whole('pay'), () => started.opened, finish()]
  const agent = agentOf([find('pay'), waitsForTool, 'Done.'], [pay({ early: true, execute })])
  const events = (await collect(runStreamed(agent, 'Go'))).filter((e) => e.tool?.name === 'pay')
  expect(events).toMatchObject([{ early: true }, { data: 'half' }, { result: 'Paid.' }])
})

describe('a tool stays found', () => {
  const script = byTurn(find('invoice'), calls('pay'), 'Done.')

  test('across a pause for its approval', async () => {
    const agent = () => agentOf(script, [pay({ needsApproval: true }), other])
    const { state, pending } = await run(agent(), 'Go')
    expect(pending).toMatchObject([{ toolName: 'pay' }])
    const result = await resume(agent(), throughJson(state), { approvals: { pay: true } })
    expect(resultsOf(result).at(-1)).toBe('pay done')
  })

  test('across a crash at any point', async () => {
    const agent = () => agentOf(script, [pay({ idempotent: true }), other])
    const { entries, journal } = store()
    const { messages } = await run(agent(), 'Go', { journal })
    for (let count = 1; count <= entries.length; count++) {
      const result = await resume(agent(), stateFromJournal(entries.slice(0, count)))
      expect(result.messages).toEqual(messages)
    }
  })

  test('in the next run on the same history, and in no other', async () => {
    const agent = agentOf([find('invoice'), 'Found.', 'Again.', 'New.'], [pay(), other])
    const { messages } = await run(agent, 'Go')
    await run(agent, [...throughJson(messages), { role: 'user', content: 'More' }])
    await run(agent, 'Go')
    expect([offered(agent, 2), offered(agent, 3)]).toEqual([['find_tools', 'pay'], ['find_tools']])
  })

  test('across summaries, which keep no search that found nothing new', async () => {
    const turns = [find('invoice'), find('pay'), ...Array(12).fill(calls('read')), 'Done.']
    const compact = { atTokens: 1000, model: scriptedModel(() => 'SUMMARY') }
    const agent = agentOf(turns, [pay(), other, tool('read', () => 'x'.repeat(1000))], { compact })
    const { messages } = await run(agent, 'Go')
    expect(compact.model.requests.length).toBeGreaterThan(1)
    expect(messages.filter(({ toolName }) => toolName === 'find_tools')).toHaveLength(1)
    expect(offered(agent, -1)).toEqual(['read', 'find_tools', 'pay'])
  })

  test('when prepareTurn sends a window, but not when it takes the tool away', async () => {
    const agent = agentOf(
      [find('invoice'), calls('plain'), calls('pay'), 'Done.'],
      [pay(), tool('plain')],
    )
    const prepareTurn = ({ turn, messages }) =>
      turn === 4 ? { tools: [other] } : { messages: messages.slice(0, 1) }
    expect(resultsOf(await run(agent, 'Go', { prepareTurn })).at(-1)).toBe('pay done')
    expect(offered(agent, -1)).toEqual(['find_tools'])
  })
})

test('a search beside a slow call costs no wrong guess, and later guesses still go out', async () => {
  const check = tool('check', () => sleep(2000).then(() => 'Passed.'), { expect: 'Passed.' })
  const both = { toolCalls: [...find('pay').toolCalls, ...calls('check').toolCalls] }
  const agent = agentOf(byTurn(both, calls('check'), 'Done.'), [check, pay()])
  // A fake clock does not wait for a module to load.
  await run(agentOf([find('pay'), 'Done.'], [pay()]), 'Go')
  const { turns } = await onFakeClock(() => run(agent, 'Go'))
  expect(turns.map((turn) => turn.wrongGuess ?? turn.headStartMs)).toEqual([
    undefined,
    undefined,
    1700,
  ])
})

describe('the search', () => {
  const tools = [
    deferred('createIssue'),
    deferred('close_issue'),
    deferred('list-pull-requests'),
    deferred('getHTTPStatus'),
    deferred('GitHub.star', 'Mark a repository as a favourite.'),
    deferred('a', '查询指定城市的天气预报'),
    deferred('b', 'ユーザーにメールを送信します'),
    deferred('c', 'Отправить сообщение в канал'),
    deferred('d', 'Créer une réservation'),
    deferred('e', '고객의 주문을 취소합니다'),
    deferred('f', 'ค้นหาร้านอาหารใกล้เคียง'),
    deferred('g', 'إرسال رسالة نصية'),
    defineTool({
      name: 'h',
      schema: { type: 'object', properties: { zipCode: {} } },
      defer: true,
      execute() {},
    }),
  ]
  const search = async (query, among = tools) =>
    JSON.parse(resultsOf(await run(agentOf([find(query), 'Done.'], among), 'Go'))[0])

  test.each([
    ['create issue', 'createIssue'],
    ['create_issue', 'createIssue'],
    ['closeIssue', 'close_issue'],
    ['CLOSE ISSUES', 'close_issue'],
    ['pull request', 'list-pull-requests'],
    ['http', 'getHTTPStatus'],
    ['github', 'GitHub.star'],
    ['favorite repositories', 'GitHub.star'],
    ['天气', 'a'],
    ['北京的天气怎么样', 'a'],
    ['メール送信', 'b'],
    ['сообщения', 'c'],
    ['reservation', 'd'],
    ['주문 취소', 'e'],
    ['ร้านอาหาร', 'f'],
    ['رسالة', 'g'],
    ['zip code', 'h'],
  ])('%s finds %s first', async (query, name) => {
    expect((await search(query)).found[0]).toBe(name)
  })

  test('exact names find those tools and no others', async () => {
    expect(await search('close_issue, getHTTPStatus')).toEqual({
      found: ['close_issue', 'getHTTPStatus'],
    })
  })

  test('an ordinary word in a sentence is not taken for a name', async () => {
    expect((await search('close a stale issue')).found[0]).toBe('close_issue')
  })

  test.each(['zebra', '', '(*'])(
    '%j finds nothing, and the model is told the names',
    async (query) => {
      expect(await search(query)).toEqual({
        found: [],
        hint: expect.stringContaining('createIssue'),
      })
    },
  )

  test('among 1,500 tools it gives five at most', async () => {
    const many = Array.from({ length: 1500 }, (_, n) => deferred(`get_item_${n}`, 'Get an item.'))
    const { found } = await search('get item 1234', many)
    expect([found[0], found.length <= 5]).toEqual(['get_item_1234', true])
  })
})

test('each agent of a handoff finds only its own tools', async () => {
  const next = defineAgent({
    name: 'next',
    model: scriptedModel([find('pay'), 'Done.']),
    tools: [other],
  })
  const agent = agentOf([find('pay'), calls('transfer_to_next')], [pay()], { handoffs: [next] })
  expect(resultsOf(await run(agent, 'Go')).at(-1)).toContain('"found":[]')
  expect(offered(next, -1)).toEqual(['find_tools'])
})

test.each(['the agent', 'prepareTurn'])(
  'a call written as text is no answer, though its tool from %s has not been found',
  async (giver) => {
    const tools = [pay()]
    const agent = agentOf(['pay(amount=5)', 'Done.'], giver === 'the agent' ? tools : [])
    const prepareTurn = () => (giver === 'the agent' ? undefined : { tools })
    expect((await run(agent, 'Go', { prepareTurn })).output).toBe('Done.')
  },
)
