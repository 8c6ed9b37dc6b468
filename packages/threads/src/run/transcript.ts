import type { Agent, ForerunError, JournalEntry, Json, Message, ToolCall } from '@forerun/runner'
import { JournalFollower, type HistoryEdit } from '@forerun/runner/journal'
import type { Draft, Loaded } from '../record/draft.js'
import {
  HISTORY,
  listIn,
  nameAt,
  only,
  rangeFrom,
  storedResult,
  turnMessageId,
  valueIn,
  type RunHead,
  type StoredMessage,
} from '../record/layout.js'
import { titleOf } from '../record/steps.js'
import type { ItemRange } from '../store/store.js'
import type { RunEnding } from '../types.js'
import { callKey, type Live } from '../watch/live.js'

/** What the model is told of the calls that a run leaves open. */
const WHY_GIVEN_UP: Partial<Record<RunEnding['status'], string>> = {
  stopped: 'the user stopped the run',
  failed: 'the run failed',
}

/** The items that a run is read from. */
export function runRanges(historyUpTo = 0): ItemRange[] {
  return [only(HISTORY), rangeFrom('journal'), rangeFrom('message', historyUpTo)]
}

/** Keeps a thread's messages in step with the journal of one run. */
export class Transcript {
  readonly follower: JournalFollower
  readonly #run: Pick<RunHead, 'id' | 'base'>
  /** For each message of the run's input, its position. One of a summary has none. */
  readonly #inputPositions: (number | undefined)[]
  readonly #stored: Map<number, StoredMessage>
  /** A recovery reads the input again, so it is changed only when the run ends. */
  readonly #inputEdits = new Map<number, HistoryEdit>()
  /** What tools have returned, which the journal does not hold. By message id and call id. */
  readonly #results = new Map<string, Json>()

  /** `thread` has the items of `runRanges`. It throws `invalid_state` for a damaged journal. */
  constructor(agent: Agent, thread: Loaded, run: RunHead) {
    const summary = (valueIn(thread.items, HISTORY) ?? []) as Message[]
    this.#stored = listIn<StoredMessage>(thread.items, 'message')
    const earlier = [...this.#stored].filter(([position]) => position < run.base)
    const input = [
      ...summary.map((message) => ({ message, position: undefined })),
      ...answered(earlier),
    ]
    this.#run = run
    this.#inputPositions = input.map(({ position }) => position)
    const messages = input.map(({ message }) => message)
    this.follower = new JournalFollower(agent, { runId: run.id, messages, agentName: run.agent })
    for (const entry of listIn<JournalEntry>(thread.items, 'journal').values()) {
      this.#withoutInput(this.follower.add(entry))
    }
  }

  noteResult(messageId: string, callId: string, result: Json): void {
    this.#results.set(`${messageId} ${callId}`, result)
  }

  /** Takes the run's next entry. It gives the change that stores it, which may be tried again. */
  add(entry: JournalEntry): (draft: Draft, run: RunHead) => void {
    const edits = this.#withoutInput(this.follower.add(entry))
    const placeholders = this.#noteBackgroundEnds()
    const asked = new Map(this.follower.openCalls().map(({ id, question }) => [id, question]))
    return (draft, run) => {
      // A write whose answer was lost may have been stored all the same.
      if (run.entries > entry.seq) return
      draft.put(nameAt('journal', entry.seq), entry)
      run.entries = entry.seq + 1
      if (edits.some(({ status }) => status === 'ok')) run.losses = 0
      this.#write(draft, run, edits)
      for (const [position, stored] of placeholders) draft.setMessage(position, stored)
      // With the entry, so that no decision outlives its question and is taken for the next.
      const open = draft.questions.filter((each) => asked.get(each.callId) === each.asked)
      if (open.length < draft.questions.length) draft.questions = open
    }
  }

  /** Gives the change that completes the messages, and gives up the calls that are open. */
  end(ending: RunEnding, error?: ForerunError, live?: Live): (draft: Draft, run: RunHead) => void {
    const why = WHY_GIVEN_UP[ending.status]
    const givenUp = why === undefined ? [] : this.follower.giveUp(why, error)
    const edits = this.#withoutInput(givenUp).map((edit) => this.#asItEnded(edit, live))
    return (draft, run) => {
      const { head } = draft
      this.#write(draft, run, edits)
      const { messages, wasReplaced } = this.follower
      let hasOwnHistory = wasReplaced
      for (const { number, message } of this.#inputEdits.values()) {
        const position = this.#inputPositions[number]
        const before = position === undefined ? undefined : this.#stored.get(position)
        if (position === undefined || !before) hasOwnHistory = true
        else draft.setMessage(position, message && { ...before, message })
        // The title is kept when its message is summarised, but not when it is refused.
        if (before && head.title === titleOf([before.message])) head.title = titleOf(messages)
      }
      if (ending.status !== 'completed') this.#noteOnLastMessage(draft, { ending })
      if (!hasOwnHistory) return
      const unanswered = this.#countUnanswered(head.length)
      draft.put(HISTORY, messages.slice(0, messages.length - unanswered))
      head.historyUpTo = head.length - unanswered
    }
  }

  /** The journal has nothing of a turn that broke off, though a call of it may have failed before. */
  #asItEnded(edit: HistoryEdit, live: Live | undefined): HistoryEdit {
    const { message, turn = 0 } = edit
    if (message?.role !== 'tool' || turn <= this.follower.turns) return edit
    const messageId = turnMessageId(this.#run.id, turn)
    const end = live?.calls.get(callKey({ messageId, callId: message.callId }))?.end
    return end ? { ...edit, status: end.status, rejected: end.rejected } : edit
  }

  /** The user's messages at the end stay out of a summary, since the next run may refuse them. */
  #countUnanswered(length: number): number {
    const edited = [...this.#inputEdits.keys()].map((number) => this.#inputPositions[number])
    for (let count = 0; ; count++) {
      const [position, message] = [length - 1 - count, this.follower.messages.at(-1 - count)]
      if (message?.role !== 'user' || edited.includes(position)) return count
      const stored = this.#stored.get(position)?.message
      if (JSON.stringify(stored) !== JSON.stringify(message)) return count
    }
  }

  /** A late result waits for the model's next turn, which an open question may put off for days. */
  #noteBackgroundEnds(): [number, StoredMessage][] {
    return this.follower.undelivered().flatMap(({ message: { content }, record }) => {
      const { callId, turn, status, rejected } = record
      const messageId = turnMessageId(this.#run.id, turn)
      const [position, stored] = this.#placeholderOf(messageId, callId) ?? []
      if (position === undefined || !stored || stored.end) return []
      const result = status === 'ok' ? this.#results.get(`${messageId} ${callId}`) : undefined
      const noted = { ...stored, end: { status, content, rejected, result } }
      this.#stored.set(position, noted)
      return [[position, noted]]
    })
  }

  #placeholderOf(messageId: string, callId: string): [number, StoredMessage] | undefined {
    return [...this.#stored].findLast(
      ([, { message, callMessageId }]) =>
        callMessageId === messageId && message.role === 'tool' && message.callId === callId,
    )
  }

