// Decides when a run's history is summarised, and puts the summary in the state. Until then
// nothing changes, so a summary that fails loses nothing.

import type { HookEvents } from '@forerun/hooks'
import { ForerunError, jsonSchemaOf, type Message } from '@forerun/tool-context'
import { copy } from '@forerun/tool-context/internal'
import { ModelError } from '../errors.js'
import { checkInput } from '../guardrails/input.js'
import type { Model } from '../model/model.js'
import type { RunScope } from '../scope/run-scope.js'
import { estimateRequest } from '../usage/estimate.js'
import { checkBudget } from '../usage/spend.js'
import { splitHistory, tokensOf, type Split } from './split.js'
import { compactInForce } from './in-force.js'
import { checkCompact } from './options.js'
import { isOverflow, Summariser } from './summariser.js'
import { summaryMessage } from './wording.js'

const AT_TOKENS = 100_000
/** Each summary leaves a fraction of the request, so a server that still refuses wants no history. */
const MAX_OVERFLOWS_IN_A_TURN = 4

/** The summaries of one run. */
export class Compactor {
  readonly #run: RunScope
  /** How many turns the run had taken when this began. Their usage may be that of a longer history. */
  readonly #turnsBefore: number
  /** How many turns it had taken at the last summary, whether that was written or failed. */
  #triedAfter: number | undefined
  #overflows = 0

  constructor(run: RunScope) {
    for (const { name, compact } of run.agents.values()) checkCompact(name, compact)
    this.#run = run
    this.#turnsBefore = run.record.turns.length
  }

  /** Whether a request with this history would wait for a summary. */
  isDue(messages: readonly Message[]): boolean {
    return this.#dueSplit(messages) !== undefined
  }

  /** If the summary fails, the turn goes on with the whole history, which may still fit. */
  async compactIfDue(): Promise<void> {
    const run = this.#run
    const split = this.#dueSplit(run.record.messages)
    if (!split) return
    // Checks that may run beside the agent's model do not run beside this one.
    await checkInput(run)
    if (run.saved.refusal) return
    this.#overflows = 0
    await this.#compact(split, 'atTokens')
  }

  /**
   * Takes the error of a request. If a summary may help, it gives the function that makes one, and
   * that throws the overflow if it cannot.
   */
  remedyFor(error: ForerunError, wasRead: boolean): (() => Promise<void>) | undefined {
    const { options, record, saved } = this.#run
    const settings = this.#settings()
    if (!settings || !isOverflow(error)) return undefined
    // A reader would show the second answer joined to the start of the first.
    if (wasRead && !options.retryAfterText) return undefined
    if (this.#triedAfter !== record.turns.length) this.#overflows = 0
    if (++this.#overflows > MAX_OVERFLOWS_IN_A_TURN) return undefined

    const size = this.#estimate(record.messages)
    const room = Math.min(size, settings.atTokens)
    const split = splitHistory(saved, record.messages, { room, lastTurnTokens: size / 2 })
    // What does not fit is then the user's new message or the tools, and no summary mends that.
    if (split.savedTokens < size / 20) return undefined
    return async () => {
      const failure = await this.#compact(split, 'overflow')
      if (!failure) return
      const { code, status, providerCode, reason } = error
      const message = `${error.message}\nThe history could not be summarised: ${failure.message}`
      throw new ModelError(code, message, { status, providerCode, reason, cause: failure })
    }
  }

  #settings(): { atTokens: number; model: Model } | undefined {
    const given = compactInForce(this.#run)
    if (!given) return undefined
    const { atTokens = AT_TOKENS, model = this.#run.agent.model } = given === true ? {} : given
    return { atTokens, model }
  }

  #dueSplit(messages: readonly Message[]): Split | undefined {
    const { record, saved } = this.#run
    const atTokens = this.#settings()?.atTokens ?? Infinity
    if (this.#triedAfter === record.turns.length) return undefined
    const estimated = this.#estimate(messages)
    const size = Math.max(estimated, this.#sizeByUsage(messages))
    // After a summary that failed or gained little, the history has to grow before the next try.
    const afterLastTry = record.turns[this.#triedAfter ?? -1]?.usage?.inputTokens ?? 0
    if (size <= Math.max(atTokens, afterLastTry + atTokens / 4)) return undefined

    // The split goes by estimates, so the server's tokens are converted to those.
    const room = (atTokens * estimated) / size
    // The model has asked for its last results, so it gets them whole as long as they fit.
    const split = splitHistory(saved, messages, { room, lastTurnTokens: Infinity })
    return split.newTokens >= room / 10 ? split : undefined
  }

  #estimate(messages: readonly Message[]): number {
    const { instructions, tools } = this.#run.agent
    return estimateRequest({
      ...(typeof instructions === 'string' && { instructions }),
      messages,
      tools: tools
        .filter((tool) => !tool.defer)
        .map((tool) => ({ ...tool, schema: jsonSchemaOf(tool) })),
    })
  }

  /** What the server counted for the last request, and an estimate of what has come since. */
  #sizeByUsage(messages: readonly Message[]): number {
    const { turns } = this.#run.record
    if (turns.length === this.#turnsBefore) return 0
    const lastTurn = messages.findLastIndex(({ role }) => role === 'assistant')
    return (turns.at(-1)?.usage?.inputTokens ?? 0) + tokensOf(messages.slice(lastTurn))
  }

  /** Gives the error of a summary that failed. It throws only what ends the run anyway. */
  async #compact(
    split: Split,
    reason: HookEvents['onCompactStart']['reason'],
  ): Promise<ForerunError | undefined> {
    const run = this.#run
    const { model = run.agent.model } = this.#settings() ?? {}
    checkBudget(run)
    this.#triedAfter = run.record.turns.length
    const tokensBefore = this.#estimate(run.record.messages)
    const { provider, modelId } = model
    await run.notifyAndWait('onCompactStart', () => ({ reason, model: { provider, modelId } }))

    const summariser = new Summariser(run, model, split.room)
    let error: ForerunError | undefined
    try {
      const summary = summaryMessage(await summariser.summarise(split.older, split.task), split)
      run.ledger.apply({ type: 'history', messages: [...split.before, summary, ...split.after] })
      await run.save()
    } catch (thrown) {
      if (!(thrown instanceof ForerunError)) throw thrown
      error = thrown
    }
    await run.notifyAndWait('onCompactEnd', () => ({
      usage: copy(summariser.totals.usage),
      tokensBefore,
      tokensAfter: this.#estimate(run.record.messages),
      ...(error && { error }),
    }))
    run.cancellation.throwIfStopped()
    if (error) checkBudget(run)
    return error
  }
}
