import { deepEqual, ok } from 'node:assert/strict'
import type { Message } from '@forerun/runner'
import { ANSWER } from '../scenario/types.js'
import { isGist } from '../world/gist.js'
import { unfold } from '../world/summary.js'
import type { World } from '../world/world.js'
import { attemptsOf, checksOf, effectAt, heard, nameOf, outerRequests } from './facts.js'
import { checkPairs } from './history.js'

/** `completed` has an answer. A model that gives none is told so, and asked again once. */
export function completedHasAnAnswer(world: World): void {
  const { scenario, outcome, lost, after } = world
  if (outcome?.status === 'completed') {
    deepEqual(outcome.output, scenario.features.has('structured') ? ANSWER : 'Done.')
  }
  if (lost ?? after) return
  const reminded = outerRequests(world).at(-1)?.messages.filter(isReminder).length ?? 0
  ok(reminded <= Math.min(1, scenario.nonAnswers.length), 'the model was asked again too often')
  if (outcome?.status !== 'no_answer') return
  const turns = heard(world, 'onModelEnd').filter(({ event }) => !event.parentCallId).length
  ok(reminded === 1 || turns === scenario.maxTurns, 'the model was not asked again')
}

function isReminder(message: Message, at: number, all: readonly Message[]): boolean {
  if (message.role !== 'user' || !message.fromRunner || isGist(message)) return false
  // A summary may have replaced the reply.
  return all[at - 1]?.role === 'assistant' || unfold(all).some(isGist)
}

/** A result's `messages` and an error's `state` lead to an answer, and nothing takes effect twice. */
export function everyEndingCanGoOn(world: World): void {
  const { after, outcome, requests } = world
  if (!after) return
  ok(outcome, 'the run never ended')
  deepEqual(world.unhandled, [])
  const about = `the run ended as ${outcome.status}: ${String(outcome.error)}`
  ok(fittingEnds(world, after).includes(outcome.status), about)
  for (const { messages = [] } of [...requests, outcome]) checkPairs(messages, true)
  ok(
    !outerRequests(world).some(({ messages }) => messages.at(-1)?.role === 'assistant'),
    'a request had nothing new',
  )
  for (const { call, tool } of world.attempts) {
    const hadEffect = attemptsOf(after.world, call).some((attempt) => effectAt(attempt) < Infinity)
    ok(!hadEffect || tool.idempotent, `${nameOf(call)} took effect, and ran again`)
  }
}

/** A state also holds a reply or a verdict that its run had yet to act on. */
function fittingEnds(world: World, { world: before, from }: NonNullable<World['after']>): string[] {
  const last = 'state' in from ? outerRequests(before).at(-1)?.turn : undefined
  const since = 'state' in from ? 0 : (before.settled ?? 0)
  const isRefused = [...checksOf(world, 'input'), ...checksOf(world, 'output')].some(
    ({ verdict, isProse, started }) => verdict === 'refuse' && !isProse && started > since,
  )
  const ends = ['completed']
  if (isRefused || last?.ending === 'refusal' || last?.ending === 'filtered') ends.push('refused')
  const isUnread = last && before.outcome?.status !== 'no_answer'
  if (isUnread && before.scenario.nonAnswers.includes(last)) ends.push('no_answer')
  return ends
}
