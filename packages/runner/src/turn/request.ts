import { holdUntilChecked } from '../guardrails/hold-reply.js'
import type { Model } from '../model/model.js'
import { ModelReading, type ReplyPiece } from '../model/read-model.js'
import { modelStartDetails } from '../scope/model-start.js'
import type { RunScope } from '../scope/run-scope.js'
import { countRequest, type CountedEnd } from '../usage/spend.js'
import { beginCalls } from './calls.js'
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
): Promise<{ reply: Reply; ending: CountedEnd }> {
  const { cancellation, options, saved } = run
  cancellation.throwIfStopped()
  await run.notifyAndWait('onModelStart', () => modelStartDetails(run, plan))

  const reading = new ModelReading(run.end, options)
  const onRejectedMidStream = () => {
    if ((saved.cuts ?? 0) < MAX_CUTS_IN_A_ROW) reading.cut()
  }
  const reply = new Reply(beginCalls(run, plan, { onRejectedMidStream }))
  const add = (piece: ReplyPiece) => reply.add(piece)
  const held = inputChecked && holdUntilChecked(run, reading, inputChecked, add)
  const unwatch = cancellation.onStop((error) => reading.fail(error))
  const end = await reading.read(sentAhead ?? plan.model, plan.request, held?.add ?? add)
  unwatch()
  const ending = countRequest(run, plan, end)

  // The model may finish before the checks that run beside it do.
  const error = held && (await held.failure)
  return { reply, ending: error ? { ...ending, type: 'failed', error, hasBackup: false } : ending }
}
