// `reset-step` is the only chunk that takes anything back, and it reaches as far as the last
// `start-step`. So an answer has no steps, and can always be wiped and written afresh.

import { throttleProgress } from '@forerun/hooks'
import type { UIMessageChunk } from 'ai'
import { chunksFor, isSame } from './chunks.js'
import type { Answer, CallProgressPart, Part } from './message.js'

/** Knows what a page has of an answer, and gives the chunks that bring it up to date. */
export class AnswerWriter {
  #shown: Answer | undefined
  /** The progress that the throttle has let through since the last chunks, by call. */
  readonly #due = new Map<string, CallProgressPart>()
  readonly #throttle

  /** `onDue` is called when progress that was held back may go out. */
  constructor(onDue: () => void) {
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
    const chunks: UIMessageChunk[] = before ? [] : [{ type: 'start', messageId, messageMetadata }]
    const changes = (before && this.#changes(before.parts, parts)) ?? this.#afresh(parts)
    const isNew = !isSame(before?.metadata, messageMetadata)
    return chunks.concat(changes, isNew ? { type: 'message-metadata', messageMetadata } : [])
  }

  /** The progress that is held back, for the end of a response. */
  flush(): UIMessageChunk[] {
    for (const part of this.#shown?.parts ?? []) {
      if (part.type === 'data-progress') this.#throttle.flush(part.id)
    }
    return [...this.#due.values()]
  }

  /** Drops the progress that is held back, with its timers. */
  drop(): void {
    this.#throttle.drop()
    this.#due.clear()
  }

  #afresh(parts: Part[]): UIMessageChunk[] {
    this.drop()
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
