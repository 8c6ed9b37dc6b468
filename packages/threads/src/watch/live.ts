import type { LiveCall } from '../types.js'

/** A piece of what the model writes. */
export type Piece =
  | { type: 'text-delta' | 'reasoning-delta'; delta: string }
  | { type: 'tool-call-start'; callId: string; toolName: string }
  | { type: 'tool-call-delta'; callId: string; delta: string }

/** One request's reply, as far as it has streamed. */
export interface LiveReply {
  messageId: string
  /** Tells apart the tries at one message. */
  tryId: string
  /** The revision of the thread that it follows. A watcher is shown that first. */
  follows: number
  /** Only ever appended to. */
  pieces: Piece[]
}

/** A call with what a watcher needs to tell a change. It is replaced, and never changed. */
export interface TrackedCall extends LiveCall {
  /** The try whose reply made the call, while that reply may still be dropped. */
  tryId?: string
  /** Counts its progress updates. */
  updates: number
}

/** What a run is doing right now. It is not kept. */
export interface Live {
  /** The claim under which the run does it. */
  claim: string
  reply: LiveReply | undefined
  /** By `callKey`. */
  calls: Map<string, TrackedCall>
}

/** Servers may use a call's id again in a later turn. */
export function callKey({ messageId, callId }: Pick<LiveCall, 'messageId' | 'callId'>): string {
  return `${messageId} ${callId}`
}

/** Joins neighbours that add to the same text. */
export function merged(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = []
  for (const piece of pieces) {
    const last = joined.at(-1)
    const isSameText = last?.type === piece.type && callIdOf(last) === callIdOf(piece)
    if (isSameText && 'delta' in last && 'delta' in piece) last.delta += piece.delta
    else joined.push({ ...piece })
  }
  return joined
}

function callIdOf(piece: Piece): string | undefined {
  return 'callId' in piece ? piece.callId : undefined
}
