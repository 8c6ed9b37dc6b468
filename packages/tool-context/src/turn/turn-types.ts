import type { ArgumentLimits } from '../arguments/streamed-arguments.js'
import type { CallOutcome } from '../call/call-types.js'
import type { CallEvent, CallEventDetails } from '../call/observers.js'
import type { ForerunError } from '../errors.js'
import type { Message, ToolCall, ToolMessage } from '../messages.js'
import type { ResultLimit } from '../tool/model-content.js'
import type { Tool } from '../tool/tool.js'
import type { Places } from '../util/places.js'

/**
 * `true` approves, and `{ args }` approves with these arguments in place of the model's. `false`
 * denies, and so does `{ reason }`, whose reason the model is told.
 */
export type Decision = boolean | { reason: string } | { args: object; reason?: undefined }

/** The part of a call's end that observers are told. */
export type CallVerdict =
  | {
      status: 'ok'
      result: unknown
      /** What the model is shown of the result. */
      content: ToolMessage['content']
      error?: undefined
    }
  | {
      status: 'error' | 'denied' | 'aborted'
      error: ForerunError
      /** What the model is told: the error's message, with any result so far. */
      content: ToolMessage['content']
      result?: undefined
    }

/** How a call of a turn ended. `message` is its result for the history, whatever became of it. */
export type CallEnd = CallVerdict & { message: ToolMessage } & Pick<
    CallOutcome,
    'attempts' | 'confirmedAt' | 'endedAt' | 'headStartMs'
  >

/**
 * A call that cannot run yet. It is `pending` if it needs a decision, and `blocked` if it has to
 * follow a call that does. Execute it again later, or set the turn aside.
 */
export type CallWaiting = { status: 'pending'; args: unknown } | { status: 'blocked' }

/** An event of one call. For an unknown tool, `tool` holds only the name. */
export type ToolTurnEvent = CallEvent & { tool: Tool<never> } & (
    | {
        [Type in keyof CallEventDetails]: { type: Type } & CallEventDetails[Type]
      }[keyof CallEventDetails]
    | ({ type: 'tool-end'; headStartMs: number } & CallVerdict)
  )

/** What a turn needs from its host, beside `context`. */
export interface TurnOptions<Context = unknown, Call = TurnCall>
  extends ArgumentLimits, ResultLimit {
  /** The tools on offer. A call of any other ends with `unknown_tool`. */
  tools: readonly Tool<Context>[]
  /** The history that tools see as `ctx.messages`. */
  messages?: readonly Message[] | undefined
  /** With `false`, for all tools or for one, a call starts only when it is executed. */
  mayStartEarly?: boolean | ((tool: Tool<Context>) => boolean) | undefined
  /** Names this turn in `ctx.idempotencyKey`. The default is a random name. */
  idempotencyScope?: string | undefined
  /** Gets each call's events one at a time, in order. No call's start waits for it. */
  onEvent?: ((event: ToolTurnEvent, call: Call) => unknown) | undefined
  /** Says which events `onEvent` needs, so that the others cost nothing. The default is all. */
  wants?: ((type: ToolTurnEvent['type'], call: Call) => boolean) | undefined
  /** Gets what `onEvent` throws. The default is `console.error`. */
  onHookError?: ((error: unknown) => unknown) | undefined
  /** Told at once when a call fails before it is executed: bad arguments, or `ctx.reject`. */
  onFailure?: ((call: Call, error: ForerunError) => void) | undefined
  /** Awaited right before a call may take effect. If it rejects, so does `execute`. */
  beforeConfirm?: ((call: Call) => Promise<unknown> | undefined) | undefined
}

/** The options of any host, and those that only Forerun's own set. */
export interface TurnSetup<Call> extends TurnOptions<unknown, Call> {
  context?: unknown
  /** Limits how many calls are under way. Turns whose calls may overlap share it. */
  places: Places | undefined
  /** Lets one `sequential` call run at a time. Turns whose calls may overlap share it. */
  sequentialLock: Places
  /** Picks the tools that only control other calls, and so must never wait for them. */
  overtakes?: ((tool: Tool) => boolean) | undefined
}

/** What a host says of a call when it executes it. */
export interface CallOptions {
  /**
   * The arguments that the host means to run, as an object or as JSON text. If they are not what
   * streamed, any early attempt is discarded and the tool runs on these.
   */
  input?: unknown
  /** Says that `input` came from `validateArguments`, so that no transform runs twice. */
  validated?: boolean | undefined
  /** The decision on the call, or a function that is asked for one if the call needs approval. */
  approved?:
    Decision | ((args: unknown) => Decision | undefined | Promise<Decision | undefined>) | undefined
  /** Makes the call need approval, whatever its tool says. */
  needsApproval?: boolean | undefined
}

/** One call of a turn, for a host that keeps track of them. */
export interface TurnCall {
  readonly callId: string
  readonly tool: Tool<never>
  /** Resolves the moment that it ends, before its observers are told. */
  readonly ended: Promise<CallEnd>
  /** The call as a history holds it. */
  toToolCall(): ToolCall
  /** Gives it up through no fault of its own. `why` is for the model. */
  abandon(why: string, cause?: unknown): Promise<void>
}
