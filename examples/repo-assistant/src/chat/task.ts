import type { RunEvent } from '@forerun/runner'
import type { Thread, ThreadState } from '@forerun/threads'
import type { View } from '../display/calls.js'
import { liveView } from '../display/live.js'
import { plainView } from '../display/plain.js'
import type { Screen } from '../display/screen.js'
import { isTerminal } from '../display/text.js'
import type { Ask } from './approvals.js'
import { describeEnding, lostCalls } from './ending.js'
import type { Keyboard } from './keyboard.js'
import { COMMAND, PROMPTS } from './prompts.js'

/** The screen and the keyboard while a thread runs. The thread does the work, and saves it. */
export class Task {
  readonly view: View
  readonly #keyboard: Keyboard
  readonly #screen: Screen
  #answering: string | undefined
  /** Another chat on the same conversation may have the run, and then no event comes here. */
  #isHere = false
  #sending: Promise<unknown> = Promise.resolve()

  constructor(keyboard: Keyboard, screen: Screen, modelId: string | undefined) {
    this.view = isTerminal() ? liveView({ keep: true, wide: true, screen }) : plainView()
    this.#keyboard = keyboard
    this.#screen = screen
    this.#answering = modelId
    keyboard.setPrompt(PROMPTS.working)
  }

  show(event: RunEvent): void {
    this.#isHere = true
    this.view.add(event)
    if (event.type !== 'model-end' || event.model.modelId === this.#answering) return
    this.#answering = event.model.modelId
    this.view.note(`Now ${this.#answering ?? 'another model'} is answering.`)
  }

  ask: Ask = async (question, unneeded) => {
    if (unneeded.aborted) return undefined
    this.view.note(question, 'yellow')
    if (!this.#keyboard.isInteractive) this.view.note(PROMPTS.asking)
    this.#keyboard.setPrompt(PROMPTS.asking)
    const answer = await this.#keyboard.nextAnswer(unneeded)
    this.#keyboard.setPrompt(PROMPTS.working)
    return answer
  }

  /** Sends the message, or without one joins the run under way. It ends when the thread is idle. */
  async follow(thread: Thread<string>, message: string | undefined, signal: AbortSignal) {
    const broken = new AbortController()
    const stop = () => {
      this.#sending.then(() => thread.stop()).catch((error: unknown) => broken.abort(error))
    }
    signal.addEventListener('abort', stop)
    this.#keyboard.onInterrupt = stop
    this.#keyboard.onLine = (line) => this.#steer(thread, line)
    let before, after
    try {
      const reading = thread.read()
      const isSent = message === undefined || this.#send(thread, message)
      before = await reading
      if (!(await isSent)) return
      // A line may come just as the run ends, and then it starts another.
      for (let sent; !after || sent !== this.#sending;) {
        await (sent = this.#sending)
        after = await thread.settled({ signal: broken.signal })
      }
    } finally {
      signal.removeEventListener('abort', stop)
      this.#keyboard.onLine = undefined
      this.view.close()
    }
    this.#report(before, after)
  }

  #steer(thread: Thread, line: string): boolean {
    if (COMMAND.test(line.trim())) {
      this.view.note(`${line.trim()} waits for the task to end. Ctrl-C stops it now.`)
      return false
    }
    void this.#send(thread, line).then(
      (isSent) => isSent && this.view.note("Saved for the model's next turn."),
    )
    return true
  }

  #send(thread: Thread, message: string): Promise<boolean> {
    const sent = this.#sending.then(() => thread.send(message))
    return (this.#sending = sent.catch((error: unknown) => {
      this.view.note(`Your message was not saved: ${(error as Error).message}`, 'red')
      this.#noteFailure()
      return false
    }))
  }

  #report(before: ThreadState<string>, after: ThreadState<string>): void {
    const { lastRun } = after
    const screen = this.#screen
    if (!this.#isHere && lastRun?.status === 'completed') screen.note(lastRun.output, 'reset')
    if (!this.#isHere && lastRun?.status === 'failed') screen.note(lastRun.error.message, 'red')
    if (before.status !== 'idle' && lastRun?.status !== 'stopped') {
      for (const line of lostCalls(before, after)) screen.note(line, 'yellow')
    }
    screen.note(describeEnding(before, after))
    if (lastRun?.status === 'failed') this.#noteFailure()
  }

  #noteFailure(): void {
    if (!this.#keyboard.isInteractive) process.exitCode ??= 1
  }
}
