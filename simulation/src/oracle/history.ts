import { deepEqual, equal, ok } from 'node:assert/strict'
import type { Message } from '@forerun/runner'
import { isGist } from '../world/gist.js'
import { isFolded, unfold } from '../world/summary.js'
import type { World } from '../world/world.js'
import { heard, historyOf, nameOf, outerRequests, resultsIn, textOf, wasRefused } from './facts.js'

/** Promise 4. */
export function historyIsAlwaysValid(world: World): void {
  const { host, outcome, requests, pauses } = world
  if (!outcome) return
  if (host.loop === 'runner') ok(outcome.messages, `no history on: ${String(outcome.error)}`)
  for (const { messages = [] } of [...requests, ...pauses, outcome]) {
    checkPairs(messages, host.loop !== 'sdk')
  }
  if (host.loop === 'sdk') return
  const history = historyOf(world)
  deepEqual(JSON.parse(JSON.stringify(history)), history)
  const results = resultsIn(world, history)
  equal(new Set(results.map(({ call }) => call)).size, results.length, 'a call has two results')
  const running = history.flatMap((m) => (m.role === 'tool' && m.running ? m.callId : []))
  const late = results.flatMap(({ message }) => message.resultOf ?? [])
  deepEqual(late.sort(), running.sort(), 'each background call needs one final result')
  for (const { call, event } of heard(world, 'onToolEnd')) {
    if (!call || call.turn.outer || event.status !== 'ok') continue
    const isKept = results.some((shown) => shown.call === call && !shown.message.isError)
    ok(isKept, `the result of ${nameOf(call)} was lost`)
  }
}

/** Each request extends the last, and only a summary replaces anything for good. */
export function historyIsOnlyAppendedTo(world: World): void {
  const { outcome, scenario } = world
  if (!outcome?.messages) return
  const sent = outerRequests(world).map(({ messages }) => messages)
  ok(!sent.some((messages) => messages.at(-1)?.role === 'assistant'), 'a request had nothing new')
  // With `inputBesideModel`, a request has gone out with a message that is then taken out, or replaced by a note.
  const isKept = (message: Message) =>
    message.role !== 'user' ||
    !(wasRefused(world, textOf(message)) || textOf(message).includes('was refused here'))
  let before = ''
  let gist: string | undefined
  for (const messages of [...sent, outcome.messages]) {
    const text = JSON.stringify(unfold(messages).filter(isKept)).slice(0, -1)
    const own = unfold(messages).filter(isGist).map(textOf)[0]
    if (own && own !== gist) [before, gist] = ['', own]
    ok(text.startsWith(before), `the history was rewritten:\n${before}\n${text}`)
    before = text
  }
  if (scenario.prepare !== 'history')
    ok(!isFolded(outcome.messages), 'a window replaced the history')
  else if (sent.some(isFolded)) ok(isFolded(outcome.messages), 'the replaced history came back')
}

/** An SDK may give the results of a turn in any order. */
export function checkPairs(messages: readonly Message[], ordered: boolean): void {
  let open: string[] = []
  for (const message of messages) {
    if (message.role === 'tool') {
      const at = open.indexOf(message.callId)
      ok(ordered ? at === 0 : at >= 0, `the result of ${message.callId} is out of place`)
      open.splice(at, 1)
    } else {
      equal(open[0], undefined, 'a call has no result')
      open = message.role === 'assistant' ? (message.toolCalls ?? []).map((c) => c.callId) : []
    }
  }
  equal(open[0], undefined, 'a call has no result')
}
