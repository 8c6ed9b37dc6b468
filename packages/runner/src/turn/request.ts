import type { HookEvents } from '@forerun/hooks'
import { ForerunError, type Message, type Usage } from '@forerun/tool-context'
import { copy } from '@forerun/tool-context/internal'
import type { Model } from '../model/model.js'
import { ModelReading, type ReadingEnd } from '../model/read-model.js'
import type { RunScope } from '../scope/run-scope.js'
import { usageOf } from '../usage/spend.js'
import { openTurn } from './calls.js'
import type { TurnPlan } from './plan.js'
import { Reply } from './reply.js'

/** A tool that rejects by mistake would otherwise keep the model from ever finishing a turn. */
const MAX_CUTS_IN_A_ROW = 3

/** Sends one request, unless it was sent ahead, and reads it into a reply whose calls may start early. */
export async function request(
  run: RunScope,
  plan: TurnPlan,
  inputChecked: Promise<void> | undefined,
  sentAhead: Model | undefined,
): Promise<{ reply: Reply; ending: ReadingEnd; usage: Usage | undefined }> {
  const { cancellation, options, saved } = run
  cancellation.throwIfStopped()
  await run.notifyAndWait('onModelStart', () => startDetails(run, plan))

  const reading = new ModelReading(run.end, options.idleTimeoutMs)
  const turn = openTurn(run, {
    ...plan,
    onRejectedMidStream() {
      if ((saved.cuts ?? 0) < MAX_CUTS_IN_A_ROW) reading.cut()
    },
  })
  const reply = new Reply(turn)
  const checkFailure = inputChecked && holdUntilChecked(run, reply, reading, inputChecked)
  const unwatch = cancellation.onStop((error) => reading.fail(error))
  const ending = await reading.read(sentAhead ?? plan.model, plan.request, (event) =>
    reply.add(event),
  )
  unwatch()
  const usage = usageOf(plan.request, reply.length, ending)

  // The model may finish before the checks that run beside it do.
  const error = checkFailure && (await checkFailure)
  if (!error) return { reply, ending, usage }
  return { reply, ending: { ...ending, type: 'failed', error, hasBackup: false }, usage }
}

/** Lets the reply through when the input checks pass. Otherwise it stops the model, and gives why. */
async function holdUntilChecked(
  { saved }: RunScope,
  reply: Reply,
  reading: ModelReading,
  checked: Promise<void>,
): Promise<ForerunError | undefined> {
  const release = reply.hold()
  try {
    await checked
    if (saved.refusal) {
      throw new ForerunError('aborted', `An input guardrail refused: ${saved.refusal.reason}`)
    }
    release()
    return undefined
  } catch (error) {
    reading.fail(error as ForerunError)
    return error as ForerunError
  }
}

function startDetails(
  { record }: RunScope,
  { request, messages, model: { provider, modelId } }: TurnPlan,
): Pick<HookEvents['onModelStart'], 'messages' | 'model'> {
  const source = request.messages === messages ? record.messages : request.messages
  return withLazyMessages({ model: { provider, modelId } }, source, request.messages.length)
}

/**
 * A copy of the history in every event would make a run quadratic, so it is made when it is read.
 * Messages are only ever appended to `source`, so its first `count` stay as they were sent.
 */
function withLazyMessages<T>(details: T, source: readonly Message[], count: number) {
  let messages: readonly Message[] | undefined
  const get = () => (messages ??= copy(source.slice(0, count)))
  const property = { get, enumerable: true, configurable: true }
  return Object.defineProperty(details, 'messages', property) as T & { messages: Message[] }
}
