import { REJECTED } from '../api.js'
import type { Lane } from './lane.js'
import type { Call } from './record.js'

/** Where a call stands. The tone is a class of its card and of its chip. */
export interface Status {
  tone: 'quiet' | 'ahead' | 'running' | 'background' | 'asking' | 'ok' | 'bad'
  label: string
}

/** Something notable that happened to a call. It stays on the card and in the timeline. */
export interface Note {
  kind: 'discard' | 'background' | 'rejected' | 'denied' | 'differs'
  headline: string
  /** A sentence, for which a narrow timeline has no room. */
  detail: string
  /** Another, for the card alone. */
  more?: string
}

const ENDINGS: Partial<Record<string, Status>> = {
  ok: { tone: 'ok', label: 'Done' },
  denied: { tone: 'bad', label: 'Denied' },
  aborted: { tone: 'bad', label: 'Stopped' },
}

/** The first rule that fits gives the status. */
export function statusOf(call: Call, lane: Lane): Status {
  const { id, result, attempts, turn, parser, backgroundAt } = call
  if (result?.code === 'rejected') return { tone: 'bad', label: 'Rejected' }
  if (result) return ENDINGS[result.status] ?? { tone: 'bad', label: 'Failed' }
  if (!lane.active) return { tone: 'quiet', label: 'Stopped' }
  if (lane.asking.some(({ toolCallId }) => toolCallId === id)) {
    return { tone: 'asking', label: 'Needs approval' }
  }
  if (backgroundAt !== undefined) return { tone: 'background', label: 'In the background' }
  const confirmed = turn.end !== undefined
  if (attempts.some(({ end }) => end === undefined)) {
    return confirmed
      ? { tone: 'running', label: 'Running' }
      : { tone: 'ahead', label: 'Running early' }
  }
  if (confirmed) return { tone: 'quiet', label: 'Queued' }
  return { tone: 'quiet', label: parser.done ? 'Waiting for the model' : 'Being written' }
}

/** A call's notes, oldest first. */
export function notesOf(call: Call, lane: Lane): Note[] {
  const { backgroundAt, result, recordedOk, parser } = call
  const notes = discardsOf(call, lane)
  if (backgroundAt !== undefined) {
    const detail = 'the model goes on, and gets the result later.'
    notes.push({ kind: 'background', headline: 'Background call', detail })
  }
  if (result?.code === 'rejected') {
    notes.push({
      kind: 'rejected',
      headline: 'Rejected by the tool',
      detail: result.text.replace(REJECTED, ''),
      more: parser.done
        ? 'The model had written the whole call for nothing.'
        : 'The model was stopped, and did not write the rest.',
    })
  }
  if (result?.status === 'denied') {
    notes.push({ kind: 'denied', headline: 'Denied by you', detail: 'the tool did not run.' })
  }
  if (result && typeof recordedOk === 'boolean' && recordedOk !== (result.status === 'ok')) {
    notes.push({
      kind: 'differs',
      headline: 'Differs from the recording',
      detail: `there this call ${recordedOk ? 'succeeded' : 'was denied or failed'}.`,
      more: `The model's next words are still the recorded ones.`,
    })
  }
  return notes
}

function discardsOf({ attempts, result }: Call, lane: Lane): Note[] {
  const wasCutOff = result ? result.status === 'aborted' : !lane.active
  const cause = lane.phase === 'stopped' ? 'the run was stopped' : 'the turn broke off'
  return attempts.flatMap(({ discarded }, n): Note[] => {
    if (discarded === undefined) return []
    // The server gives a reason only if that names a field. This one the page can see for itself.
    const isLast = n === attempts.length - 1
    const why = wasCutOff && isLast ? `${cause} while the model was writing` : discarded
    return [{ kind: 'discard', headline: `Attempt ${n + 1} discarded`, detail: `${why}.` }]
  })
}
