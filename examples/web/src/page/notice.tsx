import { rescueFocus } from './focus.js'
import type { Race } from './race.js'

/** What has gone wrong: with the user's last action, or with a run. */
export function Notice({ race }: { race: Race }) {
  const { notices, live, info } = race
  if (notices.length === 0) return null
  const isLoaded = (live ?? info) !== undefined
  function close() {
    rescueFocus()
    if (isLoaded) race.dismiss()
    else void race.load()
  }
  return (
    <div class="notice">
      <div role="alert">
        {notices.map((notice) => (
          <p key={notice}>{notice}</p>
        ))}
      </div>
      <button onClick={close}>{isLoaded ? 'Dismiss' : 'Try again'}</button>
    </div>
  )
}
