// `reset-step` is the only chunk that takes anything back, and it reaches as far as the last
// `start-step`. So an answer has no steps, and can always be wiped and written afresh.

import { throttleProgress } from '@forerun/hooks'
import type { UIMessageChunk } from 'ai'
import { chunksFor } from './chunks.js'
import { isSame } from './json.js'
import type { Answer, CallProgressPart, Part } from './message.js'

/** A page takes the end of the response that it has steered for the end of the run, until this one writes. */
const REMIND_AFTER_MS = 250

/** Knows what a page has of an answer, and gives the chunks that bring it up to date. */
export class AnswerWriter {
  #shown: Answer | undefined
  /** The progress that the throttle has let through since the last chunks, by call. */
  readonly #due = new Map<string, CallProgressPart>()
  readonly #throttle
  readonly #onDue: () => void
  #reminder: ReturnType<typeof setTimeout> | undefined
  #isReminderDue = false

  /** `onDue` is called when there is more to write, though the answer has not changed. */
  constructor(onDue: () => void) {
    this.#onDue = onDue
    this.#throttle = throttleProgress((part: CallProgressPart, id: string) => {
      this.#due.set(id, part)
      onDue()
    })
  }

  /** The answer as it was last written. */
  get shown(): Answer | undefined {
    return this.#shown
  }

  write(answer: Answer): UIMessageChunk[] {
    const { id: messageId, metadata: messageMetadata, parts } = answer
    const before = this.#shown?.id === messageId ? this.#shown : undefined
    this.#shown = answer
    // A POST's response keeps its parts when it turns to another answer, so each begins with a wipe.
    // The true status follows the parts, so that a cut between them does not look like the end.
    const start = { type: 'start', messageId, messageMetadata: { status: 'running' } } as const
    const chunks: UIMessageChunk[] = before ? [] : [start]
    const changes = (before && this.#changes(before.parts, parts)) ?? this.#afresh(parts)
    const isDue = this.#isReminderDue || !isSame(before?.metadata, messageMetadata)
    this.#isReminderDue = false
    if (!before) this.#remindSoon()
    return chunks.concat(changes, isDue ? { type: 'message-metadata', messageMetadata } : [])
  }

  /** The progress that is held back, for the end of a response. */
  flush(): UIMessageChunk[] {
    for (const part of this.#shown?.parts ?? []) {
      if (part.type === 'data-progress') this.#throttle.flush(part.id)
    }
    return [...this.#due.values()]
  }

  close(): void {
    clearTimeout(this.#reminder)
    this.#dropProgress()
  }

  #remindSoon(): void {
    clearTimeout(this.#reminder)
    this.#reminder = setTimeout(() => {
      this.#isReminderDue = true
      this.#onDue()
    }, REMIND_AFTER_MS)
  }

  #dropProgress(): void {
    this.#throttle.drop()
    this.#due.clear()
  }

  #afresh(parts: Part[]): UIMessageChunk[] {
    this.#dropProgress()
    return [
      { type: 'reset-step' },
      ...parts.flatMap((part, at) => chunksFor(undefined, part, at) ?? []),
    ]
  }

  #changes(shown: Part[], parts: Part[]): UIMessageChunk[] | undefined {
    if (shown.length > parts.length) return undefined
    const chunks: UIMessageChunk[] = []
    for (const [at, part] of parts.entries()) {
      const changes = chunksFor(shown[at], part, at)
      if (!changes) return undefined
      if (part.type !== 'data-progress' || !shown[at]) chunks.push(...changes)
      else {
        if (changes.length > 0) this.#throttle.push(part.id, part)
        if (!isRunning(parts[at - 1])) this.#throttle.flush(part.id)
      }
    }
    chunks.push(...this.#due.values())
    this.#due.clear()
    return chunks
  }
}

function isRunning(part: Part | undefined): boolean {
  return part?.type === 'dynamic-tool' && part.state.startsWith('input-')
}
