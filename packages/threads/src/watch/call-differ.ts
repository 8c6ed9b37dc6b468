import type { ToolMessage } from '@forerun/runner'
import { ownContent } from '@forerun/runner/journal'
import { detailsOf, type StoredMessage } from '../record/layout.js'
import type { CallEnding, CallRef, LiveCall, ThreadEvent } from '../types.js'
import { callKey, type Live, type TrackedCall } from './live.js'

/** What one watcher has been told of calls. Each call that it has heard of gets exactly one end. */
export class CallDiffer {
  readonly #events: ThreadEvent[]
  /** The calls without a stored result. */
  readonly #told = new Map<string, TrackedCall>()
  /** The calls whose result is stored, of which the live state can say nothing new. */
  readonly #closed = new Set<string>()
  /** A late result answers a `wait` call, and does not name its own tool. */
  readonly #inBackground = new Map<string, string>()
  #claim: string | undefined

  constructor(events: ThreadEvent[]) {
    this.#events = events
  }

  /** The calls for a snapshot. */
  told(): LiveCall[] {
    return [...this.#told.values()].map(({ tryId, updates, ...call }) => call)
  }

  /** Notes a message that the watcher has had in its snapshot. */
  noteStored({ message, callMessageId: messageId }: StoredMessage): void {
    if (message.role !== 'tool' || !messageId) return
    const key = callKey({ messageId, callId: message.resultOf ?? message.callId })
    if (message.running) this.#inBackground.set(key, message.toolName)
    else this.#closed.add(key)
  }

  /** Tells of a stored result, after the last progress of its call. */
  addResult(stored: StoredMessage & { message: ToolMessage }, live: Live | undefined): void {
    const { message, callMessageId: messageId } = stored
    if (!messageId) return
    const callId = message.resultOf ?? message.callId
    const key = callKey({ messageId, callId })
    if (this.#closed.has(key)) return
    const ref = { messageId, callId, toolName: this.#inBackground.get(key) ?? message.toolName }
    this.diff(live, (call) => isWithin(callKey(call), key))
    if (message.running && !this.#inBackground.has(key)) {
      this.#events.push({ type: 'tool-background', ...ref })
    }
    this.noteStored(stored)
    if (message.running && !stored.end) return
    const { status = 'ok', rejected, result } = detailsOf(stored)
    this.#closed.add(key)
    this.#dropInner(key)
    const ending = stored.end ?? {
      status,
      content: ownContent(message),
      ...(rejected && { rejected }),
      ...(result !== undefined && { result }),
    }
    if (!this.#told.get(key)?.end) this.#events.push({ type: 'tool-end', ...ref, ...ending })
    this.#told.delete(key)
  }

  /** Tells of what has changed in the calls that are `due`. */
  diff(live: Live | undefined, isDue: (call: TrackedCall) => boolean): void {
    if (live && live.claim !== this.#claim) this.#beginClaim(live.claim)
    const ended: TrackedCall[] = []
    for (const [key, call] of live?.calls ?? []) {
      const before = this.#told.get(key)
      if (before === call || !isDue(call) || this.#isClosed(call)) continue
      // An end is told afterwards, so that it follows the ends of the call's inner calls.
      const { end, ...open } = call
      if (before?.end && end) continue
      this.#diffCall(key, before, open)
      this.#told.set(key, end ? open : call)
      if (end) ended.unshift(call)
    }
    for (const call of ended) {
      this.#end(callKey(call), refOf(call), call.end as CallEnding)
      this.#told.set(callKey(call), call)
    }
  }

  /** Forgets the calls of a reply that was discarded. */
  forget(messageId: string): void {
    for (const [key, call] of this.#told) if (call.messageId === messageId) this.#told.delete(key)
    const prefix = callKey({ messageId, callId: '' })
    for (const key of this.#closed) if (key.startsWith(prefix)) this.#closed.delete(key)
  }

  #diffCall(key: string, told: TrackedCall | undefined, call: TrackedCall): void {
    const ref = refOf(call)
    const { messageId, callId, attempt, args, text = '' } = call
    // An inner agent may use an id again, once the call that had it has ended.
    const before = told?.end ? undefined : told
    if (call.parentCallId && (!before || (args && !before.args))) {
      this.#events.push({ type: 'tool-call-start', ...ref, ...(args !== undefined && { args }) })
    }
    const isSameAttempt = before?.attempt === attempt
    if (!isSameAttempt && before?.attempt !== undefined) {
      this.#dropInner(key)
      this.#events.push({ type: 'tool-discard', ...ref, attempt: before.attempt })
    }
    if (attempt !== undefined) {
      if (!isSameAttempt) this.#events.push({ type: 'tool-start', ...ref, attempt })
      if (call.progress !== undefined && !(isSameAttempt && call.updates === before?.updates)) {
        this.#events.push({ type: 'tool-progress', ...ref, attempt, data: call.progress })
      }
    }
    const delta = text.slice(isSameAttempt ? before?.text?.length : 0)
    if (delta) this.#events.push({ type: 'text-delta', messageId, parentCallId: callId, delta })
  }

  #end(key: string, ref: CallRef, ending: CallEnding): void {
    this.#dropInner(key)
    this.#events.push({ type: 'tool-end', ...ref, ...ending })
  }

  /** Another process counts attempts and updates from the start. */
  #beginClaim(claim: string): void {
    this.#claim = claim
    for (const [key, call] of this.#told) {
      const { attempt, progress, text, ...kept } = call
      if (attempt === undefined || call.end) continue
      this.#events.push({ type: 'tool-discard', ...refOf(call), attempt })
      this.#told.set(key, kept)
    }
  }

  /** Ends what is left of an inner agent's calls, whose ends no message will ever hold. */
  #dropInner(outer: string): void {
    for (const [key, call] of this.#told) {
      if (key === outer || !isWithin(key, outer)) continue
      this.#told.delete(key)
      if (call.end) continue
      const content = 'The agent that made this call has stopped.'
      this.#events.push({ type: 'tool-end', ...refOf(call), status: 'aborted', content })
    }
  }

  #isClosed({ messageId, callId, parentCallId }: TrackedCall): boolean {
    const outermost = callKey({ messageId, callId: parentCallId?.replace(/\/.*/s, '') ?? callId })
    return this.#closed.has(outermost) || (!!parentCallId && !!this.#told.get(outermost)?.end)
  }
}

function refOf({ messageId, callId, toolName, parentCallId }: CallRef): CallRef {
  return { messageId, callId, toolName, ...(parentCallId !== undefined && { parentCallId }) }
}

function isWithin(key: string, outer: string): boolean {
  return key === outer || key.startsWith(`${outer}/`)
}
