import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Lane } from './lane.js'
import { TITLES } from './words.js'

/** The next question of each lane, docked where it is always in view. */
export function Approvals({ lanes }: { lanes: Lane[] }) {
  const dock = useRef<HTMLDivElement>(null)
  const asked = lanes.map(({ asking }) => asking[0]?.id ?? '').join('')
  useLayoutEffect(() => {
    if (dock.current?.contains(document.activeElement)) return
    // The question and not its button, so that a key meant for something else approves nothing.
    const question = dock.current?.querySelector<HTMLElement>('.approval')
    if (question) question.focus()
    else if (document.activeElement === document.body) {
      document.getElementById('run')?.focus({ preventScroll: true })
    }
  }, [asked])

  return (
    <div class="approvals" ref={dock}>
      {lanes.map((lane) => {
        const [interrupt] = lane.asking
        if (!interrupt) return null
        const { id, message, toolCallId } = interrupt
        const call = lane.record.calls.find((each) => each.id === toolCallId)
        const title = TITLES[lane.side]
        return (
          <div
            key={id}
            class={`approval ${lane.side}`}
            role="group"
            aria-label={`${title}: ${message ?? ''}`}
            tabIndex={-1}
          >
            <p>
              <strong>{title}:</strong> {message}
              <code>{JSON.stringify(call?.parser.value)}</code>
            </p>
            <button class="primary" onClick={() => lane.answer(id, true)}>
              Approve
            </button>
            <button onClick={() => lane.answer(id, false)}>Deny</button>
          </div>
        )
      })}
    </div>
  )
}
