import { EventType, type AGUIEvent } from '@ag-ui/core'
import type { RunEvent } from '@forerun/runner'
import { publicError } from '@forerun/runner/http'
import { activityEvent, nextActivity, type ActivityChange, type ToolActivity } from '../activity.js'
import { writeContent } from '../content.js'
import type { ClientThread } from './client-thread.js'

/** The events that change a call's activity. */
export type ActivityEvent = Extract<RunEvent, { type: 'tool-start' | ActivityChange['type'] }>

/** A call's last event. */
export type ToolEnd = Extract<RunEvent, { type: 'tool-end' }>

/** Why an early attempt is discarded when its call is put off until a decision. */
const WAITS = 'the call waits for approval'

/** Writes the life of one call, which may outlast its turn. */
export class CallWriter {
  /** The id that the client knows. */
  readonly id: string
  hasEnded = false
  readonly #thread: ClientThread
  #activity: ToolActivity | undefined
  #sentBadProgress = false

  /** `activity` is what an earlier response left on the page. */
  constructor(thread: ClientThread, id: string, activity?: ToolActivity) {
    this.#thread = thread
    this.id = id
    this.#activity = activity
  }

  /** The activity that a later response has to bring to an end, without its progress. */
  get openActivity(): ToolActivity | undefined {
    return this.#activity && !this.hasEnded ? { ...this.#activity, data: undefined } : undefined
  }

  *activity(event: ActivityEvent): Generator<AGUIEvent> {
    this.hasEnded = event.type === 'tool-end'
    try {
      this.#activity = this.#after(event)
    } catch (cause) {
      const message = `Tool "${event.tool.name}" sent progress that cannot be JSON. It was left out.`
      if (!this.#sentBadProgress) this.#thread.report(new TypeError(message, { cause }))
      this.#sentBadProgress = true
      return
    }
    if (this.#activity) yield activityEvent(this.#activity)
  }

  #after(event: ActivityEvent): ToolActivity | undefined {
    if (event.type === 'tool-start') {
      const { tool, attempt, early } = event
      return { toolCallId: this.id, toolName: tool.name, attempt, early, status: 'running' }
    }
    const last = this.#activity
    if (!last) return undefined
    // What it has staged, such as a diff, is what the person decides on.
    const waits = event.type === 'tool-discard' && event.reason === WAITS
    return waits ? { ...last, status: 'waiting' } : nextActivity(last, event)
  }

  async *result(end: ToolEnd, retried = false): AsyncGenerator<AGUIEvent> {
    const messageId = crypto.randomUUID()
    const result = { type: EventType.TOOL_CALL_RESULT, messageId, toolCallId: this.id } as const
    if (end.status === 'ok') {
      // The client's messages are the next history, so it gets what the model saw, and no more.
      const content = writeContent(end.content)
      yield { ...result, content, metadata: { forerun: { status: 'ok' } } }
      return
    }
    const { code, message } = publicError(end.error)
    const forerun = { status: end.status, code, ...(retried && { retried }) }
    yield { ...result, content: message, metadata: { forerun } }
    yield await this.#thread.seal(messageId, { error: end.content })
  }
}
