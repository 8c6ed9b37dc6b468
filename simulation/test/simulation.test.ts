import { expect, test } from 'vitest'
import { simulation } from '../src/simulate.js'

const heard =
  (name, holds = () => true) =>
  (world) =>
    world.heard.run.some((each) => each.name === name && holds(each.event))
const endsWith = (code) => heard('onToolEnd', ({ error }) => error?.code === code)
const status = (wanted) => (world) => world.outcome?.status === wanted
const inner = (name) => heard(name, ({ parentCallId }) => parentCallId)
const pending = (pattern) => (world) =>
  world.pauses.some((pause) => pause.pending.some(({ callId }) => pattern.test(callId)))
const checked = (side, holds) => (world) => world.checks[side].some(holds)
const followedUp = (holds) => (world) => world.requests.slice(0, -1).some(holds)
const told = (text) => (world) => JSON.stringify(world.requests.at(-1)?.messages ?? []).match(text)

// A check holds for nothing if no seed gets as far as what it checks.
const ON_EVERY_HOST = {
  'an early start': heard('onToolStart', ({ early }) => early),
  'a rerun': heard('onToolStart', ({ attempt }) => attempt > 1),
  'a stale read': heard('onToolDiscard', ({ reason }) => reason.includes('has changed')),
  'a throw': endsWith('tool_failed'),
  'arguments that are not JSON': endsWith('invalid_json'),
  'arguments that break the schema': endsWith('invalid_arguments'),
  'a total above 100': ({ rulings }) => rulings.some(({ asks }) => asks),
  'a timeout': endsWith('tool_timeout'),
  'a rejection': endsWith('rejected'),
  'a denial': endsWith('denied'),
  'an approval': (world) => world.approvals.length > 0,
  'an abort': (world) => world.aborted,
}
const ON_THE_RUNNER = {
  ...ON_EVERY_HOST,
  'a cut': (world) => world.requests.some(({ end }) => end?.reason === 'cut'),
  'a background call': heard('onToolBackground'),
  'a steering message': heard('onSteer'),
  'a handoff': heard('onHandoff'),
  'a retry': heard('onModelError', ({ willRetry }) => willRetry),
  'a fallback': heard('onModelEnd', ({ model }) => model.modelId === 'backup'),
  'an inner pause': pending(/\//),
  'a pause in a second inner run': pending(/#2\//),
  'an inner pause in the background': (world) =>
    world.scenario.inner.background && pending(/\//)(world),
  'inner progress': inner('onToolProgress'),
  'an inner failure': inner('onAgentError'),
  'a handoff back': heard(
    'onHandoff',
    ({ from, to }) => from.name === 'second' && to.name === 'first',
  ),
  'an unknown tool': endsWith('unknown_tool'),
  'arguments that are cut off': endsWith('arguments_cut'),
  'a silent model': status('model_stream_idle'),
  'a fallback after silence': followedUp(({ end }) => end?.reason === 'silence'),
  'a retry after unread text': followedUp(
    ({ end, turn }) => end?.reason === 'overload' && turn.pieces[0]?.type === 'text',
  ),
  'no retry after text that was read': status('model_stream_failed'),
  'a request that is turned away': followedUp(({ end }) => end?.reason === 'turned-away'),
  'refused input': checked('input', ({ verdict }) => verdict === 'refuse'),
  'refused input beside the model': (world) =>
    world.scenario.guards?.inputBesideModel && status('refused')(world),
  'a refused answer': ({ outcome }) => outcome.result?.refusal?.reason === 'bad output',
  'refused prose': checked('output', ({ verdict, isProse }) => verdict === 'refuse' && isProse),
  'unchecked streaming': (world) =>
    world.scenario.guards?.streamUnchecked &&
    world.heard.stream.some(({ name }) => name === 'text'),
  'an empty answer': told('Your last reply was empty'),
  'a call written as text': told('You wrote a tool call as text'),
  'no answer': status('no_answer'),
  'a question that is asked again': ({ approvals }) =>
    approvals.some((one) =>
      approvals.some(({ call, shown }) => call === one.call && shown !== one.shown),
    ),
  'a second click': ({ secondClicks }) => secondClicks.includes('invalid_state'),
  'an idle run': ({ idle }) => idle.length > 0,
  "an error's state that goes on": ({ after }) => after?.from.state,
  'an edit': told('with these arguments instead'),
  'a summary': told('Summary: '),
  'a summary past atTokens': heard('onCompactStart', ({ reason }) => reason === 'atTokens'),
  'a summary after an overflow': heard('onCompactStart', ({ reason }) => reason === 'overflow'),
  'a summary that fails': heard('onCompactEnd', ({ error }) => error),
  'a running call behind a summary': told(/Gist of.*"running":true/),
  'a search behind a summary': told(/Gist of.*find_tools/),
  'a partial answer': (world) => world.partials.length > 1,
  'a right guess': ({ requests }) => requests.some(({ guessedAt }) => guessedAt),
  'a wrong guess': ({ guesses }) => guesses.length > 0,
  'a refusal': status('refused'),
  'a limit': status('limit_exceeded'),
}
const AFTER_A_CRASH = {
  'a call that may have had an effect': told('its process was lost'),
  'a call that runs again': ({ lost, attempts }) =>
    lost?.world.attempts.some(
      ({ call, committed }) => committed < lost.at && attempts.some((again) => again.call === call),
    ),
}
const ON_A_JOURNAL = {
  ...AFTER_A_CRASH,
  'a recovery from a summary': (world) =>
    world.lost && !world.summaries.length && told('Gist of')(world),
  'a recovery after a search': ({ lost, requests }) =>
    lost && requests[0]?.tools.some(({ deferred }) => deferred),
}
const watched = (type) => (world) => world.thread.watchers.flat().some((e) => e.type === type)
const ON_A_THREAD = {
  ...AFTER_A_CRASH,
  'a machine that comes back': ({ successor, heard }) =>
    successor && heard.run.some(({ event }) => /another process/.test(event.error?.message)),
  'a decision that counts once': ({ thread }) => thread.counted.includes(1),
  'a steering message': heard('onSteer'),
  'a stop': status('aborted'),
  'progress on a page': watched('tool-progress'),
  'a reply that is taken back': watched('reply-discard'),
}

test.each([
  ['runner', 500, ON_THE_RUNNER],
  ['journal', 50, ON_A_JOURNAL],
  ['threads', 150, ON_A_THREAD],
  ['engine', 300, ON_EVERY_HOST],
  ['ai-sdk', 120, ON_EVERY_HOST],
  ['openai-agents', 120, ON_EVERY_HOST],
])('%s keeps its promises on %i seeds', { timeout: 180_000 }, async (host, seeds, cases) => {
  const play = await simulation(host)
  const unreached = new Set(Object.keys(cases))
  for (let seed = 0; seed < seeds; seed++) {
    const { worlds, broken } = await play(seed)
    expect(broken, `npm run simulate -- ${host} --from ${seed} --trace`).toEqual([])
    for (const name of unreached) if (worlds.some(cases[name])) unreached.delete(name)
  }
  expect([...unreached]).toEqual([])
})
