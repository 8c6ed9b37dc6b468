import type { AGUIEvent, Message, RunAgentInput } from '@ag-ui/core'
import type { ThreadEvent, ThreadSnapshot, ThreadState } from '@forerun/threads'
import type { ActivityChange } from '../activity.js'
import { outputState } from '../structured-answer.js'
import { keyOf, OpenCalls } from './open-calls.js'
import { isCurrent, Page } from './page.js'
import { replay } from './replay.js'
import { ReplyWriter, type ReplyEvent } from './reply-writer.js'
import type { Submitted } from './submit.js'
import { wireMessages, type Entry } from './wire-messages.js'

interface Settings {
  input: RunAgentInput
  submitted: Submitted | undefined
  showsOutput: boolean
}

type Events = Generator<AGUIEvent>

/** Writes what a watcher of a thread gets as AG-UI events. */
export class ThreadWriter {
  state: Pick<ThreadState, 'status' | 'pending' | 'agent' | 'lastRun'>
  readonly calls: OpenCalls
  readonly #settings: Settings
  readonly #page: Page
  readonly #stored = new Map<string, Entry>()
  readonly #queued = new Map<string, Entry>()
  /** The turns that this response has begun. */
  readonly #written = new Set<string>()
  readonly #removed = new Set<string>()
  #reply: ReplyWriter | undefined
  #hasBegun = false

  constructor(settings: Settings, snapshot: ThreadSnapshot) {
    this.state = snapshot
    this.#settings = settings
    this.#page = new Page(settings.input.messages)
    this.calls = new OpenCalls(({ messageId, callId }) => {
      const { message } = this.#stored.get(messageId) ?? {}
      const calls = message?.role === 'assistant' ? message.toolCalls : undefined
      return calls?.find((call) => call.callId === callId)?.toolName
    })
  }

