import type { ApprovalRequest, Decision } from '@forerun/runner'
import type { Project } from '../coder.js'
import { oneLine } from '../display/text.js'
import type { ShellArgs } from '../tools/shell.js'

/** Puts a question to the user. It gives nothing if no answer can come. */
export type Ask = (question: string, signal: AbortSignal) => Promise<string | undefined>

/** Decides on commands, by asking the user about each one that they have not allowed for good. */
export class Approvals {
  readonly #allowed: Set<string>
  readonly #project: Project
  #lastQuestion: Promise<unknown> = Promise.resolve()

  constructor(allowed: string[], project: Project) {
    this.#allowed = new Set(allowed)
    this.#project = project
  }

  /** The calls of a turn may ask at once, so their questions take turns. */
  decide(request: ApprovalRequest, ask: Ask): Promise<Decision> {
    const decision = this.#lastQuestion.then(() => this.#decide(request, ask))
    this.#lastQuestion = decision
    return decision
  }

  async #decide({ toolName, args, signal }: ApprovalRequest, ask: Ask): Promise<Decision> {
    const { testCommand, checkCommand = '' } = this.#project
    const fixed = { command: toolName === 'run_check' ? checkCommand : testCommand }
    const { command, reason }: ShellArgs = toolName === 'shell' ? (args as ShellArgs) : fixed
    if (this.#allowed.has(command)) return true
    // Each line is marked, so that a command cannot pass part of itself off as something else.
    const why = reason ? `The agent says: ${oneLine(reason)}\n` : ''
    const question = `${why}The agent wants to run:\n${command.replace(/^/gm, '  $ ')}`
    const answer = (await ask(question, signal))?.trim()
    if (answer === undefined) return { reason: 'Nobody is there to approve it.' }
    if (/^a(lways)?$/i.test(answer)) this.#allowed.add(command)
    if (/^(y(es)?|a(lways)?)$/i.test(answer)) return true
    return { reason: /^no?$/i.test(answer) ? 'The user said no.' : `The user said: ${answer}` }
  }
}
