import { EventType, type ActivitySnapshotEvent, type AGUIEvent } from '@ag-ui/core'
import { throttleProgress } from '@forerun/hooks'
import type { ToolActivity } from './activity.js'

/** Passes events on, but lets an activity in which only the progress is new give way to the next. */
export async function* paceProgress(source: AsyncGenerator<AGUIEvent>): AsyncGenerator<AGUIEvent> {
  const due: AGUIEvent[] = []
  let wake: (() => void) | undefined
  const throttle = throttleProgress<string, AGUIEvent>((event) => {
    due.push(event)
    wake?.()
  })
  /** Each activity without its progress, as the page has it. */
  const stages = new Map<string, string>()

  function addActivity(event: ActivitySnapshotEvent): void {
    const { data, ...rest } = event.content as ToolActivity
    const [id, stage] = [event.messageId, JSON.stringify(rest)]
    if (stages.get(id) === stage) return throttle.push(id, event)
    stages.set(id, stage)
    // It holds the latest progress, or withdraws it.
    throttle.drop(id)
    due.push(event)
  }

  function add(event: AGUIEvent): void {
    if (event.type === EventType.ACTIVITY_SNAPSHOT) return addActivity(event)
    if (OVERTAKES_NOTHING.includes(event.type)) {
      for (const id of stages.keys()) throttle.flush(id)
      stages.clear()
    }
    due.push(event)
  }

  try {
    for (;;) {
      const next = source.next()
      let isSettled = false as boolean
      const settle = () => {
        isSettled = true
        wake?.()
      }
      next.then(settle, settle)
      // While the source is silent, progress that was held back may fall due.
      while (!isSettled) {
        if (due.length === 0) await new Promise<void>((resolve) => (wake = resolve))
        yield* due.splice(0)
      }
      const step = await next
      if (step.done) return
      add(step.value)
      while (due.length > 0) yield* due.splice(0)
    }
  } finally {
    throttle.drop()
    await source.return(undefined)
  }
}

const OVERTAKES_NOTHING = [EventType.MESSAGES_SNAPSHOT, EventType.RUN_FINISHED, EventType.RUN_ERROR]