  /** If a guardrail has taken out the run's input and nothing else is left, nothing is noted. */
  #noteOnLastMessage(draft: Draft, details: Partial<StoredMessage>): void {
    const { base } = this.#run
    for (let position = draft.head.length - 1; position >= base - 1; position--) {
      const stored = this.#stored.get(position)
      const edit = position < base && this.#inputEdits.get(this.#inputPositions.length - 1)
      const message = edit ? edit.message : stored?.message
      if (stored && message) return draft.setMessage(position, { ...stored, message, ...details })
    }
  }

  #withoutInput(edits: HistoryEdit[]): HistoryEdit[] {
    const isInput = ({ number }: HistoryEdit) => number < this.#inputPositions.length
    for (const edit of edits) if (isInput(edit)) this.#inputEdits.set(edit.number, edit)
    return edits.filter((edit) => !isInput(edit))
  }

  #write(draft: Draft, run: RunHead, edits: readonly HistoryEdit[]): void {
    const { head } = draft
    for (const edit of edits) {
      const position = this.#run.base + edit.number - this.#inputPositions.length
      const { message } = edit
      const isNew = position >= head.length
      const stored = message && {
        ...(this.#stored.get(position) ?? this.#detailsOf(edit, position)),
        message,
      }
      if (stored && isNew && message.role === 'user' && !message.fromRunner) {
        // The run takes queued messages in their order.
        stored.id = draft.queue[0]?.id ?? stored.id
        draft.queue = draft.queue.slice(1)
      }
      if (stored) this.#stored.set(position, stored)
      else this.#stored.delete(position)
      draft.setMessage(position, stored)
      if (isNew && edit.turn !== undefined && message?.role === 'assistant') head.settled = position
    }
    head.agent = this.follower.agentName
    run.spent = structuredClone([...this.follower.usageByModel])
  }

  #detailsOf(
    { message, turn, status, rejected }: HistoryEdit,
    position: number,
  ): Omit<StoredMessage, 'message'> {
    const id = `${this.#run.id}-m${position}`
    const isUsers = message?.role === 'user' && !message.fromRunner
    if (turn === undefined) return isUsers ? { id } : { id, fromRunner: true }
    const turnId = turnMessageId(this.#run.id, turn)
    if (message?.role !== 'tool') return { id: turnId }
    const { callId, resultOf } = message
    // The call may have ended in another process.
    const noted =
      resultOf === undefined ? undefined : this.#placeholderOf(turnId, resultOf)?.[1].end
    const result = noted ? noted.result : this.#results.get(`${turnId} ${resultOf ?? callId}`)
    const kept = status === 'ok' && result !== undefined && storedResult(message, result)
    return {
      id,
      callMessageId: turnId,
      ...(status && { status }),
      ...(rejected && { rejected }),
      ...kept,
    }
  }
}

/** A run whose journal could not be read has left calls without results, which no model accepts. */
function answered(stored: readonly [number, StoredMessage][]) {
  const history: { message: Message; position: number | undefined }[] = []
  let open: ToolCall[] = []
  for (const [position, { message }] of stored) {
    if (message.role === 'tool') open = open.filter(({ callId }) => callId !== message.callId)
    else {
      for (const { callId, toolName } of open) {
        const content = 'The result of this call was lost. It may have had an effect.'
        history.push({
          message: { role: 'tool', callId, toolName, content, isError: true },
          position: undefined,
        })
      }
      open = (message.role === 'assistant' && message.toolCalls) || []
    }
    history.push({ message, position })
  }
  return history
}
