import { notesOf, statusOf } from './call-status.js'
import type { Lane } from './lane.js'
import { linesOf, type Call } from './record.js'
import { seconds } from './words.js'

/** One call: its arguments as they are written, its progress and its result. */
export function CallCard({ call, lane }: { call: Call; lane: Lane }) {
  const { name, progress, fraction, result, headStartMs = 0 } = call
  const { tone, label } = statusOf(call, lane)
  const typing = lane.phase === 'running' && call.turn.end === undefined && !call.parser.done
  const ok = result?.status === 'ok'
  // Calls of earlier turns fold once they have ended, to keep the live ones near the timeline.
  const current = !result || call.turn === lane.record.calls.at(-1)?.turn
  return (
    <article class={`call ${tone}`} aria-label={name}>
      <details open={current}>
        <summary>
          <h3>{name}</h3>
          {headStartMs >= 50 && <span class="chip ahead">{seconds(headStartMs)} head start</span>}
          <span class={`chip ${tone}`}>{label}</span>
        </summary>
        <Arguments call={call} typing={typing} />
        <footer>
          <progress aria-label={`Progress of ${name}`} value={ok ? 1 : fraction} />
          <p dir="auto">{result?.text ?? progress?.message}</p>
        </footer>
      </details>
      {notesOf(call, lane).map(({ kind, headline, detail, more }) => (
        <p key={headline} class={`note ${kind}`}>
          {headline}: {detail}
          {more && ` ${more}`}
        </p>
      ))}
    </article>
  )
}

/** The fields so far. Text of several lines is shown as a file, marked as far as it is checked. */
function Arguments({ call, typing }: { call: Call; typing: boolean }) {
  const fields = Object.entries(call.parser.partial)
  const checked = call.progress?.lines ?? 0
  return (
    <dl>
      {fields.map(([field, value], n) => {
        const caret = typing && n === fields.length - 1 ? 'typing' : ''
        const isFile = typeof value === 'string' && value.includes('\n')
        return (
          <div key={field} class={isFile ? 'file' : undefined}>
            <dt>{field}</dt>
            <dd class={caret}>
              {isFile
                ? linesOf(value).map((line, at) => (
                    <span key={at} class={at < checked ? 'checked' : undefined}>
                      {line}
                    </span>
                  ))
                : typeof value === 'string'
                  ? value
                  : JSON.stringify(value)}
            </dd>
          </div>
        )
      })}
    </dl>
  )
}
