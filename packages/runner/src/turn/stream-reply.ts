import type { FinishReason, Usage } from '@forerun/hooks'
import { ForerunError } from '@forerun/tool-context'
import type { Refusal } from '../agent/guardrails.js'
import { readModel, type Finish, type Interrupt } from '../model/read-model.js'
import type { ModelRequest, PartialTurn } from '../model/model.js'
import type { RunScope } from '../scope/run-scope.js'
import type { TurnPlan } from './plan.js'
import { protocolError, Reply } from './reply.js'
import { TurnCalls } from './turn-calls.js'

const REASONS: FinishReason[] = ['stop', 'tool-calls', 'length', 'refusal', 'filtered']
/** A tool that rejects by mistake would otherwise keep the model from ever finishing a turn. */
const MAX_CUTS_IN_A_ROW = 3
const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0 }

/** Stops the model when an input check refuses. */
export class InputRefused extends ForerunError {
  readonly refusal: Refusal

  constructor(refusal: Refusal) {
    super('aborted', `An input guardrail refused: ${refusal.reason}`)
    this.refusal = refusal
  }
}

/** One request to the model: what it wrote, its calls, and how its stream ended. */
export type StreamedReply = { reply: Reply; calls: TurnCalls } & (
  { finish: Finish & { usage: Usage }; cut: boolean; error?: undefined } | { error: ForerunError }
)

/** Sends one request, and reads it into a reply whose calls may start early. It never rejects. */
export async function streamReply(
  run: RunScope,
  plan: TurnPlan,
  inputVerdict: Promise<Refusal | undefined> | undefined,
): Promise<StreamedReply> {
  const { agent, cancellation, options, saved } = run
  const { turn, tools, model, request, history } = plan
  const interrupt: Interrupt = {}
  let readSoFar: ((why: 'cut') => PartialTurn) | undefined
  const replySoFar: ModelRequest['replySoFar'] = (read) => void (readSoFar = read)
  let cut: { reason: ForerunError; partial: PartialTurn | undefined } | undefined
  const onDoomed = () => {
    if (cut || (saved.cuts ?? 0) >= MAX_CUTS_IN_A_ROW) return
    const reason = new ForerunError('aborted', 'The turn was cut short.')
    cut = { reason, partial: readSoFar?.('cut') }
    interrupt.now?.(cut.reason)
  }
  const calls = new TurnCalls(run, { turn, agent, tools, messages: history, onDoomed })
  const reply = new Reply(run, calls, plan)
  const checked = inputVerdict && holdUntilChecked(reply, inputVerdict, interrupt)

  const ending = await readModel(
    model,
    { ...request, replySoFar },
    {
      signal: cancellation.signal,
      interrupt,
      runEnd: run.end,
      idleTimeoutMs: options.idleTimeoutMs,
      onEvent: (event) => reply.add(event),
    },
  ).catch((error: unknown) => error as ForerunError)

  const checkError = checked && (await checked)
  if (checkError && !(ending instanceof Error)) run.addUsage(ending.usage ?? NO_USAGE)
  if (checkError) return { reply, calls, error: checkError }
  if (ending === cut?.reason) {
    const usage = { ...NO_USAGE, ...cut.partial?.usage, incomplete: 1 }
    const finish = { ...cut.partial, type: 'finish', reason: 'tool-calls', usage } as const
    return { reply, calls, finish, cut: true }
  }
  if (ending instanceof ForerunError) return { reply, calls, error: ending }
  if (!REASONS.includes(ending.reason)) {
    return { reply, calls, error: protocolError(`the finish reason "${ending.reason}"`) }
  }
  return {
    reply,
    calls,
    finish: { ...ending, usage: { ...(ending.usage ?? NO_USAGE) } },
    cut: false,
  }
}

/** Lets the reply through when the input checks pass. Otherwise it stops the model, and gives why. */
async function holdUntilChecked(
  reply: Reply,
  verdict: Promise<Refusal | undefined>,
  interrupt: Interrupt,
): Promise<ForerunError | undefined> {
  const release = reply.hold()
  try {
    const refusal = await verdict
    if (refusal) throw new InputRefused(refusal)
    release()
    return undefined
  } catch (error) {
    interrupt.now?.(error as ForerunError)
    return error as ForerunError
  }
}
