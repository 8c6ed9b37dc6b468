import type { Agent, Message } from '@forerun/runner'
import { Screen } from '../display/screen.js'
import { openConversation, type Conversation } from '../session/conversation.js'
import type { Approvals } from './approvals.js'
import { describeCall, describeFailure } from './ending.js'
import { Keyboard } from './keyboard.js'
import { CHAT_HELP, COMMAND, PROMPTS } from './prompts.js'
import { Task } from './task.js'

const GO_ON =
  'The last task was cut short. Go on with it, and make again any call that did not run.'

/** What a chat runs with. */
export interface ChatSetup {
  agent: Agent<unknown, string>
  /** Where its conversations are saved, if they are. */
  sessionFolder: string | undefined
  isNew: boolean
  approvals: Approvals
  /** The tokens that one task may spend. */
  budget: number
  /** Called once, with the conversation so far. */
  introduce: (messages: Message[]) => void
  /** Ends the chat. */
  signal: AbortSignal
}

/** Takes the user's messages to a thread, until they leave. */
export class Chat {
  readonly #setup: ChatSetup
  readonly #screen = new Screen()
  readonly #keyboard = new Keyboard(this.#screen)
  #task: Task | undefined
  /** Ends the wait for a line, since the thread may take up the task of a chat that was killed. */
  #idle = new AbortController()

  constructor(setup: ChatSetup) {
    this.#setup = setup
  }

  async run(): Promise<void> {
    const { isNew, introduce } = this.#setup
    try {
      let wantsNew = await this.#converse(isNew, introduce)
      const greet = () => this.#screen.note('This is a new conversation.')
      while (wantsNew) wantsNew = await this.#converse(true, greet)
    } finally {
      this.#keyboard.close()
    }
  }

  /** Holds one conversation. It gives `true` if the user then wants a new one. */
  async #converse(isNew: boolean, greet: ChatSetup['introduce']): Promise<boolean> {
    const { signal } = this.#setup
    const conversation = await this.#open(isNew)
    try {
      const { status, messages } = await conversation.thread.read()
      greet(messages)
      const { cutShort } = conversation
      if (status !== 'idle' || cutShort) {
        this.#screen.note('The last task has not ended. Going on with it.')
        for (const { call, told } of cutShort?.givenUp ?? []) {
          this.#screen.note(`${describeCall(call)}: ${told}`, 'yellow')
        }
        await this.#work(conversation, cutShort && GO_ON)
      }
      while (!signal.aborted) {
        const line = this.#task ? undefined : await this.#nextLine()
        if (line === '/new') return true
        if (line === '/exit' || line === '/quit' || (line === undefined && !this.#task)) break
        if (line && COMMAND.test(line)) this.#screen.note(CHAT_HELP)
        else await this.#work(conversation, line)
      }
      return false
    } finally {
      await conversation.close()
      this.#task?.view.close()
      this.#task = undefined
    }
  }

  #open(isNew: boolean): Promise<Conversation> {
    const { agent, sessionFolder, approvals, budget } = this.#setup
    return openConversation(sessionFolder, isNew, {
      agent,
      approve: (request) => approvals.decide(request, this.#currentTask().ask),
      onEvent: (event) => this.#currentTask().show(event),
      onError: (error) => (this.#task?.view ?? this.#screen).note(describeFailure(error), 'red'),
      limits: { maxTokens: budget },
      // The budget bounds the task.
      maxTurns: 1000,
      maxQueuedMessages: Infinity,
    })
  }

  async #nextLine(): Promise<string | undefined> {
    this.#keyboard.setPrompt(PROMPTS.idle)
    this.#keyboard.onInterrupt = () => this.#keyboard.close()
    this.#idle = new AbortController()
    const signal = AbortSignal.any([this.#setup.signal, this.#idle.signal])
    return (await this.#keyboard.nextMessage(signal))?.trim()
  }

  async #work({ thread }: Conversation, message: string | undefined): Promise<void> {
    await this.#currentTask().follow(thread, message, this.#setup.signal)
    this.#task = undefined
  }

  #currentTask(): Task {
    this.#idle.abort()
    return (this.#task ??= new Task(this.#keyboard, this.#screen, this.#setup.agent.model.modelId))
  }
}
