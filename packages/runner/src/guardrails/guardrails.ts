import type { Named } from '@forerun/hooks'
import { ForerunError, type Message } from '@forerun/tool-context'
import { getOwn } from '@forerun/tool-context/internal'

/** Why a run ended as `refused`. */
export interface Refusal {
  reason: string
}

/** What a guardrail's check is told. */
export interface GuardrailInfo<Context = unknown> {
  /** The whole history. For an output check, it ends with the answer. */
  messages: readonly Message[]
  context: Context
  agent: Named
  /** Aborts when the run is stopped. */
  signal: AbortSignal
}

/** What a check gives: a refusal, or nothing to let the run go on. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- A check may have no return.
export type GuardrailVerdict = Refusal | undefined | void

/** Gives nothing to let the run go on, or `{ reason }` to end it as `refused`. A throw fails the run. */
export type Guardrail<Info> = (info: Info) => GuardrailVerdict | Promise<GuardrailVerdict>

/** The checks around an agent. Those of one kind run side by side. */
export interface Guardrails<Context = unknown, Output = unknown> {
  /** Run on new user messages before any request goes out. `input` has their text and text files. */
  input?: readonly Guardrail<GuardrailInfo<Context> & { input: string }>[] | undefined
  /**
   * Run on each answer before any reader or hook gets its text. Other text, such as prose beside a
   * call, is checked with `isAnswer: false`. If that is refused it is withheld, and the run goes on.
   */
  output?:
    readonly Guardrail<GuardrailInfo<Context> & { output: Output; isAnswer: boolean }>[] | undefined
  /** Sends the request while the input checks run. No tool starts and no text goes out until they pass. */
  inputBesideModel?: boolean | undefined
  /** Streams text at once, before the output checks have seen it. */
  streamUnchecked?: boolean | undefined
}

/** Throws for anything but a refusal or nothing, so that a `false` cannot pass for a pass. */
export function readVerdict(value: unknown): Refusal | undefined {
  if (value === undefined) return undefined
  const reason = getOwn(value, 'reason')
  if (typeof reason === 'string') return { reason }
  throw new ForerunError('invalid_input', 'A guardrail must give nothing, or { reason }.')
}

/** Throws unless these are lists of functions. A misspelt one would check nothing. */
export function checkGuardrails(agentName: string, guardrails: object = {}): void {
  for (const [kind, value] of Object.entries(guardrails) as [string, unknown][]) {
    const checks = value ?? []
    const functions = Array.isArray(checks) && checks.every((check) => typeof check === 'function')
    const isSwitch = kind === 'inputBesideModel' || kind === 'streamUnchecked'
    if (isSwitch && (typeof checks === 'boolean' || value === undefined)) continue
    if (functions && (kind === 'input' || kind === 'output')) continue
    const message = `The guardrails of agent "${agentName}" must be { input: [check], output: [check] }, with inputBesideModel and streamUnchecked as true or false.`
    throw new ForerunError('invalid_definition', message)
  }
}
