import { ForerunError, type Decision, type Message, type UserMessage } from '@forerun/runner'
import { ClosedError } from '@forerun/runner/http'
import { readDecision, readHistory } from '@forerun/runner/journal'
import { checkId, readMessage } from './input.js'
import { toJson } from './json.js'
import type { OpenThread } from './open-thread.js'
import type { Process } from './process.js'
import type { Loaded } from './record/draft.js'
import { listIn, only, rangeFrom, sentName, type StoredMessage } from './record/layout.js'
import { importedMessages } from './record/imported.js'
import { pendingOf, stateOf } from './record/state.js'
import { statusOf, titleOf } from './record/steps.js'
import { PASSED_OVER } from './run/questions.js'
import { runRanges, Transcript } from './run/transcript.js'
import type { ThreadKey } from './store/store.js'
import type { ThreadEvent, ThreadState } from './types.js'
import { watch } from './watch/watch.js'

/** One conversation. Every method works from any process. */
export interface Thread<Output = unknown> extends Readonly<ThreadKey> {
  /**
   * Stores a message, and starts a run or steers the one under way. Calls that wait for approval
   * are denied. It gives `false`, and does nothing, if the thread has had this `id` before.
   */
  send(message: string | UserMessage, options?: { id?: string | undefined }): Promise<boolean>
  /**
   * Decides on a pending call, and gives `true` if this decision is the one that counts. With
   * `questionId`, it counts only for that very question. It rejects for a call that was never made.
   */
  decide(
    callId: string,
    decision: Decision,
    options?: { questionId?: string | undefined },
  ): Promise<boolean>
  /** Stops the run that is under way or waits, and resolves when it has ended. */
  stop(): Promise<void>
  read(): Promise<ThreadState<Output>>
  /** Reads the thread once it is not running. A serverless host passes this to `waitUntil`. */
  settled(options?: { signal?: AbortSignal | undefined }): Promise<ThreadState<Output>>
  /** A snapshot, then live events, until the loop is left or the signal aborts. That stops no run. */
  watch(options?: { signal?: AbortSignal | undefined }): AsyncIterableIterator<ThreadEvent<Output>>
  /** Gives an empty thread a history that was kept elsewhere. It gives `false` if it is not empty. */
  import(messages: readonly Message[]): Promise<boolean>
  /** Removes the thread with all its messages, and aborts its run. */
  delete(): Promise<void>
}

