import type { ForerunError } from '../errors.js'
import type {
  CallEnd,
  CallOptions,
  CallWaiting,
  TurnCall,
  TurnOptions,
} from '../turn/turn-types.js'

/** What `startToolTurn` takes, beside `context`. */
export interface ToolTurnOptions<Context = unknown> extends TurnOptions<Context> {
  /** Gives up every call that has not ended. */
  signal?: AbortSignal | undefined
  /** How many calls may be under way at once. The default is all. */
  maxConcurrent?: number | undefined
  /** Keeps every call from starting until `release`, as while an input check runs. */
  held?: boolean | undefined
  /** Any object that stands for the run. No two `sequential` calls overlap in turns that share it. */
  run?: object | undefined
}

/** What `open` takes. */
export interface OpenOptions {
  /** Puts it in the place of the latest call with this id, which the host has repaired. */
  replace?: boolean | undefined
  /**
   * For a call that is taken up after a pause: a random id that the host stored with that pause. It
   * takes the place of `idempotencyScope`, and a process confirms the call once, unless it is `idempotent`.
   */
  pauseId?: string | undefined
}

/** What `execute` takes. */
export interface ExecuteOptions extends CallOptions {
  /** The tool's name. It is needed for a call that was never opened, or that the host has changed. */
  toolName?: string | undefined
  /** Gives up this call alone. */
  signal?: AbortSignal | undefined
  /**
   * With `false`, a call that would be `pending` or `blocked` ends instead, and the model is told
   * why. It is for a host that can take nothing but a result.
   */
  mayWait?: boolean | undefined
}

/**
 * The calls of one turn of a model. Promises that end calls resolve when the observers know. Where
 * a model may use one id twice, name a call by what `open` gave.
 */
export interface ToolTurn {
  /** Opens a call that the model has named. Calls with one id are executed in their order. */
  open(callId: string, toolName: string, options?: OpenOptions): TurnCall
  /** Adds argument text to the latest call with this id. Text for any other call is ignored. */
  push(callId: string, delta: string): void
  /** Says that a call's text is over. Only a call with no text at all needs it, to start early. */
  close(callId: string): void
  /**
   * Notes a call of one of the host's own tools. Nothing starts early behind it. If it is `ordered`,
   * `sequential` and `maxConcurrent` count it, and the host has to `admit`, `postpone` or end it.
   */
  foreign(callId: string, options?: { ordered?: boolean; replace?: boolean }): void
  /** Waits until a foreign call may run. Gives a function to call at its end, or nothing if blocked. */
  admit(callId: string): Promise<(() => void) | undefined>
  /** Lets the calls of a `held` turn start. */
  release(): void
  /**
   * Says why the model stopped. Only after `stop`, `tool-calls`, `length`, a provider's word for one
   * of these, or `cut` (the host stopped the stream) can a call be confirmed. Any other reason gives
   * up every call.
   */
  finish(reason: string): void
  /** Confirms a call once the turn has finished and its place has come, and waits for its end. */
  execute(call: string | TurnCall, options: ExecuteOptions & { mayWait: false }): Promise<CallEnd>
  execute(call: string | TurnCall, options?: ExecuteOptions): Promise<CallEnd | CallWaiting>
  /** Says that the host will execute a call as approved, so that it is not taken for pending. */
  approve(call: string | TurnCall): void
  /**
   * Says that the host is asking for approval of a call, so that calls behind it do not wait. It
   * resolves when an early attempt has shown what it can, and has been thrown away. `why` is for
   * `tool-discard`, if the host waits for something other than approval.
   */
  postpone(call: string | TurnCall, why?: string): Promise<void>
  /** Ends a call that was turned down. Open it first if it is from an earlier request. */
  deny(call: string | TurnCall, reason?: string): Promise<void>
  /** Ends a call that the host will not execute, with this error unless it has failed already. */
  fail(call: string | TurnCall, error: ForerunError): Promise<void>
  /** Gives up every call that has not ended. `why` is for the model, as in "the stream failed". */
  abandon(why: string, cause?: unknown): Promise<void>
  /** Lets go of every call that waits for a decision, or behind one, without ending it. */
  setAside(): Promise<void>
}
