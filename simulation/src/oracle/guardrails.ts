import { equal, ok } from 'node:assert/strict'
import type { Message } from '@forerun/runner'
import { ANSWER } from '../scenario/types.js'
import type { Heard, Moment, Request } from '../world/records.js'
import { unfold } from '../world/summary.js'
import type { World } from '../world/world.js'
import {
  checksOf,
  heard,
  inputPassedAt,
  inputsIn,
  ms,
  nameOf,
  outerRequests,
  transcriptOf,
  wasRefused,
} from './facts.js'

/** No model gets a message before it has passed, and what was refused is gone. */
export function inputIsCheckedFirst(world: World): void {
  const { after } = world
  const { guards } = world.scenario
  if (!guards) return
  if (guards.inputBesideModel) checkBesideModel(world)
  else {
    for (const request of outerRequests(world)) {
      ok(request.at > inputPassedAt(world, request), 'a model was sent input that had not passed')
    }
  }
  for (const request of world.summaries) {
    const passedAt = inputPassedAt(world, { ...request, messages: spokenIn(request) })
    ok(request.at > passedAt, "the summary's model was sent input that had not passed")
  }
  // The history of a pause is from before any refusal.
  const isFromPause =
    after && 'messages' in after.from && after.from.messages !== after.world.outcome?.messages
  if (isFromPause || world.aborted !== undefined) return
  for (const said of inputsIn(world.outcome?.messages ?? [])) {
    ok(!wasRefused(world, said), `"${said}" was refused, and is in the history`)
  }
}

/** The request goes out at once, but no tool starts and no text goes out until the checks pass. */
function checkBesideModel(world: World): void {
  const requests = outerRequests(world)
  for (const [index, request] of requests.entries()) {
    const passedAt = inputPassedAt(world, request)
    for (const { call, started } of world.attempts) {
      const own = requests.findLast(({ turn, at }) => turn === call.turn && at < started)
      ok(
        own !== request || started > passedAt,
        `${nameOf(call)} started before the input had passed`,
      )
    }
    const until = ms(requests[index + 1]?.at ?? Infinity)
    // A page that watches a thread may get the text of the turn before only now.
    for (const { event } of world.thread ? [] : world.heard.stream) {
      const isOwn =
        event.delta && !event.parentCallId && event.time > request.at && event.time < until
      ok(!isOwn || event.time >= ms(passedAt), 'text went out before the input had passed')
    }
  }
  // They do not run beside the summary's model.
  if (world.aborted !== undefined || world.scenario.compact) return
  const starts = heard(world, 'onModelStart').map(({ event }) => event.time)
  for (const { started } of world.checks.input) {
    ok(starts.includes(ms(started)), 'a request waited for the checks that run beside it')
  }
}

/** No history, reader or hook has any text of the model before that text has passed. */
export function textIsCheckedFirst(world: World): void {
  const { scenario, outcome, pauses, partials } = world
  if (!scenario.guards) return
  for (const { messages, at } of outerRequests(world)) checkHistory(world, messages, at)
  for (const request of world.summaries) checkHistory(world, spokenIn(request), request.at)
  for (const { messages = [], output } of [...pauses, ...(outcome ? [outcome] : [])]) {
    checkHistory(world, messages, Infinity)
    if (output) checkText(world, asText(output), 0, Infinity)
  }
  if (outcome?.result?.refusal?.reason === 'bad output')
    equal(outcome.output ?? '', '', 'a refused answer was given out')
  if (scenario.guards.streamUnchecked) return
  for (const events of Object.values(world.heard)) checkEvents(world, events)
  for (const { at } of partials) checkText(world, JSON.stringify(ANSWER), 0, at)
}

/** What the user and the model have said in the transcript for a summary. Files follow a first line. */
function spokenIn(summary: Request): Message[] {
  const entries = transcriptOf(summary)
  // An inner agent's task and answer are a call's arguments and result, which are not checked.
  if (entries.some(({ from, text }) => from === 'latest request' && text.includes('task')))
    return []
  return entries.flatMap(({ from, text }): Message[] => {
    if (from === 'assistant') return [{ role: 'assistant', content: text }]
    const isUsers = from === 'user' || from === 'latest request'
    return isUsers ? [{ role: 'user', content: text.replace(/\n.*/s, '') }] : []
  })
}

function checkEvents(world: World, events: Heard[]): void {
  const requestedAt = new Map<string, number>()
  for (const { name, event, entered } of events) {
    if (name === 'onModelStart') requestedAt.set(event.runId, event.time)
    // An inner agent's answer is its tool's result, and results are not checked.
    const history = event.parentCallId
      ? event.messages?.filter((m) => 'toolCalls' in m)
      : event.messages
    if (history) checkHistory(world, history, entered)
    const texts = [event.delta ?? '', ...(event.message ? textsOf(event.message) : [])]
    if (name === 'output-field') texts.push(JSON.stringify(ANSWER))
    for (const text of texts) checkText(world, text, requestedAt.get(event.runId) ?? 0, entered)
  }
}

/** The model may write the same words twice, so only a check that began after `since` counts. */
function checkText(world: World, text: string, since: Moment, at: Moment): void {
  const hasPassed = passedBy(world, at).some(
    (check) => check.started >= since && check.text.includes(text),
  )
  ok(hasPassed || text.trim() === '', `${JSON.stringify(text)} was given out before it had passed`)
}

/** Each text in a history needs a pass of its own. */
function checkHistory(world: World, messages: readonly Message[], at: Moment): void {
  const passes = passedBy(world, at).map(({ text }) => text)
  // A check that is written for an object cannot judge reasoning, which the model must get back.
  const keepsReasoning = world.scenario.features.has('structured')
  const judged = unfold(messages).map((each) =>
    keepsReasoning ? { ...each, reasoning: '' } : each,
  )
  for (const text of judged.flatMap(textsOf)) {
    ok(passes.includes(text), `${JSON.stringify(text)} is in a history, and had not passed`)
    passes.splice(passes.indexOf(text), 1)
  }
}

function passedBy(world: World, at: Moment) {
  return checksOf(world, 'output').filter(({ verdict, ended }) => verdict === 'pass' && ended < at)
}

function textsOf(message: Message): string[] {
  if (message.role !== 'assistant') return []
  return [message.content, message.reasoning ?? ''].filter((text) => text.trim() !== '')
}

function asText(output: unknown): string {
  return typeof output === 'string' ? output : JSON.stringify(output)
}
