import type { FinishReason, Usage } from '@forerun/hooks'
import { sleep } from '@forerun/tool-context'
import { ModelError } from './errors.js'
import type { Model, ModelEvent, ModelRequest } from './model/model.js'

/** A scripted message. */
export interface ScriptedMessage {
  text?: string
  reasoning?: string
  /** Text as `args` is sent as it is, so it may be cut or invalid. Ids default to `call_TURN_N`. */
  toolCalls?: { toolName: string; args?: object | string; callId?: string }[]
  /** The default is `tool-calls` if there are calls, else `stop`. */
  finish?: FinishReason
  usage?: Usage
}

/** An event to send, an error to throw, or a function to wait for, such as a test's gate. */
export type ScriptedStep = ModelEvent | Error | (() => unknown)

/** One turn: a final text, a message, or exact steps. */
export type ScriptedTurn = string | ScriptedMessage | ScriptedStep[]

/** The options of `scriptedModel`. They apply to texts and messages, not to exact steps. */
export interface ScriptOptions {
  /** Characters in each delta. The default is 4. */
  chunkSize?: number
  /** The wait before each delta. The default is none. */
  delayMs?: number
}

/** A model that plays a script, and keeps the requests that it got. */
export interface ScriptedModel extends Model {
  readonly requests: ModelRequest[]
}

/** A model for tests and examples. Each request takes the next turn, or asks the function for one. */
export function scriptedModel(
  script: readonly ScriptedTurn[] | ((request: ModelRequest) => ScriptedTurn),
  options: ScriptOptions = {},
): ScriptedModel {
  const requests: ModelRequest[] = []
  return {
    provider: 'forerun',
    modelId: 'scripted',
    requests,
    async *stream(request) {
      const count = requests.push(request)
      const turn = typeof script === 'function' ? script(request) : script[count - 1]
      if (turn === undefined) {
        throw new ModelError('model_failed', `The script has no turn for request ${count}.`)
      }
      for (const step of Array.isArray(turn) ? turn : stepsOf(turn, request, options)) {
        request.signal.throwIfAborted()
        if (step instanceof Error) throw step
        if (typeof step === 'function') await step()
        else yield step
      }
    },
  }
}

function* stepsOf(
  turn: string | ScriptedMessage,
  { messages, signal }: ModelRequest,
  { chunkSize = 4, delayMs = 0 }: ScriptOptions,
): Generator<ScriptedStep> {
  const message: ScriptedMessage = typeof turn === 'string' ? { text: turn } : turn
  const { text = '', reasoning = '', toolCalls = [], finish, usage } = message
  const size = Math.max(1, chunkSize)
  function* deltas(whole: string, toEvent: (delta: string) => ModelEvent) {
    const characters = Array.from(whole)
    for (let at = 0; at < characters.length; at += size) {
      if (delayMs > 0) yield () => sleep(delayMs, signal)
      yield toEvent(characters.slice(at, at + size).join(''))
    }
  }
  yield* deltas(reasoning, (delta) => ({ type: 'reasoning-delta', delta }))
  yield* deltas(text, (delta) => ({ type: 'text-delta', delta }))
  let number = 1
  for (const { role } of messages) if (role === 'assistant') number++
  for (const [index, call] of toolCalls.entries()) {
    const { toolName, args = {}, callId = `call_${number}_${index + 1}` } = call
    yield { type: 'tool-call-start', callId, toolName }
    const json = typeof args === 'string' ? args : JSON.stringify(args)
    yield* deltas(json, (delta) => ({ type: 'tool-call-delta', callId, delta }))
  }
  const reason = finish ?? (toolCalls.length > 0 ? 'tool-calls' : 'stop')
  yield { type: 'finish', reason, ...(usage && { usage }) }
}
