import { useLayoutEffect, useRef } from 'preact/hooks'
import type { Setup } from '../api.js'
import { notesOf, statusOf } from './call-status.js'
import type { Lane } from './lane.js'
import type { Call, Span } from './record.js'
import { caveat, disclaimer, leadOf, NOISE_MS, PHASES, seconds, TITLES, verdict } from './words.js'

/** Wide enough for the script, so that the axis holds still while it plays. */
const FIRST_SCALE_MS = 14_500
const LEGEND = {
  model: 'Model',
  ahead: 'Head start',
  tool: 'Tool',
  background: 'Background',
  discarded: 'Discarded',
  rejected: 'Rejected',
}

interface Drawing {
  lane: Lane
  scale: number
}

interface Props {
  lanes: Lane[]
  setup: Setup | undefined
  /** Whether the page is waiting for the server to begin a race. */
  starting: boolean
}

/** Both runs on one time axis. */
export function Timeline({ lanes, setup, starting }: Props) {
  const longest = Math.max(...lanes.map(({ now }) => now))
  const done = lanes.every(({ phase }) => phase === 'done')
  const scale = Math.max(longest * 1.01, done ? 1000 : FIRST_SCALE_MS)
  const step = 1000 * 2 ** Math.ceil(Math.log2(scale / 6000))
  const ticks = Array.from({ length: Math.ceil((scale * 0.9) / step) }, (_, n) => n * step)
  const lead = leadOf(lanes) ?? 0
  const panel = useRef<HTMLElement>(null)
  // Each race has new lanes. One may start while the page is scrolled, or on a low screen.
  useLayoutEffect(() => {
    if (lanes.some(({ active }) => active)) panel.current?.scrollIntoView({ block: 'nearest' })
  }, [lanes])

  return (
    <section id="timeline" class="panel timeline" aria-label="Timeline" tabIndex={-1} ref={panel}>
      <header>
        <h2 aria-live="polite">{starting ? 'Starting…' : verdict(lanes)}</h2>
        {setup && <p>{disclaimer(setup)}</p>}
      </header>
      <div class="chart">
        <div class="axis" aria-hidden="true">
          {ticks.map((tick) => (
            <span key={tick} style={{ left: percent(tick / scale) }}>
              {tick / 1000} s
            </span>
          ))}
        </div>
        {lanes.map((lane) => (
          <Track
            key={lane.side}
            lane={lane}
            scale={scale}
            longest={longest}
            lead={lane.side === 'early' ? lead : 0}
          />
        ))}
      </div>
      <footer>
        <ul class="legend">
          {Object.entries(LEGEND).map(([kind, label]) => (
            <li key={kind}>
              <i class={`swatch ${kind}`} />
              {label}
            </li>
          ))}
        </ul>
        {setup && <p>{caveat(setup)}</p>}
      </footer>
    </section>
  )
}

function Track({ lane, scale, lead, longest }: Drawing & { lead: number; longest: number }) {
  const { side, now, phase, record } = lane
  return (
    <div class={`track ${side}`}>
      <div class="total">
        <h3>{TITLES[side]}</h3>
        <strong>{seconds(now)}</strong>
        <span role="status" class={phase}>
          {PHASES[phase]}
        </span>
      </div>
      {/* The transcripts below say the same in words. */}
      <div class="rows" aria-hidden="true">
        <div class="row">
          <span class="name">model</span>
          <div class="plot">
            {record.turns.map((turn, n) => (
              <Bar key={n} kind="model" span={turn} lane={lane} scale={scale} />
            ))}
          </div>
        </div>
        {record.calls.map((call) => (
          <div class="row" key={call.id}>
            <span class="name">{call.name}</span>
            <div class="plot">
              {barsOf(call, now).map((bar, n) => (
                <Bar key={n} {...bar} lane={lane} scale={scale} />
              ))}
              <Caption call={call} lane={lane} scale={scale} />
            </div>
          </div>
        ))}
        <div class="overlay">
          {phase !== 'idle' && <i class="playhead" style={{ left: percent(now / scale) }} />}
          {lead > NOISE_MS && (
            <div
              class="saved"
              style={{ left: percent(now / scale), right: percent(1 - longest / scale) }}
            >
              {lead / scale > 0.15 && (
                <>
                  <strong>{seconds(lead)}</strong> <span>sooner</span>
                </>
              )}
            </div>
          )}
        </div>
      </div>
    </div>
  )
}

/** A call's notes and progress, or its status if it has no bar, on the side with more room. */
function Caption({ call, lane, scale }: Drawing & { call: Call }) {
  const { attempts, progress, result } = call
  const from = (attempts[0]?.start ?? call.turn.end ?? lane.now) / scale
  const to = attempts.length > 0 ? (attempts.at(-1)?.end ?? lane.now) / scale : from
  const side = from > 1 - to ? 'before' : 'after'
  const style = side === 'before' ? { right: percent(1 - from) } : { left: percent(to) }
  const notes = notesOf(call, lane)
  const isBare = attempts.length === 0 && notes.length === 0
  const working = lane.active && !result ? progress?.message : undefined
  const state = isBare ? statusOf(call, lane).label : working
  return (
    <span class={`caption ${side}`} style={style}>
      {notes.map(({ kind, headline, detail }) => (
        <span key={headline} class={kind}>
          <em>{headline}</em>
          <span class="detail">: {detail}</span>{' '}
        </span>
      ))}
      {state && <span class="state">{state}</span>}
    </span>
  )
}

/** What an attempt did before the model's turn ended is its head start. */
function barsOf({ attempts, turn, backgroundAt = Infinity, result }: Call, now: number) {
  return attempts.flatMap(({ start, end = now, early, discarded }) => {
    if (discarded !== undefined) return [{ kind: 'discarded', span: { start, end } }]
    if (result?.code === 'rejected') return [{ kind: 'rejected', span: { start, end } }]
    const confirmed = early ? Math.max(start, Math.min(end, turn.end ?? now)) : start
    const left = Math.max(confirmed, Math.min(end, backgroundAt))
    return [
      { kind: 'ahead', span: { start, end: confirmed } },
      { kind: 'tool', span: { start: confirmed, end: left } },
      { kind: 'background', span: { start: left, end } },
    ].filter(({ span }) => span.end > span.start)
  })
}

function Bar({ kind, span, lane, scale }: Drawing & { kind: string; span: Span }) {
  const { start, end = lane.now } = span
  const style = { left: percent(start / scale), width: percent((end - start) / scale) }
  return <i class={`bar ${kind}`} style={style} title={seconds(end - start)} />
}

function percent(fraction: number): string {
  return `${(fraction * 100).toFixed(2)}%`
}
