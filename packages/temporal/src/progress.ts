import type { RunEvent } from '@forerun/runner'
import { jsonBytes } from './payloads.js'

/** A tool's progress, as a client gets it. */
export interface DurableProgress {
  /** The id of the durable run, also where an inner agent made the call. */
  runId: string
  callId: string
  toolName: string
  parentCallId?: string | undefined
  /** When it goes up, the tool has started again, and its earlier progress no longer holds. */
  attempt: number
  /** As JSON. It is left out if it has no such form, or has more than 4,000 characters in it. */
  data?: unknown
  /** When it was sent, in epoch milliseconds on the worker. */
  time: number
}

/** The details of a heartbeat: the latest progress, and how much there has been in all. */
export interface Heartbeat {
  count: number
  latest: DurableProgress[]
}

const MAX_DATA_LENGTH = 4000
/** The last heartbeat of a lost worker does enter the history, so it has to be small. */
const MAX_WINDOW_BYTES = 32_000
/** The heartbeats of all runs are part of the workflow's state, and Temporal terminates it at 8 MB. */
const SHARED_BYTES = 1_000_000

/** Temporal sends only some heartbeats and keeps only the last, so each repeats what came before it. */
export class ProgressWindow {
  #count = 0
  #bytes = 0
  readonly #maxBytes: number
  readonly #items: { progress: DurableProgress; bytes: number }[] = []

  /** `runs` is how many runs the workflow has under way. */
  constructor(runs = 1) {
    this.#maxBytes = Math.min(MAX_WINDOW_BYTES, SHARED_BYTES / runs)
  }

  get heartbeat(): Heartbeat {
    return { count: this.#count, latest: this.#items.map(({ progress }) => progress) }
  }

  add(runId: string, event: RunEvent & { type: 'tool-progress' }): void {
    const { callId, tool, parentCallId, attempt, time } = event
    const data = asSmallJson(event.data)
    const progress = { runId, callId, toolName: tool.name, parentCallId, attempt, data, time }
    const bytes = jsonBytes(progress)
    this.#items.push({ progress, bytes })
    this.#count++
    this.#bytes += bytes
    while (this.#bytes > this.#maxBytes) this.#bytes -= this.#items.shift()?.bytes ?? 0
  }
}

function asSmallJson(data: unknown): unknown {
  try {
    const text = JSON.stringify(data)
    return text.length <= MAX_DATA_LENGTH ? JSON.parse(text) : undefined
  } catch {
    // Temporal would end the activity over details that it cannot encode.
    return undefined
  }
}
