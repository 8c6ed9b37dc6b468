import type { ApprovalRequest, Decision } from '@forerun/runner'
import type { JournalFollower } from '@forerun/runner/journal'
import { toJson } from '../json.js'
import type { Summary } from '../record/draft.js'
import type { StoredQuestion } from '../record/layout.js'
import { callKey } from '../watch/live.js'
import type { Claim } from './claim.js'
import type { LiveTracker } from './live-tracker.js'

/** The answer to a question that the user has passed over with a new message. */
export const PASSED_OVER: Decision = { reason: 'The user sent a new message instead of deciding.' }

/** Puts a run's questions in its thread, and brings back the answers from whichever process. */
export class Questions {
  readonly #claim: Claim
  readonly #follower: JournalFollower
  readonly #tracker: LiveTracker
  readonly #waiting = new Map<string, { asked: string; answer: (decision: Decision) => void }>()

  constructor(claim: Claim, follower: JournalFollower, tracker: LiveTracker) {
    this.#claim = claim
    this.#follower = follower
    this.#tracker = tracker
  }

  /** Gives the answer, or nothing once the run has nothing else to do, so that it pauses. */
  async ask(request: ApprovalRequest): Promise<Decision | undefined> {
    const { pendingId: callId, whenIdle } = request
    const asked = this.#follower.openCalls().find(({ id }) => id === callId)?.question
    if (callId === undefined || asked === undefined) return undefined
    const answered = new Promise<Decision>((answer) => this.#waiting.set(callId, { asked, answer }))
    const question = this.#toQuestion(request, callId, asked)
    try {
      await this.#claim.update((draft) => {
        // A resumed run asks again, and the person may be looking at the question already.
        if (draft.questions.some((each) => each.callId === callId && each.asked === asked)) return
        // The model wrote the call before it had the user's latest words, which may be "don't".
        const decided = draft.queue.length > 0 && { decision: PASSED_OVER }
        draft.questions = [...draft.questions, { ...question, ...decided }]
      })
      this.answerFrom(this.#claim.latest)
      return await Promise.race([answered, whenIdle()])
    } finally {
      this.#waiting.delete(callId)
    }
  }

  /** Passes on the decisions that the thread holds. */
  answerFrom({ questions }: Pick<Summary, 'questions'>): void {
    for (const { callId, asked, decision } of questions) {
      const waiting = this.#waiting.get(callId)
      if (decision !== undefined && waiting?.asked === asked) waiting.answer(decision)
    }
  }

  #toQuestion(request: ApprovalRequest, callId: string, asked: string): StoredQuestion {
    const messageId = this.#tracker.messageIdOf(callId)
    const { progress } = this.#tracker.live.calls.get(callKey({ messageId, callId })) ?? {}
    const isInner = request.parentCallId !== undefined
    const parentCallId = callId.slice(0, -request.callId.length).replace(/(#\d+)?\/$/, '')
    return {
      callId,
      toolName: request.toolName,
      args: toJson(request.args) ?? null,
      questionId: crypto.randomUUID(),
      messageId,
      ...(isInner && { parentCallId }),
      ...(progress !== undefined && { progress }),
      asked,
    }
  }
}
