import { CallCard } from './call-card.js'
import type { Lane } from './lane.js'
import { SUBTITLES, TITLES } from './words.js'

/** What one side has said and done. */
export function Transcript({ lane }: { lane: Lane }) {
  const { side, phase, record, problem } = lane
  return (
    <section class={`panel transcript ${side}`} aria-label={`${TITLES[side]} run`}>
      <header>
        <h2>{TITLES[side]}</h2>
        <p>{SUBTITLES[side]}</p>
      </header>
      <div class="follow">
        <div class="items">
          {phase === 'idle' && (
            <p class="empty">Press Run to send the request to both sides at once.</p>
          )}
          {record.items.map((item) =>
            'parser' in item ? (
              <CallCard key={item.id} call={item} lane={lane} />
            ) : (
              <p key={item.id} class="said" dir="auto">
                {item.text}
              </p>
            ),
          )}
          {/* A stop is no failure to keep on record, so its notice is enough. */}
          {problem && phase !== 'stopped' && (
            <p class="problem" role="alert">
              {problem}
            </p>
          )}
        </div>
      </div>
    </section>
  )
}
