import { throttleProgress } from '@forerun/hooks'
import type { ToolTurnEvent, TurnCall } from '@forerun/tool-context'

/** The output of a preliminary tool result that carries progress. */
export interface ToolProgress<Data = unknown> {
  type: 'tool-progress'
  /** What the tool passed to `sendProgress`, or yielded. */
  data: Data
}

/** A call's latest progress, as a data part of a chat. Its id is that of the call. */
export interface ProgressPart<Name = string, Data = unknown> {
  type: 'data-progress'
  id: string
  /** There is no `data` once the attempt that sent it has been thrown away. */
  data: { toolName: Name; data?: Data }
}

/** What `createUIMessageStream` gives to its `execute`. */
export interface ProgressWriter {
  write(part: never): void
}

/** Tells progress from the tool's result, which the AI SDK also sends once as preliminary. */
export function isToolProgress(output: unknown): output is ToolProgress {
  return (
    typeof output === 'object' &&
    output !== null &&
    'type' in output &&
    output.type === 'tool-progress'
  )
}

/** The preliminary results of one call. */
interface Feed {
  latest?: ToolProgress | undefined
  isConfirmed?: true
  wake?: () => void
}

/**
 * Takes the progress of a step's calls to the page. A writer gets it at once. Without one it goes
 * out as preliminary results, which would pass for the end of a call that is not yet confirmed.
 */
export class StepProgress {
  readonly #writer: ProgressWriter | undefined
  readonly #feeds = new WeakMap<TurnCall, Feed>()
  readonly #throttle = throttleProgress((data: unknown, call: TurnCall) => {
    if (this.#writer) this.#write(call, { data })
    else this.#change(call, { latest: { type: 'tool-progress', data } })
  })
  readonly #written = new WeakSet<TurnCall>()
  /** For each call that has sent progress. */
  readonly #isAborted = new WeakMap<TurnCall, boolean>()

  constructor(writer: ProgressWriter | undefined) {
    this.#writer = writer
  }

  static wants(type: ToolTurnEvent['type']): boolean {
    return type === 'tool-progress' || type === 'tool-discard' || type === 'tool-end'
  }

  /** What an attempt has shown stays if a person `isAsked` about its call, as a diff should. */
  read(event: ToolTurnEvent, call: TurnCall, isAsked: () => boolean): void {
    if (event.type === 'tool-progress') this.#push(call, event.data)
    else if (event.type === 'tool-end') this.#throttle.flush(call)
    else if (event.type === 'tool-discard') {
      if (isAsked()) this.#throttle.flush(call)
      else this.#clear(call)
    }
  }

  confirmed(call: TurnCall): void {
    this.#change(call, { isConfirmed: true })
  }

  /** Yields a call's preliminary results until `ending` settles, and returns what that gives. */
  async *follow<End>(call: TurnCall, ending: Promise<End>): AsyncGenerator<ToolProgress, End> {
    const feed = this.#change(call, {})
    const state = { isOver: false }
    const finish = () => {
      state.isOver = true
      feed.wake?.()
    }
    void ending.then(finish, finish)
    for (;;) {
      const { latest, isConfirmed } = feed
      if (latest && isConfirmed) {
        feed.latest = undefined
        yield latest
      } else if (state.isOver) return ending
      else await new Promise<void>((wake) => (feed.wake = wake))
    }
  }

  /** After an abort the SDK does not wait for a call's last events, so its timer has to go at once. */
  #push(call: TurnCall, data: unknown): void {
    if (!this.#isAborted.has(call)) {
      this.#isAborted.set(call, false)
      void call.ended.then(({ status }) => {
        if (status !== 'aborted') return
        this.#isAborted.set(call, true)
        this.#throttle.flush(call)
      })
    }
    if (!this.#isAborted.get(call)) this.#throttle.push(call, data)
  }

  #clear(call: TurnCall): void {
    this.#throttle.drop(call)
    this.#change(call, { latest: undefined })
    if (this.#written.has(call)) this.#write(call, {})
  }

  #write(call: TurnCall, update: { data?: unknown }): void {
    this.#written.add(call)
    const data = { toolName: call.tool.name, ...update }
    const part: ProgressPart = { type: 'data-progress', id: call.callId, data }
    this.#writer?.write(part as never)
  }

  #change(call: TurnCall, changes: Feed): Feed {
    const feed = Object.assign(this.#feeds.get(call) ?? {}, changes)
    this.#feeds.set(call, feed)
    feed.wake?.()
    return feed
  }
}
