// One process's turn at running a thread: from its claim until the run ends, waits or is lost.

import {
  combineHooks,
  ForerunError,
  resumeStreamed,
  type ApprovalRequest,
  type Decision,
  type JournalEntry,
  type ResumeOptions,
  type RunEvent,
  type RunResult,
  type RunStream,
} from '@forerun/runner'
import { messageOf } from '@forerun/tool-context'
import { toJson } from '../json.js'
import type { Settings } from '../options.js'
import type { Draft, Loaded } from '../record/draft.js'
import { turnMessageId, type RunHead } from '../record/layout.js'
import { endRun, handOver, pauseRun } from '../record/steps.js'
import type { ThreadRecord } from '../record/thread-record.js'
import { sumOf } from '../record/usage.js'
import { wait } from '../timers.js'
import type { RunEnding } from '../types.js'
import { LiveWriter } from '../watch/live-items.js'
import type { Live } from '../watch/live.js'
import { Claim } from './claim.js'
import { LiveTracker, MAX_RESULT_LENGTH } from './live-tracker.js'
import { Questions } from './questions.js'
import { runRanges, Transcript } from './transcript.js'

/** A run that has lost so many processes in a row is probably what kills them. */
const MAX_LOSSES = 3
/** The pause between two writes of text and progress for watchers in other processes. */
const LIVE_EVERY_MS = 25

/** What a run needs of its process. */
export interface RunHost {
  settings: Settings
  record: ThreadRecord
  /** Claims the thread again if there is more to do, as the last part of a change. */
  claimIfDue(draft: Draft): void
  onLive(live: Live): void
}

export class ClaimedRun {
  /** Resolves when this process has let go of the run. It never rejects. */
  readonly done: Promise<void>
  readonly #host: RunHost
  readonly #claim: Claim
  readonly #abort = new AbortController()
  #isLeaving = false
  #transcript: Transcript | undefined
  #tracker: LiveTracker | undefined
  #lastEntry: Promise<unknown> | undefined
  #publishing: Promise<void> | undefined
  readonly #liveWriter = new LiveWriter()

