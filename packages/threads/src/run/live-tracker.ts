import type { RunEvent } from '@forerun/runner'
import type { JournalFollower } from '@forerun/runner/journal'
import { toJson } from '../json.js'
import { turnMessageId } from '../record/layout.js'
import type { CallRef } from '../types.js'
import { callKey, type Live, type Piece, type TrackedCall } from '../watch/live.js'

/** A larger result is left out of the thread. Its message still holds what the model was shown. */
export const MAX_RESULT_LENGTH = 2 ** 20

/** Works out from a run's events what it is doing right now. */
export class LiveTracker {
  readonly live: Live
  readonly #runId: string
  #turns: number
  /** The message of each of the outermost run's calls, by the call's id. */
  readonly #messageIds = new Map<string, string>()
  /** For each inner run, by its id: the call that it serves. */
  readonly #served = new Map<string, CallRef>()

  constructor(claim: string, runId: string, follower: JournalFollower) {
    this.live = { claim, reply: undefined, calls: new Map() }
    this.#runId = runId
    this.#turns = follower.turns
    for (const { id, turn } of follower.openCalls()) {
      this.#messageIds.set(id, turnMessageId(runId, turn))
    }
  }

  /** The message with a call, or with the outermost call that it serves. */
  messageIdOf(callId: string): string {
    const outermost = this.#messageIds.has(callId) ? callId : callId.replace(/(#\d+)?\/.*/s, '')
    return this.#messageIds.get(outermost) ?? ''
  }

  /** Takes one event. `revision` is that of the thread by now. */
  add(event: RunEvent, revision: number): void {
    if (event.parentCallId === undefined) this.#addOwn(event, revision)
    else this.#addInner(event, event.parentCallId)
    if (!('tool' in event)) return
    const call = this.#refOf(event, event.callId, event.tool.name)
    if (event.type === 'tool-start') this.#restart(call, { attempt: event.attempt })
    else if (event.type === 'tool-discard') this.#restart(call, {})
    else if (event.type === 'tool-progress') {
      const { updates = 0 } = this.live.calls.get(callKey(call)) ?? {}
      this.#update(call, { progress: toJson(event.data) ?? null, updates: updates + 1 })
    } else if (event.type === 'tool-end') {
      const { status, content } = event
      const result = toJson(event.result, MAX_RESULT_LENGTH)
      const rejected = event.error?.code === 'rejected' && { rejected: true as const }
      this.#update(call, {
        end: { status, content, ...rejected, ...(result !== undefined && { result }) },
      })
    }
  }

  #addOwn(event: RunEvent, revision: number): void {
    const { live } = this
    if (event.type === 'model-start') {
      const messageId = turnMessageId(this.#runId, this.#turns + 1)
      this.#forgetEndedCalls(messageId)
      live.reply = { messageId, tryId: crypto.randomUUID(), follows: revision, pieces: [] }
    } else if (event.type === 'model-end') this.#turns++
    const piece = pieceOf(event)
    if (!piece || !live.reply) return
    live.reply.pieces.push(piece)
    if (piece.type === 'tool-call-start') this.#messageIds.set(piece.callId, live.reply.messageId)
  }

  #addInner(event: RunEvent, parentCallId: string): void {
    const { runId, parentRunId = '' } = event
    const served = this.#served.get(runId) ?? this.#refOf({ runId: parentRunId }, parentCallId, '')
    this.#served.set(runId, served)
    const outer = this.live.calls.get(callKey(served))
    if (!outer) return
    if (event.type === 'text-delta') this.#update(outer, { text: (outer.text ?? '') + event.delta })
    if (event.type !== 'model-end') return
    if (event.message.content && event.message.toolCalls)
      this.#update(outer, { text: `${outer.text ?? ''}\n\n` })
    for (const { callId, toolName, args } of event.message.toolCalls ?? []) {
      const call = this.#refOf(event, callId, toolName)
      // An earlier turn of the inner agent may have used this id.
      if (this.live.calls.get(callKey(call))?.args) this.live.calls.delete(callKey(call))
      this.#update(call, { args })
    }
  }

  #refOf({ runId }: { runId: string }, callId: string, toolName: string): CallRef {
    const served = this.#served.get(runId)
    if (!served) return { messageId: this.#messageIds.get(callId) ?? '', callId, toolName }
    const { messageId, callId: parentCallId } = served
    return { messageId, callId: `${parentCallId}/${callId}`, toolName, parentCallId }
  }

  #update(ref: CallRef, changes: Partial<TrackedCall>): void {
    const { calls, reply } = this.live
    const tryId = reply?.messageId === ref.messageId ? reply.tryId : undefined
    const before = calls.get(callKey(ref)) ?? { ...ref, updates: 0, ...(tryId && { tryId }) }
    calls.set(callKey(ref), { ...before, ...changes })
  }

  /** Nothing of an earlier attempt holds: neither its progress, nor what its inner agent did. */
  #restart(ref: CallRef, changes: Partial<TrackedCall>): void {
    const { calls } = this.live
    const key = callKey(ref)
    for (const other of calls.keys()) if (other.startsWith(`${key}/`)) calls.delete(other)
    const before = calls.get(key)
    if (before) {
      const { attempt, progress, text, end, ...kept } = before
      calls.set(key, kept)
    }
    this.#update(ref, changes)
  }

  /**
   * By a new request, the messages hold all that has ended, and a try at the same message is void.
   * Those of the last turn stay a while longer, for a watcher that is still reading it.
   */
  #forgetEndedCalls(messageId: string): void {
    const { calls, reply } = this.live
    for (const [key, call] of calls) {
      const outermost = calls.get(callKey({ ...call, callId: call.callId.replace(/\/.*/s, '') }))
      const isOver = !outermost || (outermost.end && call.messageId !== reply?.messageId)
      if (isOver || call.messageId === messageId) calls.delete(key)
    }
  }
}

function pieceOf(event: RunEvent): Piece | undefined {
  const { type } = event
  if (type === 'text-delta' || type === 'reasoning-delta') return { type, delta: event.delta }
  if (type === 'tool-call-delta') return { type, callId: event.callId, delta: event.delta }
  if (type === 'tool-call-start') return { type, callId: event.callId, toolName: event.toolName }
  return undefined
}