export function threadAt(process: Process, key: ThreadKey): Thread {
  const { agent, maxMessageBytes, maxQueuedMessages } = process.settings
  const withThread = <T>(work: (thread: OpenThread) => Promise<T>) => process.withThread(key, work)
  const toState = (loaded: Loaded) =>
    stateOf(loaded, listIn<StoredMessage>(loaded.items, 'message').values(), agent.name)
  const loadAll = ({ record }: OpenThread) => record.load([rangeFrom('message')])

  async function send(
    given: string | UserMessage,
    { id = crypto.randomUUID() }: { id?: string } = {},
  ) {
    const message = readMessage(given, maxMessageBytes)
    const sent = sentName(checkId("A message's id", id))
    return withThread((thread) =>
      thread.record.update(
        (draft) => {
          if (draft.before.items.some(({ name }) => name === sent)) return false
          if (draft.queue.length >= maxQueuedMessages) {
            const problem = `${draft.queue.length} messages are already waiting for the agent (maxQueuedMessages).`
            throw new ForerunError('limit_exceeded', problem)
          }
          draft.put(sent, true)
          draft.queue = [...draft.queue, { id, message }]
          if (draft.questions.length > 0) {
            draft.questions = draft.questions.map((each) => ({ decision: PASSED_OVER, ...each }))
          }
          thread.claimIfDue(draft)
          return true
        },
        { ranges: [only(sent)] },
      ),
    )
  }

  async function decide(callId: string, given: unknown, options: { questionId?: string } = {}) {
    // To the runner, `undefined` is a valid way to leave a call pending. Here it is a mistake.
    const decision = toJson(readDecision(given ?? null, callId)) as Decision | undefined
    if (decision === undefined || JSON.stringify(decision).length > maxMessageBytes) {
      const problem = `The decision on call "${callId}" is not JSON of at most ${maxMessageBytes} bytes.`
      throw new ForerunError('invalid_input', problem)
    }
    return withThread(async (thread) => {
      if (typeof decision === 'object' && 'args' in decision)
        await checkEdit(thread, callId, decision)
      const counts = await thread.record.update((draft) => {
        const asked = pendingOf(draft.before).find((question) => question.callId === callId)
        if (!asked || (options.questionId ?? asked.questionId) !== asked.questionId) return false
        draft.questions = draft.questions.map((each) =>
          each.questionId === asked.questionId ? { ...each, decision } : each,
        )
        thread.claimIfDue(draft)
        return true
      })
      if (counts || hasCall(toState(await loadAll(thread)).messages, callId)) return counts
      throw new ForerunError('invalid_input', `The thread has no call "${callId}".`)
    })
  }

  /** A bad edit is refused here, so that the question stays open and the person can try again. */
  async function checkEdit({ record }: OpenThread, callId: string, decision: Decision) {
    const { historyUpTo } = (await record.load()).head
    const loaded = await record.load(runRanges(historyUpTo))
    const { run } = loaded.head
    if (!run || loaded.head.historyUpTo !== historyUpTo) return
    await new Transcript(agent, loaded, run).follower.checkDecision(callId, decision)
  }

  /** Follows the thread until `isDone`, and takes up its run if that is lost meanwhile. */
  async function waitUntil(
    thread: OpenThread,
    isDone: (latest: Loaded) => boolean,
    signal?: AbortSignal,
  ) {
    const release = process.keepCurrent(thread)
    try {
      await thread.takeUpIfLost()
      while (!thread.record.latest || !isDone(thread.record.latest)) {
        signal?.throwIfAborted()
        if (thread.isClosed) throw new ClosedError()
        await thread.nextChange(signal)
      }
    } finally {
      release()
    }
  }

  const stop = () =>
    withThread(async (thread) => {
      const runId = await thread.record.update((draft) => {
        const { run } = draft.head
        if (!run) return undefined
        run.stop = true
        if (draft.queue.length > 0)
          draft.queue = draft.queue.map((each) => ({ ...each, stopped: true }))
        thread.claimIfDue(draft)
        return run.id
      })
      if (runId) await waitUntil(thread, ({ head }) => head.run?.id !== runId)
    })

  const settled = ({ signal }: { signal?: AbortSignal } = {}) =>
    withThread(async (thread) => {
      for (;;) {
        await waitUntil(thread, ({ head }) => statusOf(head) !== 'running', signal)
        const state = toState(await loadAll(thread))
        if (state.status !== 'running') return state
      }
    })

  async function importHistory(given: readonly Message[]) {
    const messages = readHistory(given, 'The history to import')
    return withThread(({ record }) =>
      record.update((draft) => {
        const { head } = draft
        if (head.length > 0) return false
        for (const stored of importedMessages(messages)) draft.setMessage(head.length, stored)
        head.settled = head.length
        head.title = titleOf(messages)
        return true
      }),
    )
  }

  return {
    ...key,
    send,
    decide,
    stop,
    settled,
    read: () => withThread(async (thread) => toState(await loadAll(thread))),
    watch: ({ signal } = {}) => watch(() => process.use(key), agent.name, signal),
    import: importHistory,
    delete: () => withThread(({ record }) => record.delete()),
  }
}

/** The id of an inner agent's call begins with that of the outer call. */
function hasCall(messages: readonly Message[], id: string): boolean {
  const calls = messages.flatMap(
    (message) => (message.role === 'assistant' && message.toolCalls) || [],
  )
  return calls.some(
    ({ callId }) => id === callId || id.startsWith(`${callId}/`) || id.startsWith(`${callId}#`),
  )
}