  constructor(host: RunHost, claimId: string) {
    this.#host = host
    this.#claim = new Claim(host.record, claimId, host.settings)
    this.done = this.#work().catch((error: unknown) => {
      if (this.#claim.isHeld) host.settings.report(error, host.record.key)
    })
  }

  get claimId(): string {
    return this.#claim.id
  }

  /** Hands the run over to other processes. A tool that has begun gets `graceMs` to end first. */
  leave(graceMs: number): void {
    this.#isLeaving = true
    this.#claim.stopRetrying()
    const isWorking = this.#transcript?.follower.openCalls().some(({ hasBegun }) => hasBegun)
    const stop = () => this.#abort.abort('its process is closing')
    if (!isWorking) return stop()
    const timer = setTimeout(stop, graceMs)
    void this.done.then(() => clearTimeout(timer))
  }

  async #work(): Promise<void> {
    const { record, settings } = this.#host
    const ranges = runRanges(record.latest?.head.historyUpTo)
    const thread = await this.#claim.retrying(() => record.load(ranges))
    const { run } = thread.head
    if (run?.claim !== this.#claim.id) return

    let outcome: RunResult | ForerunError
    try {
      this.#transcript = new Transcript(settings.agent, thread, run)
      outcome = await this.#run(this.#transcript, thread, run)
    } catch (error) {
      outcome = asError(error)
    }
    // A stopped run does not wait long for its journal, so the last entries may still be on their way.
    for (let last; last !== this.#lastEntry;) await (last = this.#lastEntry)?.catch(() => undefined)
    const live = this.#tracker?.live
    this.#tracker = undefined
    if (this.#claim.isHeld) await this.#letGo(outcome, live)
  }

  async #run(transcript: Transcript, thread: Loaded, run: RunHead): Promise<RunResult> {
    const { record, settings } = this.#host
    if (run.stop) throw new ForerunError('aborted', 'The run was stopped.')
    if (run.losses > MAX_LOSSES) {
      const message = `The run lost its process ${run.losses} times in a row, so it is not taken up again.`
      throw new ForerunError('process_lost', message)
    }
    const { follower } = transcript
    const tracker = (this.#tracker = new LiveTracker(this.#claim.id, run.id, follower))
    const questions = new Questions(this.#claim, follower, tracker)
    const steered = new Set<string>()
    let stream: RunStream | undefined
    const follow = (latest: Loaded): void => {
      if (latest.head.run?.claim !== this.#claim.id)
        return this.#abort.abort('another process has the run')
      if (latest.head.run.stop) return this.#abort.abort('the user stopped it')
      for (const { id, message } of latest.queue) {
        if (!steered.has(id) && stream?.steer(message)) steered.add(id)
      }
      questions.answerFrom(latest)
      this.#publish()
    }
    const unfollow = record.onChange(follow)
    try {
      const options = await this.#runOptions(transcript, thread, questions)
      stream = resumeStreamed(settings.agent, follower.state, options)
      follow(this.#claim.latest)
      this.#host.onLive(tracker.live)
      for await (const event of stream) {
        tracker.add(event, this.#claim.latest.head.revision)
        this.#host.onLive(tracker.live)
        this.#publish()
        if (settings.onEvent) void this.#tell(event)
      }
      return await stream.result
    } finally {
      unfollow()
    }
  }

  async #tell(event: RunEvent): Promise<void> {
    const { settings, record } = this.#host
    try {
      await settings.onEvent?.(event, { ...record.key })
    } catch (error) {
      settings.report(error, record.key)
    }
  }

  async #runOptions(
    transcript: Transcript,
    thread: Loaded,
    questions: Questions,
  ): Promise<ResumeOptions> {
    const { run: given, maxThreadTokens } = this.#host.settings
    const context = await this.#makeContext()
    const budget =
      typeof maxThreadTokens === 'function' ? maxThreadTokens(context) : maxThreadTokens
    const { inputTokens, outputTokens } = sumOf(thread.head.spent).usage
    const left = Math.max(0, (budget ?? Infinity) - inputTokens - outputTokens)
    const decided = thread.questions.map(({ callId, decision }) => [callId, decision] as const)
    return {
      ...given,
      context,
      limits: { ...given.limits, maxTokens: Math.min(given.limits?.maxTokens ?? Infinity, left) },
      signal: this.#abort.signal,
      // A watcher is told to drop the text, as it has to be after a crash anyway.
      retryAfterText: true,
      stopWhen: () => this.#isLeaving,
      approvals: Object.fromEntries(decided),
      approve: async (request: ApprovalRequest): Promise<Decision | undefined> =>
        (await given.approve?.(request)) ?? questions.ask(request),
      journal: (entry) => (this.#lastEntry = this.#store(transcript, entry)),
      hooks: combineHooks(given.hooks, {
        // A hook, since it is called before the result goes to the journal, and the stream is not.
        onToolEnd: ({ callId, parentCallId, result }) => {
          const json = parentCallId === undefined ? toJson(result, MAX_RESULT_LENGTH) : undefined
          const turn = transcript.follower.openCalls().find(({ id }) => id === callId)?.turn
          const runId = thread.head.run?.id ?? ''
          if (json !== undefined && turn)
            transcript.noteResult(turnMessageId(runId, turn), callId, json)
        },
      }),
    }
  }

  /** A `context` that hangs must not keep the run from being stopped. */
  async #makeContext(): Promise<unknown> {
    const { settings, record } = this.#host
    const { signal } = this.#abort
    const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve))
    try {
      return signal.aborted
        ? undefined
        : await Promise.race([settings.context?.({ ...record.key }), stopped])
    } catch (cause) {
      throw new ForerunError('callback_failed', `context threw: ${messageOf(cause)}`, { cause })
    }
  }

  async #store(transcript: Transcript, entry: JournalEntry): Promise<void> {
    await this.#claim.update(transcript.add(entry))
  }

  /** Sends text and progress through the store, while another process watches. */
  #publish(): void {
    if (this.#publishing || !this.#host.record.latest?.head.run?.watched) return
    const change = this.#tracker && this.#liveWriter.next(this.#tracker.live)
    if (!change) return
    this.#publishing = Promise.all([this.#claim.update(change), wait(LIVE_EVERY_MS)]).then(
      () => {
        this.#publishing = undefined
        this.#publish()
      },
      // The journal meets the same failure, and ends the run.
      () => undefined,
    )
  }

  async #letGo(outcome: RunResult | ForerunError, live: Live | undefined): Promise<void> {
    const { record, settings } = this.#host
    const [error, result] = outcome instanceof ForerunError ? [outcome] : [undefined, outcome]
    const isStopped = Boolean(this.#claim.latest.head.run?.stop)
    const isInterrupted =
      result?.status === 'paused' || (error?.code === 'aborted' && this.#abort.signal.aborted)
    // The lease runs out by itself, and whoever takes the run up goes on from the journal.
    if (error?.code === 'journal_failed') throw error
    if (isInterrupted && !isStopped) {
      const waitsForPerson = Boolean(result?.pending.length)
      return this.#claim.update((draft, run) => {
        if (!waitsForPerson) return handOver(draft, run, settings.agent.name)
        pauseRun(draft)
        this.#host.claimIfDue(draft)
      })
    }

    const ending = endingOf(outcome, isStopped)
    if (ending.status === 'failed') settings.report(error, record.key)
    const complete = this.#transcript?.end(ending, error, live)
    await this.#claim.update((draft, run) => {
      complete?.(draft, run)
      endRun(draft, ending)
      this.#host.claimIfDue(draft)
    })
  }
}

function endingOf(outcome: RunResult | ForerunError, isStopped: boolean): RunEnding {
  if (outcome instanceof ForerunError) {
    const { code, message } = outcome
    return isStopped && code === 'aborted'
      ? { status: 'stopped' }
      : { status: 'failed', error: { code, message } }
  }
  const { status } = outcome
  if (status === 'completed') return { status, output: toJson(outcome.output) }
  if (status === 'refused') return { status, refusal: outcome.refusal }
  return { status: status === 'paused' ? 'stopped' : status }
}

function asError(cause: unknown): ForerunError {
  if (cause instanceof ForerunError) return cause
  return new ForerunError('callback_failed', `The run failed: ${messageOf(cause)}`, { cause })
}
