import { contentToText, EventType, type AGUIEvent } from '@ag-ui/core'
import type { ToolActivity } from '@forerun/ag-ui'
import { createProgressiveArgParser, type ProgressiveArgParser } from '@forerun/progressive-json'
import type { Progress } from '../api.js'

/** A stretch of a run's own clock, in milliseconds. One without an end is still going. */
export interface Span {
  start: number
  end?: number
}

/** One start of a tool. */
export interface Attempt extends Span {
  early: boolean
  discarded?: string
}

/** One call, as far as it has come. */
export interface Call {
  id: string
  name: string
  /** Its `partial` is what the page shows as the arguments. */
  parser: ProgressiveArgParser
  /** The model's turn, whose end confirms the call. */
  turn: Span
  attempts: Attempt[]
  progress?: Progress
  headStartMs?: number
  result?: { status: string; text: string }
}

/** What the model said. */
export interface Said {
  id: string
  text: string
}

/** What a run has done, built up from its AG-UI events. */
export class RunRecord {
  readonly turns: Span[] = []
  readonly items: (Said | Call)[] = []

  get calls(): Call[] {
    return this.items.filter((item) => 'parser' in item)
  }

  add(event: AGUIEvent, at: number): void {
    const turn = this.turns.at(-1)
    switch (event.type) {
      case EventType.STEP_STARTED:
        this.turns.push({ start: at })
        break
      case EventType.STEP_FINISHED:
        if (turn) turn.end = at
        break
      case EventType.TEXT_MESSAGE_START:
        this.items.push({ id: event.messageId, text: '' })
        break
      case EventType.TEXT_MESSAGE_CONTENT: {
        const said = this.items.findLast(({ id }) => id === event.messageId)
        if (said && 'text' in said) said.text += event.delta
        break
      }
      case EventType.TOOL_CALL_START: {
        const { toolCallId: id, toolCallName: name } = event
        const parser = createProgressiveArgParser({ lenient: true })
        if (turn) this.items.push({ id, name, parser, turn, attempts: [] })
        break
      }
      case EventType.TOOL_CALL_ARGS:
        try {
          this.#call(event.toolCallId)?.parser.push(event.delta)
        } catch {
          // The parser keeps what came before the fault, and the call's result will name it.
        }
        break
      case EventType.ACTIVITY_SNAPSHOT:
        this.#addActivity(event.content as ToolActivity, at)
        break
      case EventType.TOOL_CALL_RESULT: {
        const { status } = event.metadata?.forerun as { status: string }
        const call = this.#call(event.toolCallId)
        if (call) call.result = { status, text: contentToText(event.content) }
      }
    }
  }

  #call(callId: string): Call | undefined {
    return this.calls.findLast(({ id }) => id === callId)
  }

  #addActivity(activity: ToolActivity, at: number): void {
    const call = this.#call(activity.toolCallId)
    if (!call) return
    const attempt = (call.attempts[activity.attempt - 1] ??= { start: at, early: activity.early })
    attempt.discarded = activity.reason
    // A discard comes without data, which takes the attempt's progress off the page.
    call.progress = activity.data as Progress | undefined
    call.headStartMs = activity.headStartMs
    // A tool that is done before its call is confirmed stays `running` until then.
    if (activity.status !== 'running' || call.progress?.fraction === 1) attempt.end ??= at
  }
}
