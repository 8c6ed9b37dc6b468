import type { Lane } from './lane.js'
import type { Call } from './record.js'
import { seconds } from './words.js'

const ENDINGS: Record<string, string> = { ok: 'Done', denied: 'Denied', aborted: 'Stopped' }

/** One call: its arguments as they are written, its progress and its result. */
export function CallCard({ call, lane }: { call: Call; lane: Lane }) {
  const { name, attempts, progress, result, headStartMs = 0 } = call
  const [tone, label] = statusOf(call, lane)
  const typing = lane.phase === 'running' && call.turn.end === undefined && !call.parser.done
  const ok = result?.status === 'ok'
  // Calls of earlier turns fold, to keep the live ones near the timeline.
  const current = call.turn === lane.record.calls.at(-1)?.turn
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
          <progress aria-label={`Progress of ${name}`} value={ok ? 1 : fractionOf(call)} />
          <p dir="auto">{result?.text ?? progress?.message}</p>
        </footer>
      </details>
      {attempts.map(
        ({ discarded }, n) =>
          discarded !== undefined && (
            <p key={n} class="discard">
              Attempt {n + 1} discarded: {discarded}.
            </p>
          ),
      )}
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

function linesOf(text: string): string[] {
  return text.replace(/\n$/, '').split('\n')
}

/** A tool that reads a growing file cannot know its length, so the page uses what it has so far. */
function fractionOf({ progress, parser }: Call): number {
  const { content } = parser.partial
  if (progress?.lines === undefined || typeof content !== 'string') return progress?.fraction ?? 0
  return progress.lines / (linesOf(content).length + (parser.done ? 0 : 3))
}

function statusOf({ id, result, attempts, turn, parser }: Call, lane: Lane): [string, string] {
  if (result) return [result.status === 'ok' ? 'ok' : 'bad', ENDINGS[result.status] ?? 'Failed']
  if (!lane.active) return ['quiet', 'Stopped']
  if (lane.asking.some(({ toolCallId }) => toolCallId === id)) return ['asking', 'Needs approval']
  if (attempts.some(({ end }) => end === undefined)) {
    return turn.end === undefined ? ['ahead', 'Running early'] : ['running', 'Running']
  }
  if (turn.end !== undefined) return ['quiet', 'Queued']
  return ['quiet', parser.done ? 'Waiting for the model' : 'Being written']
}
