// One turn: plan it, stream the model's reply into its calls, put the reply in the state, and let
// the calls settle. Nothing is confirmed until the reply is in the state.

import { handled } from '@forerun/tool-context/internal'
import { guessAhead, takeGuess, type Guess } from '../expect/guess.js'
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

/**
 * Runs one turn. Afterwards it is the state's open turn, unless a guardrail has refused the run.
 * A plain turn has no refused content, no `guess` and no `inputChecked`, and sends one request.
 */
export async function runTurn(run: RunScope, carriedGuess?: Guess): Promise<void> {
  const plan = await planTurn(run)
  if (!plan) return
  // This may rewrite the request. It comes before `takeGuess`, since a guess got the same rewrite.
  const refusedContent = new RefusedContent(run.ledger, plan.model, plan.request)
  let guess = takeGuess(run, plan) ?? carriedGuess
  checkBudget(run)
  // The plan has waited for all checks but those that may run beside the model.
  const inputChecked = checkInput(run)
  const retries = new Retries(run.options)

  for (;;) {
    const { reply, ending } = await request(run, plan, inputChecked, guess?.replay)
    if (ending.type !== 'failed') {
      refusedContent.markLeftOut()
      return acceptReply(plan, reply, ending, guess)
    }
    guess = { wrongGuess: guess?.wrongGuess }
    const next = await afterFailure(reply, ending, { retries, refusedContent })
    if (next === 'refused') return
    if (next === 'plan-again') return runTurn(run, guess)
  }
}

async function acceptReply(
  plan: TurnPlan,
  reply: Reply,
  ending: CountedEnd & { type: 'finished' | 'cut' },
  { headStartMs, wrongGuess }: Guess = {},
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
  // This turns empty arguments into `{}`, which `toOpenCalls` would otherwise store as broken.
  turn.finish(cut ? 'cut' : reason)
  const calls = reply.toOpenCalls()
  const { preparedTools } = plan
  run.ledger.apply({ type: 'turn', message, record, reason, calls, preparedTools, cut })

  // The calls wait neither for the checks of the text nor for `onModelEnd`.
  const textDelivered = handled(checkAndShowReply(run, { reason, ...facts }))
  guessAhead(turn, plan, textDelivered)
  try {
    await settleCalls(turn)
  } finally {
    await run.cancellation.waitForHooks(textDelivered)
  }
}
