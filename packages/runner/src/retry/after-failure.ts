import { sleep, type ForerunError, type Usage } from '@forerun/tool-context'
import { compactorOf } from '../compact/compact.js'
import type { RefusedContent } from '../refused-content/refused-content.js'
import type { Reply } from '../turn/reply.js'
import { checkBudget, type CountedEnd } from '../usage/spend.js'
import type { Retries } from './retries.js'

/**
 * Drops the reply of a request that failed, and finds a remedy: a wait, another model, less content
 * or a summary. It says how the turn goes on, or throws the request's error.
 */
export async function afterFailure(
  reply: Reply,
  ending: CountedEnd & { type: 'failed' },
  { retries, refusedContent }: { retries: Retries; refusedContent: RefusedContent },
): Promise<'send-again' | 'plan-again' | 'refused'> {
  const { run } = reply.turn
  const { error, usage } = ending
  const wasRead = reply.live?.wasRead ?? false
  const waitMs = retries.waitAfter(ending, wasRead) ?? (await refusedContent.waitAfter(ending))
  const compact = waitMs === undefined && compactorOf(run)?.remedyFor(error, wasRead)
  await dropReply(reply, { error, usage, willRetry: waitMs !== undefined || Boolean(compact) })
  if (run.saved.refusal) return 'refused'
  if (compact) return compact().then(() => 'plan-again')
  if (waitMs === undefined) throw error
  if (waitMs > 0) await sleep(waitMs, run.cancellation.signal)
  checkBudget(run)
  return 'send-again'
}

/** Gives up the calls of a reply that broke off. Without a retry, the error gets what was written. */
async function dropReply(
  reply: Reply,
  { usage, ...details }: { error: ForerunError; usage: Usage | undefined; willRetry: boolean },
): Promise<void> {
  const { turn } = reply
  const { run } = turn
  if (details.willRetry) reply.live?.withdraw()
  await run.cancellation.waitForHooks(turn.abandon("the model's stream failed", details.error))
  await run.notifyAndWait('onModelError', () => ({
    ...details,
    ...(usage && { usage: { ...usage } }),
  }))
  if (details.willRetry || (!reply.text && turn.calls.length === 0)) return
  const ends = await Promise.all(turn.calls.map((call) => call.ended))
  run.brokenTurn = [reply.toMessage(), ...ends.map(({ message }) => message)]
}
