import { ForerunError, type ToolMessage } from '@forerun/tool-context'
import { handoffTarget } from './agent/handoffs.js'
import { askAgainOrFail } from './answer/ask-again.js'
import { readAnswer } from './answer/read-answer.js'
import { waitForNews } from './background/leave-turn.js'
import type { Refusal } from './guardrails/guardrails.js'
import { deliverNews } from './news.js'
import type { RunScope } from './scope/run-scope.js'
import { openTurnOf } from './state/lookups.js'
import { runTurn } from './turn/turn.js'

/** Why the loop stopped. `text` is the model's last, where it may be shown. */
export type Ending =
  | { status: 'completed'; output: unknown }
  | { status: 'truncated' | 'paused'; text: string }
  | { status: 'refused'; text: string; refusal: Refusal }

/** Takes turns until the agent has answered, or the run has to pause or is refused. */
export async function loop(run: RunScope): Promise<Ending> {
  const { saved, options } = run
  for (;;) {
    run.cancellation.throwIfStopped()
    if (!saved.openTurn && !saved.refusal) {
      if (run.background.awaitsDecision) return { status: 'paused', text: '' }
      if (!run.hasTurnsLeft) {
        const message = `The run did not finish within ${run.maxTurns} turns (maxTurns).`
        throw new ForerunError('max_turns', message)
      }
      await runTurn(run)
    }
    if (saved.refusal) return { status: 'refused', text: '', refusal: { ...saved.refusal } }

    const { message, reason, waiting } = openTurnOf(saved)
    const text = message.content
    if (waiting.length > 0) return { status: 'paused', text }
    if ((reason === 'refusal' || reason === 'filtered') && !isFollowedUp(run)) {
      const why =
        reason === 'refusal' ? text || 'The model refused.' : 'The provider stopped the turn.'
      return { status: 'refused', text, refusal: { reason: why } }
    }
    const ending = message.toolCalls ? undefined : await endOnAnswer(run, text, reason === 'length')
    if (ending) return ending

    await closeTurn(run)
    // If the run paused before its news was in, it would resume with nothing for the model to answer.
    if (!message.toolCalls && run.hasTurnsLeft) await deliverNews(run)
    const { stopWhen } = options
    const info = () => run.turnInfo(run.record.turns.length)
    if (stopWhen && (await run.callApp('stopWhen', () => stopWhen(info())))) {
      return { status: 'paused', text }
    }
  }
}

/** Gives nothing if the model gets another turn: for a late result, a user's message or a repair. */
async function endOnAnswer(
  run: RunScope,
  text: string,
  hitOutputLimit: boolean,
): Promise<Ending | undefined> {
  const isSteered = () => run.inbox?.hasMail && run.hasTurnsLeft
  if (isFollowedUp(run) || isSteered()) return undefined
  if (run.saved.background?.length) {
    return (await waitForNews(run)) ? undefined : { status: 'paused', text }
  }
  if (hitOutputLimit) return { status: 'truncated', text }

  const answer = await readAnswer(run)
  if (isSteered()) return undefined
  if (!answer.error) return { status: 'completed', output: answer.output }
  askAgainOrFail(run, answer)
  return undefined
}

/** It goes by the results in the history, so a handoff made before a pause holds after it. */
async function closeTurn(run: RunScope): Promise<void> {
  const from = run.agent
  const to = resultsOfOpenTurn(run)
    .filter(({ isError }) => !isError)
    .map(({ toolName }) => handoffTarget(from, toolName))
    .find(Boolean)
  if (!to) {
    run.ledger.apply({ type: 'close' })
    return
  }
  await run.notifyAndWait('onHandoff', () => ({ from, to }))
  run.ledger.apply({ type: 'close', handoff: to.name })
  await run.notifyAndWait('onAgentStart', () => ({}))
}

/** Whether the history goes on after the open turn, as when `resume` has added messages. */
function isFollowedUp(run: RunScope): boolean {
  const end = openTurnOf(run.saved).at + 1 + resultsOfOpenTurn(run).length
  return run.record.messages.length > end
}

/** They follow its message in the history, one for each call. */
function resultsOfOpenTurn({ saved, record }: RunScope): ToolMessage[] {
  const { at, message } = openTurnOf(saved)
  return record.messages.slice(at + 1, at + 1 + (message.toolCalls?.length ?? 0)) as ToolMessage[]
}
