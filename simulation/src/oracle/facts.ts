// What the checks ask of a world that has been played.

import type { Message, ToolMessage } from '@forerun/runner'
import { MEMO, RISKY, type Call, type Turn } from '../scenario/types.js'
import { isGist } from '../world/gist.js'
import type { Approval, Attempt, Check, Heard, Moment, Request } from '../world/records.js'
import { unfold } from '../world/summary.js'
import type { World } from '../world/world.js'
import { expectationOf } from './expectation.js'

/** The final result of a call, as the model is shown it. */
export interface Shown {
  call: Call
  text: string
  message: ToolMessage
}

/** Other runs of the same scenario, to compare a world with. */
export interface Twins {
  /** With early start off. */
  waiting?: World
  /** With no tool's `expect`. */
  unguessed?: World | undefined
}

export const ms = Math.floor

export function nameOf({ id, toolName }: Call): string {
  return `${id} (${toolName})`
}

/** Says which of a seed's runs this is. */
export function titleOf({ early, lost, after, scenario, thread }: World): string {
  if (thread && !after) return lost ? 'the machine that took over' : 'the first machine'
  if (lost) return `recovered from ${lost.entries.length} entries`
  if (after) return `going on from ${'state' in after.from ? "the error's state" : 'a history'}`
  if (scenario.tools.some(({ expects }) => expects) && !scenario.features.has('expect'))
    return 'without guesses'
  return `early: ${String(early)}`
}

/** When an attempt stopped being able to do harm. */
export function overAt({ ended = Infinity, aborted = Infinity }: Attempt): Moment {
  return Math.min(ended, aborted)
}

/** When an attempt may have begun to take effect: at its start, or if it is early at `confirmed()`. */
export function effectAt({ ranOn }: Attempt): Moment {
  return ranOn?.at ?? Infinity
}

/** The yeses to a call, in this world and the one before. */
export function approvalsOf(world: World, call: Call): Approval[] {
  return world
    .lives()
    .flatMap(([{ approvals }, until]) =>
      approvals.filter((yes) => yes.call === call && yes.at < until),
    )
}

export function attemptsOf(world: World, call: Call): Attempt[] {
  return world.attempts.filter((attempt) => attempt.call === call)
}

export function heard(world: World, ...names: Heard['name'][]): Heard[] {
  return world.heard.run.filter(({ name }) => names.includes(name))
}

/** Whether a thread was sent a message that no run took as steering. */
export function mayHaveRunAgain(world: World): boolean {
  const lives = world.lives()
  const said = lives.flatMap(([each]) => each.said)
  const taken = lives.flatMap(([each, until]) =>
    heard(each, 'onSteer').filter(({ entered }) => entered < until),
  )
  return said.length > taken.length
}

/** The run's last history, or that of a request, with any summary undone. */
export function historyOf(world: World, request?: Request): readonly Message[] {
  const histories = historiesOf(world, request)
  const last = histories.at(-1) ?? []
  if (!last.some(isGist)) return last
  // A gist holds no messages, so they are gathered from the requests that had them.
  const seen = new Set<string>()
  return histories.flat().filter((message) => {
    if (message.role === 'user' && wasRefused(world, textOf(message))) return false
    // A call that a summary keeps stands without the rest of its turn.
    const parts = (message.role === 'assistant' && message.toolCalls) || [message]
    const before = seen.size
    for (const part of parts) seen.add(JSON.stringify(part))
    return seen.size > before
  })
}

/** The history of each request, also before a crash, and then the last one. It stops at `request`. */
export function historiesOf(world: World, request?: Request): (readonly Message[])[] {
  const { lost, outcome } = world
  const before = lost ? outerRequests(lost.world).filter(({ at }) => at < lost.at) : []
  const sent = [...before, ...outerRequests(world)]
  const all = request ? sent.slice(0, sent.indexOf(request) + 1) : [...sent, outcome]
  return all.flatMap((each) => (each?.messages ? [unfold(each.messages)] : []))
}

/** What the summary's model was given to read. */
export function transcriptOf({ messages }: Request): { from: string; text: string }[] {
  const lines = messages.flatMap((message) => textOf(message).split('\n'))
  return lines.map((line) => JSON.parse(line) as { from: string; text: string })
}

export function outerRequests(world: World): Request[] {
  return world.requests.filter(({ turn }) => !turn.outer)
}

/** The guardrail checks that gave their verdict in time, in this world and the one before. */
export function checksOf(world: World, side: 'input' | 'output'): (Check & { ended: Moment })[] {
  return world
    .lives()
    .flatMap(([{ checks, thread, aborted = Infinity, settled = Infinity }, until]) =>
      checks[side].filter((check): check is Check & { ended: Moment } => {
        // A thread's run goes on until it has read the stop from the store.
        const stopped = thread ? Infinity : aborted
        return (check.ended ?? Infinity) < Math.min(until, stopped, settled)
      }),
    )
}

