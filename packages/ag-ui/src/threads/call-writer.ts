import { EventType, type AGUIEvent } from '@ag-ui/core'
import type { Json } from '@forerun/runner'
import { publicCallFailure, type PublicError } from '@forerun/runner/http'
import type { CallEnding } from '@forerun/threads'
import {
  activityEnded,
  activityEvent,
  nextActivity,
  type ActivityChange,
  type ToolActivity,
} from '../activity.js'
import { wireResult } from './wire-messages.js'

const DISCARDED = { code: 'discarded', message: 'The attempt could not be used.' }

interface Setup {
  id: string
  toolName: string
  /** The call that the agent which made this one serves. */
  parent: CallWriter | undefined
  newAgentId: (callId: string) => string
}

/** Writes the life of one call of a thread, and of the inner agent that serves it. */
export class CallWriter {
  /** The id that the client knows. */
  readonly id: string
  readonly parent: CallWriter | undefined
  hasEnded = false
  /** Whether its question is open. */
  isAsked = false
  /** For an inner agent's call that the page has been given: that agent's id. */
  subagentRunId: string | undefined
  readonly #toolName: string
  #activity: ToolActivity | undefined
  #awaitsArguments = false
  /** The inner agent that is at work, with the text message that it has open. */
  #agent: { subagentRunId: string; textId?: string | undefined } | undefined
  readonly #newAgentId: Setup['newAgentId']

  constructor({ id, toolName, parent, newAgentId }: Setup) {
    this.#newAgentId = newAgentId
    this.id = id
    this.#toolName = toolName
    this.parent = parent
  }

  /** Gives the page an inner agent's call, which no stored message holds. Its arguments may come later. */
  *announce(args?: Json): Generator<AGUIEvent> {
    const { id: toolCallId, parent } = this
    if (!parent) return
    if (!this.subagentRunId) {
      const { subagentRunId } = yield* parent.#serve()
      yield* parent.#endText()
      this.subagentRunId = subagentRunId
      this.#awaitsArguments = true
      const names = { toolCallName: this.#toolName, parentMessageId: `${toolCallId}:call` }
      yield this.#own({ type: EventType.TOOL_CALL_START, toolCallId, ...names })
    }
    if (args === undefined || !this.#awaitsArguments) return
    yield this.#own({ type: EventType.TOOL_CALL_ARGS, toolCallId, delta: JSON.stringify(args) })
    yield* this.#endArguments()
  }

  /** Writes what its inner agent says. */
  *innerText(delta: string): Generator<AGUIEvent> {
    // The thread puts a blank line between that agent's turns.
    if (!this.#agent?.textId && delta.trim() === '') return
    const agent = yield* this.#serve()
    const { subagentRunId, textId: messageId = `${this.id}:${crypto.randomUUID()}` } = agent
    if (!agent.textId) {
      yield { type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant', subagentRunId }
    }
    agent.textId = messageId
    yield { type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta, subagentRunId }
  }

  start(attempt: number, early: boolean): Generator<AGUIEvent> {
    const status = this.isAsked ? 'waiting' : 'running'
    return this.#show({ toolCallId: this.id, toolName: this.#toolName, attempt, early, status })
  }

  *change(change: ActivityChange): Generator<AGUIEvent> {
    if (change.type === 'tool-discard') {
      // A pause ends the attempt, but what it has staged is what the person decides on.
      if (this.isAsked) return
      yield* this.#endAgent({ error: DISCARDED })
    }
    if (this.#activity) yield* this.#show(nextActivity(this.#activity, change))
  }

  /** Shows that it waits for a decision. `staged` was its progress when the question was asked. */
  *ask(staged: Json | undefined): Generator<AGUIEvent> {
    if (this.isAsked) return
    this.isAsked = true
    const { attempt = 1, status, data: latest } = this.#activity ?? {}
    // What it staged for an earlier question may not fit this one.
    const data = (status === 'running' ? latest : undefined) ?? staged
    if (!this.#activity && data === undefined) return
    const names = { toolCallId: this.id, toolName: this.#toolName }
    yield* this.#show({ ...names, attempt, early: true, status: 'waiting', data })
  }

  /** Its question has been answered. If it was denied, its end follows. */
  *goOn(): Generator<AGUIEvent> {
    if (this.#activity?.status === 'waiting')
      yield* this.#show({ ...this.#activity, status: 'running' })
  }

  /** Everything of its end but the result. `isNew` if no earlier response can have shown the call. */
  *end(ending: CallEnding, isNew: boolean): Generator<AGUIEvent> {
    const { status } = ending
    this.hasEnded = true
    yield* this.#endArguments()
    yield* this.#endAgent(status === 'ok' ? {} : { error: publicCallFailure(ending) })
    if (this.#activity) yield* this.change({ type: 'tool-end', status })
    else if (!isNew) yield activityEnded(this.id, status)
  }

  result(ending: CallEnding): AGUIEvent {
    const { id: messageId, toolCallId, content, metadata } = wireResult(this.id, ending)
    return this.#own({ type: EventType.TOOL_CALL_RESULT, messageId, toolCallId, content, metadata })
  }

  /** Closes what is open, because the protocol leaves nothing so. With `waits`, nothing runs any more. */
  *close(waits: boolean): Generator<AGUIEvent> {
    yield* this.#endArguments()
    yield* this.#endAgent({ isSuspended: true })
    if (waits && this.#activity?.status === 'running') {
      yield* this.#show({ ...this.#activity, status: 'waiting' })
    }
  }

  *#show(activity: ToolActivity): Generator<AGUIEvent> {
    this.#activity = activity
    yield this.#own(activityEvent(activity))
  }

  *#serve(): Generator<AGUIEvent, { subagentRunId: string; textId?: string | undefined }> {
    if (this.#agent) return this.#agent
    yield* this.announce()
    const subagentRunId = this.#newAgentId(this.id)
    yield {
      type: EventType.SUBAGENT_STARTED,
      subagentRunId,
      name: this.#toolName,
      parentSubagentRunId: this.subagentRunId,
      parentToolCallId: this.id,
    }
    return (this.#agent = { subagentRunId })
  }

  *#endAgent(how: { error?: PublicError; isSuspended?: true }): Generator<AGUIEvent> {
    if (!this.#agent) return
    yield* this.#endText()
    const { subagentRunId } = this.#agent
    this.#agent = undefined
    const outcome = how.isSuspended && ({ type: 'suspended' } as const)
    yield how.error
      ? { type: EventType.SUBAGENT_ERROR, subagentRunId, ...how.error }
      : { type: EventType.SUBAGENT_FINISHED, subagentRunId, outcome }
  }

  *#endText(): Generator<AGUIEvent> {
    const agent = this.#agent
    if (!agent?.textId) return
    const { subagentRunId, textId: messageId } = agent
    agent.textId = undefined
    yield { type: EventType.TEXT_MESSAGE_END, messageId, subagentRunId }
  }

  *#endArguments(): Generator<AGUIEvent> {
    if (!this.#awaitsArguments) return
    this.#awaitsArguments = false
    yield this.#own({ type: EventType.TOOL_CALL_END, toolCallId: this.id })
  }

  #own(event: AGUIEvent): AGUIEvent {
    return { ...event, subagentRunId: this.subagentRunId } as AGUIEvent
  }
}
