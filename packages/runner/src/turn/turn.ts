// One turn: plan it, stream the model's reply into its calls, put the reply in the state, and let
// the calls settle. Nothing is confirmed until the reply is in the state.

import { handled } from '@forerun/tool-context/internal'
import { guessAhead, takeGuess, type Ahead } from '../expect/guess.js'
import { checkInput } from '../guardrails/input.js'
import { checkAndShowReply } from '../guardrails/output.js'
import { RefusedContent } from '../refused-content/refused-content.js'
import { afterFailure } from '../retry/after-failure.js'
import { Retries } from '../retry/retries.js'
import type { RunScope } from '../scope/run-scope.js'
import { checkBudget, type CountedEnd } from '../usage/spend.js'
import { settleCalls } from './calls.js'
import { planTurn, type TurnPlan } from './plan.js'
import type { Reply } from './reply.js'
import { request } from './request.js'

/** Runs one turn. Afterwards it is the state's open turn, unless a guardrail has refused the run. */
export async function runTurn(run: RunScope, earlier?: Ahead): Promise<void> {
  const plan = await planTurn(run)
  if (!plan) return
  // First, since a guess was sent with the same notes in place of refused parts.
  const content = new RefusedContent(run.ledger, plan.model, plan.request)
  let ahead = takeGuess(run, plan) ?? earlier
  checkBudget(run)
  // The plan has waited for all checks but those that may run beside the model.
  const inputChecked = checkInput(run)
  const retries = new Retries(run.options)

  for (;;) {
    const { reply, ending } = await request(run, plan, inputChecked, ahead?.reply)
    if (ending.type !== 'failed') {
      content.markLeftOut()
      return acceptReply(plan, reply, ending, ahead)
    }
    ahead = { wrongGuess: ahead?.wrongGuess }
    const next = await afterFailure(reply, ending, { retries, content })
    if (next === 'refused') return
    if (next === 'plan-again') return runTurn(run, ahead)
  }
}

async function acceptReply(
  plan: TurnPlan,
  reply: Reply,
  ending: CountedEnd & { type: 'finished' | 'cut' },
  { headStartMs, wrongGuess }: Ahead = {},
): Promise<void> {
  const { turn } = reply
  const { run } = turn
  const { model, usage = { inputTokens: 0, outputTokens: 0 } } = ending
  const cut = ending.type === 'cut'
  const reason = cut ? 'tool-calls' : ending.reason
  const message = reply.toMessage(ending.providerData)
  const facts = {
    model,
    usage,
    ...(cut && { cut }),
    ...(headStartMs && { headStartMs }),
    ...(wrongGuess && { wrongGuess }),
  }
  const startedAt = reply.startedAt - (headStartMs ?? 0)
  const record = { agent: run.agent.name, startedAt, endedAt: run.ledger.elapsed(), ...facts }
  // First, since it closes arguments that the model left empty.
  turn.finish(cut ? 'cut' : reason)
  const calls = reply.toOpenCalls()
  const { preparedTools } = plan
  run.ledger.apply({ type: 'turn', message, record, reason, calls, preparedTools, cut })

  // The calls wait neither for the checks of the text nor for `onModelEnd`.
  const shown = handled(checkAndShowReply(run, { reason, ...facts }))
  guessAhead(turn, plan, shown)
  try {
    await settleCalls(turn)
  } finally {
    await run.cancellation.waitForHooks(shown)
  }
}
