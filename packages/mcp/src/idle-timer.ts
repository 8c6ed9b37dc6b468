import { onAbort } from '@forerun/tool-context'
import type { McpClient } from './client.js'

/** `setTimeout` takes anything longer for 1 ms. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1

/** What a server may ask in the middle of a call, and then has to wait for. */
const QUESTIONS = ['elicitation/create', 'sampling/createMessage']

/**
 * Times how long a server has been silent. It stands still while the server waits for the client's
 * answer to a question. A question does not name its call, so any question of that server counts.
 */
export class IdleTimer {
  #limitMs: number
  readonly #openQuestions = new Set<object>()
  #timer: ReturnType<typeof setTimeout> | undefined
  readonly #onIdle: (limitMs: number) => void
  readonly #unwatch: ((() => void) | undefined)[]

  constructor(client: McpClient, limitMs: number, onIdle: (limitMs: number) => void) {
    this.#limitMs = limitMs
    this.#onIdle = onIdle
    this.#unwatch = QUESTIONS.map((method) =>
      client.use?.(method, (request, ctx, next) =>
        this.#pauseFor(ctx.mcpReq, () => next(request, ctx)),
      ),
    )
    this.restart()
  }

  restart(limitMs = this.#limitMs): void {
    this.#limitMs = limitMs
    clearTimeout(this.#timer)
    if (this.#openQuestions.size > 0 || limitMs > LONGEST_TIMER_MS) return
    this.#timer = setTimeout(() => this.#onIdle(limitMs), limitMs)
  }

  stop(): void {
    this.restart(Infinity)
    for (const unwatch of this.#unwatch) unwatch?.()
  }

  async #pauseFor<Answer>(
    question: { signal: AbortSignal },
    ask: () => Promise<Answer>,
  ): Promise<Answer> {
    const close = () => {
      if (this.#openQuestions.delete(question)) this.restart()
    }
    this.#openQuestions.add(question)
    this.restart()
    // A question that the server takes back may never be answered.
    const unwatch = onAbort(question.signal, close)
    return ask().finally(unwatch).finally(close)
  }
}
