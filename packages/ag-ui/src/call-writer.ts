import { EventType, type AGUIEvent } from '@ag-ui/core'
import type { RunEvent } from '@forerun/runner'
import { publicError } from '@forerun/runner/http'
import { nextActivity, type ActivityEvent, type ToolActivity } from './activity.js'
import { writeContent } from './content.js'
import type { Thread } from './thread.js'

/** A call's last event. */
export type ToolEnd = Extract<RunEvent, { type: 'tool-end' }>

/** Writes the life of one call, which may outlast its turn. */
export class CallWriter {
  /** The id that the client knows. */
  readonly id: string
  readonly #thread: Thread
  #activity: ToolActivity | undefined
  #sentBadProgress = false

  constructor(thread: Thread, id: string) {
    this.#thread = thread
    this.id = id
  }

  *activity(event: ActivityEvent): Generator<AGUIEvent> {
    let activity: ToolActivity | undefined
    try {
      activity = nextActivity(this.#activity, event, this.id)
    } catch (cause) {
      const message = `Tool "${event.tool.name}" sent progress that cannot be JSON. It was left out.`
      if (!this.#sentBadProgress) this.#thread.report(new TypeError(message, { cause }))
      this.#sentBadProgress = true
    }
    if (!activity) return
    this.#activity = activity
    yield {
      type: EventType.ACTIVITY_SNAPSHOT,
      messageId: `${this.id}-activity`,
      activityType: 'tool-progress',
      content: activity,
    }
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
