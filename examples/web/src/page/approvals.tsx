import { useLayoutEffect, useRef } from 'preact/hooks'
import { rescueFocus } from './focus.js'
import type { Lane } from './lane.js'
import { SteadyButton } from './steady-button.js'
import { TITLES } from './words.js'

/**
 * The next question of each lane. Each lane has its own column, so neither moves the other's. A new
 * question is announced but takes no focus, or keys that were meant for the cards would answer it.
 */
export function Approvals({ lanes }: { lanes: Lane[] }) {
  const dock = useRef<HTMLDivElement>(null)
  const hasJustAnswered = useRef(false)
  const asked = lanes.map(({ asking }) => asking[0]?.id ?? '').join('')
  const active = lanes.some((lane) => lane.active)
  useLayoutEffect(() => {
    const next = hasJustAnswered.current && dock.current?.querySelector<HTMLElement>('.approval')
    hasJustAnswered.current = false
    if (document.activeElement !== document.body) return
    // The question and not its button, so that a second Enter approves nothing.
    if (next) next.focus({ preventScroll: true })
    else if (!active && lanes.some(({ phase }) => phase !== 'idle')) rescueFocus()
  }, [asked, active])

  function answer(lane: Lane, id: string, approved: boolean) {
    hasJustAnswered.current = true
    lane.answer(id, approved)
  }
  return (
    <div class="approvals" aria-live="polite" ref={dock}>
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
            tabIndex={0}
          >
            <p>
              <strong>{title}:</strong> {message}
              <code>{JSON.stringify(call?.parser.value)}</code>
            </p>
            <SteadyButton class="primary" onPress={() => answer(lane, id, true)}>
              Approve
            </SteadyButton>
            <SteadyButton onPress={() => answer(lane, id, false)}>Deny</SteadyButton>
          </div>
        )
      })}
    </div>
  )
}
