import { ModelError, type Message, type ModelRequest } from '@forerun/runner'
import { onAbort } from '@forerun/tool-context'
import {
  RETRY_AFTER_MS,
  type CompactPlan,
  type Finish,
  type HttpError,
  type Piece,
  type Turn,
} from '../scenario/types.js'
import { gistOf, turnsInGist } from './gist.js'
import type { Request } from './records.js'
import { unfold } from './summary.js'
import type { World } from './world.js'

export const USAGE = { inputTokens: 1, outputTokens: 2 }

/** The id of the model that writes the summaries of `compact`. */
export const SUMMARISER = 'summariser'

export type Said = Piece | { type: 'finish'; reason: Finish }

type Asked = Pick<
  Request,
  'turn' | 'agent' | 'modelId' | 'instructions' | 'messages' | 'tools' | 'signal'
> &
  Pick<ModelRequest, 'replySoFar' | 'guess'>

/** Streams one turn of the script, for a host to translate. A `deaf` model ignores its signal. */
export async function* speak(world: World, asked: Asked, deaf = false): AsyncGenerator<Said> {
  const { turn, signal, guess } = asked
  const request: Request = { ...asked, at: world.moment(), sent: [] }
  if (guess) noteGuess(world, request, guess)
  else if (asked.modelId === SUMMARISER) world.summaries.push(request)
  else world.requests.push(request)
  world.unchanged.add(turn)
  const unwatch = onAbort(signal, () => world.unchanged.delete(turn))
  asked.replySoFar?.((why) => {
    request.stoppedBy = why === 'cut' ? why : why.code
    if (why === 'cut') request.end = { reason: 'cut', at: world.moment() }
    // The whole reply to a guess may have come, and the runner still stop part of the way through.
    else if (guess && request.isReported && request.end) request.end.reason = 'error'
    return {}
  })
  for (let index = 0; index <= turn.pieces.length; index++) {
    const gap = turn.gaps[index]
    if (guess && index === turn.atOnce) await guess
    if (gap) await world.sleep(gap, deaf ? undefined : signal)
    if (index >= turn.atOnce && !world.guesses.includes(request)) world.step()
    const piece = turn.pieces[index]
    if (signal?.aborted) {
      if (!deaf) signal.throwIfAborted()
      if (piece) yield piece
      return
    }
    request.sent.push(world.moment())
    if (index === turn.changeAt) world.unchanged.delete(turn)
    if (!piece) break
    const before = world.clock.now
    yield piece
    world.modelWaitedMs += world.clock.now - before
  }
  const { ending } = turn
  request.end = { reason: ending, at: world.moment() }
  if (ending === 'eof') return
  if (ending === 'error') throw new Error('socket closed')
  if (ending === 'overload') {
    const details = { retryable: true, reason: 'rate_limit', retryAfterMs: RETRY_AFTER_MS } as const
    throw new ModelError('model_stream_failed', 'busy', details)
  }
  if (ending === 'overflow' || ending === 'turned-away' || ending === 'gateway') {
    throw httpError(ending, world.scenario.seed)
  }
  if (ending === 'silence') {
    await world.sleep(Infinity)
    return
  }
  request.isReported = true
  yield { type: 'finish', reason: ending }
  unwatch()
}

/** A request that counts is written down as one that went out just then, to a very quick model. */
function noteGuess(world: World, request: Request, counts: Promise<boolean>): void {
  request.guessedAt = request.at
  world.guesses.push(request)
  void counts.then((isRight) => {
    if (!isRight) return
    world.guesses.splice(world.guesses.indexOf(request), 1)
    world.requests.push(request)
    request.at = world.moment()
    request.sent = request.sent.map(() => world.moment())
    if (request.end) request.end.at = world.moment()
  })
}

function httpError(kind: HttpError, seed: number): ModelError {
  if (kind === 'overflow') {
    return new ModelError('model_http', 'too long', { status: 400, reason: 'context_overflow' })
  }
  const status = kind === 'gateway' ? 504 : [429, 503, 529][seed % 3]
  return new ModelError('model_http', kind, { status, retryable: true })
}

/** The turn that follows the last one in a history. So the model needs no memory of its own. */
export function nextTurn(world: World, messages: readonly Message[]): Turn {
  const { turns, nonAnswers } = world.scenario
  const next = turns[turnsDone(world, messages)]
  if (next && next !== turns.at(-1)) return next
  const since = messages.slice(lastTurnAt(world, messages) + 1)
  const replies = since.filter((m) => m.role === 'assistant' && !m.toolCalls)
  return nonAnswers[replies.length] ?? (turns.at(-1) as Turn)
}

/** The reply of the summary's model. A transcript has no ids, so it goes by the agent's last request. */
export function summaryTurn(world: World, plan: CompactPlan, [asked]: readonly Message[]): Turn {
  const last = world
    .lives()
    .flatMap(([{ requests }, until]) =>
      requests.filter(({ turn, at }) => !turn.outer && at < until),
    )
    .at(-1)
  const delta = gistOf(asked?.content as string, turnsDone(world, last?.messages ?? []))
  const { ms, ending } = plan
  return {
    calls: [],
    pieces: [{ type: 'text', delta }],
    gaps: [ms],
    atOnce: 0,
    ending,
    changeAt: 0,
  }
}

/** The furthest turn counts, since older calls that a summary has kept stand after it. */
function turnsDone(world: World, messages: readonly Message[]): number {
  const counts = unfold(messages).map((message) => {
    const own = turnOf(world, message)
    if (!own) return turnsInGist(message) ?? 0
    // A first try enters the history if a rejection cuts it before it breaks off.
    return world.scenario.turns.findIndex((turn) => turn === own || turn.failedTry === own) + 1
  })
  return Math.max(0, ...counts)
}

/** Where the last message with calls of the script stands, or -1. */
export function lastTurnAt(world: World, messages: readonly Message[]): number {
  return messages.findLastIndex((message) => turnOf(world, message))
}

function turnOf(world: World, message: Message | undefined): Turn | undefined {
  const call = message?.role === 'assistant' ? message.toolCalls?.[0] : undefined
  return call && world.callOf(call.callId, call.toolName)?.turn
}
