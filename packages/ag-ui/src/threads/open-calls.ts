import type { AGUIEvent, Interrupt } from '@ag-ui/core'
import type { CallRef, Question } from '@forerun/threads'
import { CallWriter } from './call-writer.js'
import { wireCallId, type CallKey } from './wire-messages.js'

/** The calls that a response has written of, by the thread's ids for them. */
export class OpenCalls {
  /** An inner agent's calls come after the call that it serves. */
  readonly #calls = new Map<string, CallWriter>()
  readonly #toolNames: (call: CallKey) => string | undefined
  /** By the ids of their questions. */
  readonly #asked = new Map<string, CallWriter>()
  /** How many inner agents each call has had. A response may start a subagent's id only once. */
  readonly #agentCounts = new Map<string, number>()
  #reuses = 0

  constructor(toolNames: (call: CallKey) => string | undefined) {
    this.#toolNames = toolNames
  }

  of(ref: CallKey & Partial<CallRef>): CallWriter {
    const key = keyOf(ref)
    return this.#calls.get(key) ?? this.#add(key, key, ref)
  }

  /** An inner agent may use an id again, once the call that had it has ended. */
  begin(ref: CallRef): CallWriter {
    const call = this.of(ref)
    const key = keyOf(ref)
    return call.hasEnded ? this.#add(key, `${key}~${++this.#reuses}`, ref) : call
  }

  /** Shows which calls wait for a decision. */
  *ask(pending: Question[]): Generator<AGUIEvent> {
    for (const call of this.keepAsking(pending)) yield* call.goOn()
    for (const question of pending) {
      const call = this.begin(question)
      this.#asked.set(question.questionId, call)
      yield* call.announce(question.args)
      yield* call.ask(question.progress)
    }
  }

  /** Gives the calls whose questions are no longer among these. */
  keepAsking(pending: Question[]): CallWriter[] {
    const open = new Set(pending.map(({ questionId }) => questionId))
    const answered = [...this.#asked].filter(([questionId]) => !open.has(questionId))
    for (const [questionId, call] of answered) {
      this.#asked.delete(questionId)
      call.isAsked = false
    }
    return answered.map(([, call]) => call)
  }

  /** How the client knows the call that a question is about. */
  placeOf(question: Question): Pick<Interrupt, 'toolCallId' | 'subagentRunId'> {
    const { id, subagentRunId } = this.of(question)
    return { toolCallId: id, subagentRunId }
  }

  /** Forgets the calls without an end that fit, and gives them, the inner ones first. */
  takeOpen(fits: (call: CallWriter) => boolean): CallWriter[] {
    const taken = [...this.#calls].filter(([, call]) => !call.hasEnded && fits(call))
    for (const [key] of taken) this.#calls.delete(key)
    return taken.map(([, call]) => call).reverse()
  }

  /** Closes and forgets the calls of a message that is taken back. */
  *forget(messageId: string): Generator<AGUIEvent> {
    for (const [key, call] of [...this.#calls].reverse()) {
      if (!key.startsWith(`${messageId}:`)) continue
      this.#calls.delete(key)
      yield* call.close(false)
    }
  }

  *close(waits: boolean): Generator<AGUIEvent> {
    for (const call of [...this.#calls.values()].reverse()) yield* call.close(waits)
  }

  readonly #newAgentId = (callId: string): string => {
    const count = (this.#agentCounts.get(callId) ?? 0) + 1
    this.#agentCounts.set(callId, count)
    return `${callId}:agent-${count}`
  }

  #add(key: string, id: string, ref: CallKey & Partial<CallRef>): CallWriter {
    const { messageId, callId, toolName = this.#toolNames(ref) } = ref
    // A call that is known only from a question further in has its parent in its id.
    const inId = toolName === undefined ? /^(.*)\//s.exec(callId)?.[1] : undefined
    const parentCallId = ref.parentCallId ?? inId
    const parent = parentCallId ? this.of({ messageId, callId: parentCallId }) : undefined
    const call = new CallWriter({
      id,
      toolName: toolName ?? 'agent',
      parent,
      newAgentId: this.#newAgentId,
    })
    this.#calls.delete(key)
    this.#calls.set(key, call)
    return call
  }
}

/** A question's id says which of a call's inner runs asks, as in `OUTER#2/INNER`. Other events do not. */
export function keyOf({ messageId, callId }: CallKey): string {
  return wireCallId({ messageId, callId: callId.replace(/#\d+\//g, '/') })
}
