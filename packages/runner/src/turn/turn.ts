// One turn: plan it, stream the model's reply into its calls, put the reply in the state, and let
// the calls settle. Nothing is confirmed until the reply is in the state.

import { sleep, type ForerunError, type Usage } from '@forerun/tool-context'
import { handled } from '@forerun/tool-context/internal'
import { compactorOf } from '../compact/compact.js'
import { guessAhead, takeGuess, type Ahead } from '../expect/guess.js'
import { checkInput } from '../guardrails/input.js'
import { checkAndShowReply } from '../guardrails/output.js'
import { labelsOf } from '../model/model.js'
import type { ReadingEnd } from '../model/read-model.js'
import { RefusedContent } from '../refused-content/refused-content.js'
import type { RunScope } from '../scope/run-scope.js'
import { checkBudget, spend } from '../usage/spend.js'
import { settleCalls } from './calls.js'
import { planTurn, type TurnPlan } from './plan.js'
import type { Reply } from './reply.js'
import { request } from './request.js'
import { Retries } from './retry.js'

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
    const { reply, ending, usage } = await request(run, plan, inputChecked, ahead?.reply)
    const model = labelsOf(ending.model ?? plan.model)
    if (usage) spend(run, model, usage)
    if (ending.type !== 'failed') {
      content.markLeftOut()
      return acceptReply(run, plan, reply, { ...ending, model, usage }, ahead)
    }

    ahead = { wrongGuess: ahead?.wrongGuess }
    const waitMs = retries.waitAfter(ending, reply) ?? (await content.waitAfter(ending, reply))
    const compact = waitMs === undefined && compactorOf(run)?.remedyFor(ending.error, reply)
    const willRetry = waitMs !== undefined || Boolean(compact)
    await dropReply(run, reply, { error: ending.error, usage, willRetry })
    if (run.saved.refusal) return
    if (compact) return compact().then(() => runTurn(run, ahead))
    if (waitMs === undefined) throw ending.error
    if (waitMs > 0) await sleep(waitMs, run.cancellation.signal)
    checkBudget(run)
  }
}

async function acceptReply(
  run: RunScope,
  plan: TurnPlan,
  reply: Reply,
  ending: ReadingEnd & { type: 'finished' | 'cut' },
  { headStartMs, wrongGuess }: Ahead = {},
): Promise<void> {
  const { ledger } = run
  const { model = {}, usage = { inputTokens: 0, outputTokens: 0 } } = ending
  const cut = ending.type === 'cut' ? { cut: true as const } : undefined
  const reason = ending.type === 'cut' ? 'tool-calls' : ending.reason
  const message = reply.toMessage(ending.providerData)
  const times = { startedAt: reply.startedAt - (headStartMs ?? 0), endedAt: ledger.elapsed() }
  const facts = {
    model,
    usage,
    ...cut,
    ...(headStartMs && { headStartMs }),
    ...(wrongGuess && { wrongGuess }),
  }
  const record = { agent: run.agent.name, ...times, ...facts }
  // First, since it closes arguments that the model left empty.
  reply.turn.finish(cut ? 'cut' : reason)
  const calls = reply.toOpenCalls()
  const { preparedTools } = plan
  ledger.apply({ type: 'turn', message, record, reason, calls, preparedTools, cut: Boolean(cut) })

  // The calls wait neither for the checks of the text nor for `onModelEnd`.
  const shown = handled(checkAndShowReply(run, { reason, ...facts }))
  guessAhead(reply.turn, plan, shown)
  try {
    await settleCalls(reply.turn)
  } finally {
    await run.cancellation.waitForHooks(shown)
  }
}

/** Gives up the calls of a reply that broke off. Without a retry, the error gets what was written. */
async function dropReply(
  run: RunScope,
  reply: Reply,
  { usage, ...details }: { error: ForerunError; usage: Usage | undefined; willRetry: boolean },
): Promise<void> {
  if (details.willRetry) reply.withdrawText()
  await run.cancellation.waitForHooks(
    reply.turn.abandon("the model's stream failed", details.error),
  )
  await run.notifyAndWait('onModelError', () => ({
    ...details,
    ...(usage && { usage: { ...usage } }),
  }))
  if (details.willRetry || (!reply.text && reply.turn.calls.length === 0)) return
  const ends = await Promise.all(reply.turn.calls.map((call) => call.ended))
  run.brokenTurn = [reply.toMessage(), ...ends.map(({ message }) => message)]
}