  /** The messages that a guardrail has taken off the page. */
  get refusedIds(): string[] {
    const ids = new Set([...(this.#settings.submitted?.sent ?? []), ...this.#removed])
    return [...ids].filter((id) => !this.#stored.has(id) && !this.#queued.has(id))
  }

  write(event: ThreadEvent): Events {
    return this.#noted(this.#write(event))
  }

  /** Ends all that is open, and leaves the page as a reload would find it. */
  close(): Events {
    return this.#noted(this.#close())
  }

  *#noted(events: Iterable<AGUIEvent>): Events {
    for (const event of events) {
      this.#page.note(event)
      yield event
    }
  }

  *#begin(snapshot: ThreadSnapshot): Events {
    const { input, submitted } = this.#settings
    // A second snapshot means that the thread was deleted.
    const before = this.#hasBegun ? undefined : submitted?.before
    if (this.#hasBegun) yield* this.#forgetAll()
    this.#hasBegun = true
    this.state = snapshot
    const all = entriesOf(snapshot)
    const stored = all.filter(({ queued }) => !queued)
    // What the agent has done since the request came goes out as events, however fast it was.
    const old = new Set((before ?? snapshot).details.map(({ id }) => id))
    const from = stored.findLastIndex((entry) => old.has(entry.id) || isUsers(entry)) + 1
    for (const entry of stored.slice(0, from)) this.#stored.set(entry.id, entry)

    const mayBeCurrent = before && before.status !== 'running'
    if (!mayBeCurrent || !isCurrent(input.messages, this.#wire(), before.pending.map(keyOf))) {
      yield* this.#show()
    }
    // The page goes on showing a call that was just decided on.
    yield* this.calls.ask(before?.pending ?? [])
    this.calls.keepAsking(snapshot.pending)
    for (const event of replay(stored.slice(from), snapshot)) yield* this.#write(event)
    for (const entry of all) if (entry.queued) this.#queued.set(entry.id, entry)
    if ([...this.#queued.keys()].some((id) => !this.#page.has(id))) yield* this.#show()
  }

  #write(event: ThreadEvent): Iterable<AGUIEvent> {
    switch (event.type) {
      case 'snapshot':
        return this.#begin(event)
      case 'status':
        this.state = { ...event, pending: this.state.pending }
        return []
      case 'pending':
        this.state = { ...this.state, pending: event.pending }
        return this.calls.ask(event.pending)
      case 'message':
        return this.#store(event)
      case 'message-removed':
        if (this.#page.has(event.id)) this.#removed.add(event.id)
        return this.#takeBack(event.id)
      case 'reply-discard':
        return this.#takeBack(event.messageId)
      case 'text-delta': {
        const { messageId, parentCallId: callId, delta } = event
        return callId ? this.calls.of({ messageId, callId }).innerText(delta) : this.#stream(event)
      }
      case 'tool-call-start':
        if (event.parentCallId) return this.calls.begin(event).announce(event.args)
        // Its inner agent will need its name.
        this.calls.of(event)
        return this.#stream(event)
      case 'reasoning-delta':
      case 'tool-call-delta':
        return this.#stream(event)
      case 'tool-start': {
        const isWriting = this.#reply?.messageId === event.messageId && !event.parentCallId
        return this.calls.of(event).start(event.attempt, isWriting)
      }
      case 'tool-progress':
      case 'tool-discard':
      case 'tool-background':
        return this.calls.of(event).change(event as ActivityChange)
      case 'tool-end':
        return this.#endCall(event)
    }
  }

  *#stream(event: ReplyEvent): Events {
    const { messageId } = event
    if (this.#reply?.messageId !== messageId) {
      yield* this.#endReply()
      const { input, showsOutput } = this.#settings
      const showOutput = showsOutput
        ? (value: object) => [outputState(input.state, value)]
        : undefined
      this.#reply = new ReplyWriter(messageId, { name: this.state.agent, showOutput })
      this.#written.add(messageId)
      yield this.#reply.start()
    }
    yield* this.#reply.write(event)
  }

  *#endReply(): Events {
    const reply = this.#reply
    this.#reply = undefined
    if (reply) yield* reply.end()
  }

  *#store(entry: Entry): Events {
    const { id } = entry
    this.#queued.delete(id)
    ;(entry.queued ? this.#queued : this.#stored).set(id, entry)
    if (this.#reply?.messageId === id) yield* this.#endReply()
    // It was sent from another page.
    if (isUsers(entry) && !this.#page.has(id)) yield* this.#show()
  }

  *#endCall(event: Extract<ThreadEvent, { type: 'tool-end' }>): Events {
    const call = this.calls.of(event)
    // Inner calls that ended before this response began: how, no message says.
    const lost = this.calls.takeOpen(({ id }) => id.startsWith(`${keyOf(event)}/`))
    for (const inner of lost) yield* inner.close(false)
    yield* call.end(event, this.#written.has(event.messageId))
    const isWriting = this.#reply?.messageId === event.messageId && !call.parent
    if (isWriting) this.#reply?.results.push(call.result(event))
    // A background call's end comes again when the model gets it.
    else if (call.parent || !this.#page.hasResultOf(call.id)) yield call.result(event)
    for (const { id } of lost) this.#page.drop(id)
    if (lost.length > 0) yield* this.#show()
  }

  /** Takes a message off the page, with its calls. */
  *#takeBack(id: string): Events {
    const { input, showsOutput } = this.#settings
    if (this.#reply?.messageId === id) yield* this.#endReply()
    yield* this.calls.forget(id)
    if (showsOutput && this.#written.has(id)) yield outputState(input.state, undefined)
    this.#stored.delete(id)
    this.#queued.delete(id)
    this.#page.drop(id)
    yield* this.#show()
  }

  *#forgetAll(): Events {
    yield* this.#endReply()
    for (const id of [...this.#stored.keys(), ...this.#written]) {
      yield* this.calls.forget(id)
      this.#page.drop(id)
    }
    this.#stored.clear()
    this.#queued.clear()
  }

  *#close(): Events {
    const { input, showsOutput } = this.#settings
    const { status, lastRun } = this.state
    yield* this.#endReply()
    yield* this.calls.close(status === 'waiting')
    if (!this.#page.isInOrder(this.#wire())) yield* this.#show()
    // The answer was written before the request came, so the page's state lacks it.
    const output = lastRun?.status === 'completed' && this.#written.size === 0 && lastRun.output
    if (showsOutput && output && typeof output === 'object') yield outputState(input.state, output)
  }

  #show(): Events {
    return this.#page.show(this.#wire(), this.#wire(this.#queued))
  }

  #wire(entries = this.#stored): Message[] {
    return wireMessages(entries.values(), this.#settings.showsOutput)
  }
}

function entriesOf({ messages, details }: ThreadState): Entry[] {
  return messages.map((message, at) => ({ id: '', ...details[at], message }))
}

function isUsers({ message, fromRunner }: Entry): boolean {
  return message.role === 'user' && !fromRunner
}