/** Whether an input check has refused this message of the user. */
export function wasRefused(world: World, said: string): boolean {
  return checksOf(world, 'input').some(
    ({ text, verdict }) => verdict === 'refuse' && text.includes(said),
  )
}

/** What the user has said in a history, with the text of an attached text file. */
export function inputsIn(messages: readonly Message[]): string[] {
  return unfold(messages).flatMap((message) => {
    if (message.role !== 'user' || message.fromRunner) return []
    return typeof message.content === 'string' ? message.content : [textOf(message), MEMO]
  })
}

/** When the input checks had passed all that a request holds, or Infinity. */
export function inputPassedAt(world: World, { turn, messages }: Request): Moment {
  if (!world.scenario.guards || turn.outer) return 0
  const passed = checksOf(world, 'input').filter(({ verdict }) => verdict === 'pass')
  const passedAt = (said: string) => passed.find(({ text }) => text.includes(said))?.ended
  return Math.max(0, ...inputsIn(messages).map((said) => passedAt(said) ?? Infinity))
}

/** When a reply was let through to its tools, if input checks ran beside its request. */
export function releasedAt({ checks }: World, { turn, at }: Request): Moment {
  const check = turn.outer ? undefined : checks.input.findLast(({ started }) => started < at)
  if (!check) return 0
  return check.verdict === 'pass' ? (check.ended ?? Infinity) : Infinity
}

/** The last request that got this turn, in this process or in the one that was lost. */
export function requestOf({ requests, lost }: World, turn: Turn): Request | undefined {
  return (
    requests.findLast((request) => request.turn === turn) ??
    lost?.world.requests.findLast((request) => request.turn === turn && request.at < lost.at)
  )
}

/** Whether the turn has ended in a way that lets its whole calls run. */
export function confirms(world: World, turn: Turn): boolean {
  return world.host.confirming.includes(requestOf(world, turn)?.end?.reason ?? '')
}

/** Whether the runner cut the stream where it may have changed what the call's text says. */
export function isCutShort(world: World, call: Call): boolean {
  const request = requestOf(world, call.turn)
  if (request?.end?.reason !== 'cut') return false
  const last = call.turn.pieces.findLastIndex((piece) => 'call' in piece && piece.call === call)
  // The last piece that was sent may have crossed the cut, and after a guess any piece may.
  if (request.guessedAt !== undefined) return true
  return !call.plain || last >= request.sent.length - 1 || call.turn.ending !== 'tool-calls'
}

/** The moment from which a call may take effect, or Infinity. */
export function allowedFrom(world: World, call: Call): Moment {
  const { turn } = call
  const { fate, needsApproval } = expectationOf(world, call)
  // A cut can take away the text that would have spoilt a whole object.
  const isSaved = fate === 'invalid' && isCutShort(world, call)
  if (!confirms(world, turn) || (fate !== 'runs' && !isSaved)) return Infinity
  const { outer } = turn
  return Math.max(
    requestOf(world, turn)?.end?.at ?? Infinity,
    outer ? (outer.counts ? allowedFrom(world, outer.call) : Infinity) : 0,
    needsApproval ? (approvalsOf(world, call)[0]?.at ?? Infinity) : 0,
  )
}

/** The trigger fields of a call that may start early, `true` for all of them, or else `false`. */
export function earlyRuleOf(
  world: World,
  { kind, tool, fields }: Call,
): boolean | readonly string[] {
  if (!world.early) return false
  const { inner } = world.scenario
  if (kind === 'inner') return inner.schema ? Boolean(inner.early) : inner.early
  if (!tool?.when) return tool && !tool.needsApproval ? tool.early : false
  return fields.some(({ name, value }) => name === 'q' && value !== RISKY) && tool.early
}

export function callsBefore(call: Call): Call[] {
  return call.turn.calls.slice(0, call.turn.calls.indexOf(call))
}

export function textOf({ content }: Message): string {
  if (typeof content === 'string') return content
  return content.flatMap((part) => ('text' in part ? part.text : [])).join('\n')
}

/** The final results in a history. A late one counts for the call that it belongs to. */
export function resultsIn(world: World, messages: readonly Message[]): Shown[] {
  const results = []
  for (const message of messages) {
    if (message.role !== 'tool' || message.running) continue
    const whole = textOf(message)
    const late = message.resultOf ? /^Background call \S+ \((\w+)\) has \w+:\n/.exec(whole) : null
    const call = world.callOf(message.resultOf ?? message.callId, late?.[1] ?? message.toolName)
    if (!call) throw new Error(`${message.callId} has a result, and the model never made that call`)
    results.push({ call, message, text: whole.slice(late?.[0].length) })
  }
  return results
}

/** Every result that a model was shown, or that is in the last history. */
export function shownResults(world: World): Shown[] {
  const inner = world.requests.flatMap(({ turn, messages }) => (turn.outer ? messages : []))
  return resultsIn(world, [...historyOf(world), ...inner])
}
