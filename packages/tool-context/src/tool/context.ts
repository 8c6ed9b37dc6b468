import type { Message } from '../messages.js'

// Without this, the index signature of an open schema would let any misspelt field through.
type Declared<Args> = { [Key in keyof Args as string extends Key ? never : Key]: Args[Key] }

/** The names of the fields of `Args`, or any string if it names none. */
export type FieldName<Args> = [keyof Declared<Args>] extends [never]
  ? string
  : keyof Declared<Args> & string

type FieldValue<Args, Name> = Args[Name & keyof Args]

type FieldHolding<Args, Kind> = {
  [Name in FieldName<Args>]: unknown extends FieldValue<Args, Name>
    ? Name
    : [Extract<FieldValue<Args, Name>, Kind>] extends [never]
      ? never
      : Name
}[FieldName<Args>]

type Item<List> = unknown extends List ? unknown : List extends readonly (infer T)[] ? T : never

/**
 * What a tool gets beside its arguments. It works the same whether or not the tool started early.
 * When the attempt is discarded, times out or is aborted, pending and later reads reject.
 */
export interface ToolContext<
  Context = unknown,
  Args = Record<string, unknown>,
  Progress = unknown,
> {
  readonly callId: string
  readonly toolName: string
  /** Names this call among all calls of all runs. It stays the same after a pause or a crash. */
  readonly idempotencyKey: string
  /** Counts from 1. A discarded attempt may outlive the start of the next, so key staging by it. */
  readonly attempt: number
  /** The history before the turn that made this call. */
  readonly messages: readonly Message[]
  /** The app's own value. */
  readonly context: Context
  /** Aborts when this attempt is discarded, fails or times out, or the run is aborted. */
  readonly signal: AbortSignal
  /** Reports progress, and resolves when the hooks have it. It never rejects. */
  sendProgress(this: void, data: Progress): Promise<void>
  /** One valid field. If the arguments close without it: its default, or `undefined`. */
  field<Name extends FieldName<Args>>(this: void, name: Name): Promise<FieldValue<Args, Name>>
  /** A string field in pieces, from its start. They are unvalidated until the field closes. */
  text(this: void, name: FieldHolding<Args, string>): AsyncIterable<string>
  /** The elements of an array field, from its start. It never passes an invalid one. */
  items<Name extends FieldHolding<Args, readonly unknown[]>>(
    this: void,
    name: Name,
  ): AsyncIterable<Item<FieldValue<Args, Name>>>
  /** The complete, validated arguments, once the call is confirmed. After that it never reruns. */
  readonly confirmed: () => Promise<Args>
  /**
   * Registers a check that what an early attempt has read still holds. It runs at confirmation. If
   * it gives `false` or throws, the tool runs again. An attempt that began confirmed never calls it.
   */
  readonly revalidate: (check: () => boolean | Promise<boolean>) => void
  /** Fails a call that cannot succeed, and tells the model why. The runner stops its arguments. */
  readonly reject: (reason: string) => never
  /** Registers what the model is shown if the call times out or is aborted, such as output so far. */
  readonly resultSoFar: (read: () => string) => void
}

/** What `needsApproval` and `early.when` are told of the call. */
export type ApprovalContext<Context = unknown> = Pick<
  ToolContext<Context>,
  'callId' | 'toolName' | 'messages' | 'context'
>

/** The key under which a context leads back to its attempt. It survives a spread. */
export const ATTEMPT = Symbol.for('forerun.attempt')

/** What wrappers and inner agents need of the attempt behind a context. */
export interface AttemptLink {
  /** The call in its turn, if it has one. */
  owner: object | undefined
  reader: { readonly args: unknown; changes(): Map<string, unknown> }
}

/** The attempt behind a context, unless the app made that context itself. */
export function attemptOf(ctx: object): AttemptLink | undefined {
  return (ctx as { [ATTEMPT]?: AttemptLink })[ATTEMPT]
}
