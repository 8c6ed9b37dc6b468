/** @jsxImportSource react */
import type { KeyboardEvent, RefObject } from 'react'

interface Props {
  box: RefObject<HTMLTextAreaElement | null>
  draft: string
  canSend: boolean
  canStop: boolean
  onChange: (draft: string) => void
  onSend: () => void
  onStop: () => void
}

export function Composer({ box, draft, canSend, canStop, onChange, onSend, onStop }: Props) {
  function sendOnEnter(event: KeyboardEvent) {
    // While an input method composes a word, Enter only picks that word.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    onSend()
  }

  // Stop never takes the place of Send, where the second click of a double click would hit it.
  return (
    <div className="composer">
      <textarea
        ref={box}
        aria-label="Message"
        placeholder="Write a message"
        rows={1}
        value={draft}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={sendOnEnter}
      />
      {canStop && <button onClick={onStop}>Stop</button>}
      <button className="primary" aria-disabled={!canSend} onClick={onSend}>
        Send
      </button>
    </div>
  )
}
