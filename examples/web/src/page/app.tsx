import { useEffect, useState } from 'preact/hooks'
import { Approvals } from './approvals.js'
import { Controls } from './controls.js'
import { Notice } from './notice.js'
import { Race } from './race.js'
import { Timeline } from './timeline.js'
import { Transcript } from './transcript.js'
import { KINDS } from './words.js'

/** The whole page. Text from a model or a tool only ever goes into text nodes and labels. */
export function App() {
  const race = useRace()
  const dragging = useWindowEvents(race)
  const { lanes, cassette } = race
  const setup = race.info ?? race.live
  return (
    <main>
      <header class="masthead">
        <h1>
          <i class="mark" />
          Forerun
        </h1>
        <p>One request, run twice. The only difference is when the tools run.</p>
        {setup && (
          <span class="badge">
            <strong>{KINDS[setup.kind]}</strong> {cassette && `${cassette.name} · `}
            {setup.model}
          </span>
        )}
      </header>
      {setup && <Controls race={race} />}
      <Timeline lanes={lanes} setup={setup} starting={race.starting} />
      <div class="transcripts">
        {lanes.map((lane) => (
          <Transcript key={lane.side} lane={lane} />
        ))}
      </div>
      <div class="dock">
        <Notice race={race} />
        <Approvals lanes={lanes} />
      </div>
      {dragging && <div class="drop">Drop a cassette to replay it</div>}
    </main>
  )
}

/** Draws at most once a frame: after any change, and all the time while a clock runs. */
function useRace(): Race {
  const [, setFrame] = useState(0)
  const [race] = useState(() => {
    let asked = false
    const draw = () => {
      asked = false
      // Not the frame's time, which two frames can share. The second would then draw nothing.
      setFrame((count) => count + 1)
      if (made.lanes.some(({ phase }) => phase === 'running')) ask()
    }
    const ask = () => {
      if (!asked) requestAnimationFrame(draw)
      asked = true
    }
    const made = new Race(ask)
    return made
  })
  return race
}

/** Escape stops, and a dropped file replays. It gives whether a file is over the page. */
function useWindowEvents(race: Race): boolean {
  const [dragging, setDragging] = useState(false)
  useEffect(() => {
    const listening = new AbortController()
    const on = <Name extends keyof WindowEventMap>(
      name: Name,
      listener: (event: WindowEventMap[Name]) => void,
    ) => window.addEventListener(name, listener, { signal: listening.signal })

    on('keydown', ({ key }) => {
      if (key === 'Escape') race.stop()
    })
    on('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setDragging(true)
    })
    on('dragleave', ({ relatedTarget }) => {
      if (!relatedTarget) setDragging(false)
    })
    on('drop', (event) => {
      setDragging(false)
      const cassette = event.dataTransfer?.files[0]
      if (!cassette) return
      event.preventDefault()
      void race.start({ cassette })
    })
    return () => listening.abort()
  }, [race])
  return dragging
}
