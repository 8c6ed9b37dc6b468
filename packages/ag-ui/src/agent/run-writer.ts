import { EventType, type AGUIEvent, type UserMessage } from '@ag-ui/core'
import type { RunEvent } from '@forerun/runner'
import { publicError } from '@forerun/runner/http'
import { HistoryMarks } from './history-marks.js'
import { Lane } from './lane.js'
import type { InnerPlace, Place } from './pauses.js'
import type { ClientThread } from './client-thread.js'

/** Writes the events of a run as AG-UI events. An inner agent becomes a subagent. */
export class RunWriter {
  readonly marks: HistoryMarks
  /** Whether the run has done anything that the client was told of. */
  hasWritten = false
  readonly #thread: ClientThread
  readonly #outer: Lane
  readonly #inner = new Map<string, Lane>()
  /** The inner runs that wait for an approval, by their paths. */
  #paused = new Map<string, InnerPlace>()
  #heard: string[] = []

  constructor(thread: ClientThread) {
    this.#thread = thread
    this.#outer = new Lane(thread)
    this.marks = new HistoryMarks(thread, this.#outer)
  }

  /** Where the client's thread stands, for a pause. */
  get place(): Place | undefined {
    const { place } = this.#outer
    return place && { ...place, inner: [...this.#paused], heard: this.#heard }
  }

  /** The client's ids of the last turn's calls that have not begun, when that turn has paused. */
  get waitingCallIds(): string[] {
    const { turn } = this.#outer
    const paths = [...this.#paused.keys()]
    const begun = turn?.ids.calls.filter(([callId]) => paths.includes(`${callId}/`))
    return turn?.openCallIds.filter((id) => !begun?.some((call) => call[1] === id)) ?? []
  }

  /** Goes on from where an earlier response paused, with what the user has said since. */
  resume(place: Place, said: UserMessage[]): void {
    const { turn, inner = [], heard = [] } = place
    this.#outer.resume(place)
    this.#paused = new Map(inner)
    this.#heard = [...heard, ...said.map(({ id }) => id)]
    this.marks.begin(said, this.#heard.at(-1) ?? turn.messageId)
  }

  async *write(event: RunEvent): AsyncGenerator<AGUIEvent> {
    const timestamp = Math.round(event.time)
    const { parentCallId } = event
    const events =
      parentCallId === undefined ? this.#writeOuter(event) : this.#writeInner(event, parentCallId)
    for await (const written of events) {
      this.hasWritten = true
      yield { ...written, timestamp }
    }
  }

  /** Ends the inner runs and the turn whose last events never came, because the protocol leaves nothing open. */
  async *close(): AsyncGenerator<AGUIEvent> {
    for (const { subagent, turn } of [...this.#inner.values()].reverse()) {
      const subagentRunId = subagent?.subagentRunId ?? ''
      for await (const written of turn?.end() ?? [])
        yield { ...written, subagentRunId } as AGUIEvent
      yield { type: EventType.SUBAGENT_ERROR, subagentRunId, ...publicError(undefined) }
    }
    this.#inner.clear()
    yield* this.#outer.turn?.end() ?? []
  }

  async *#writeOuter(event: RunEvent): AsyncGenerator<AGUIEvent> {
    yield* this.marks.write(event)
    yield* this.#outer.write(event)
  }

  async *#writeInner(event: RunEvent, parentCallId: string): AsyncGenerator<AGUIEvent> {
    const { type, runId } = event
    if (type === 'agent-start' && !this.#inner.has(runId)) yield this.#start(event, parentCallId)
    const lane = this.#inner.get(runId)
    if (!lane?.subagent) return
    const { subagentRunId, path } = lane.subagent
    for await (const written of lane.write(event)) yield { ...written, subagentRunId } as AGUIEvent
    if (type !== 'agent-end' && type !== 'agent-error') return

    this.#inner.delete(runId)
    if (type === 'agent-error') {
      yield { type: EventType.SUBAGENT_ERROR, subagentRunId, ...publicError(event.error) }
    } else if (event.status === 'paused' && lane.place) {
      this.#paused.set(path, { subagentRunId, ...lane.place })
      yield { type: EventType.SUBAGENT_FINISHED, subagentRunId, outcome: { type: 'suspended' } }
    } else yield { type: EventType.SUBAGENT_FINISHED, subagentRunId }
  }

  /** A paused inner run goes on as the subagent that it was. */
  #start({ runId, parentRunId = '', agent }: RunEvent, parentCallId: string): AGUIEvent {
    const parent = this.#inner.get(parentRunId) ?? this.#outer
    const path = `${parent.subagent?.path ?? ''}${parentCallId}/`
    const place = this.#paused.get(path)
    const subagentRunId = place?.subagentRunId ?? runId
    const lane = new Lane(this.#thread, { subagentRunId, path })
    if (place) lane.resume(place)
    this.#paused.delete(path)
    this.#inner.set(runId, lane)
    return {
      type: EventType.SUBAGENT_STARTED,
      subagentRunId,
      name: agent.name,
      parentSubagentRunId: parent.subagent?.subagentRunId,
      parentToolCallId: parent.idOf(parentCallId),
    }
  }
}
