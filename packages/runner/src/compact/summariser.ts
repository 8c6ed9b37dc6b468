// Has a model write one summary. A transcript that is too long for one request goes in pieces, each
// with the summary so far, so that all of it is read.

import { contentToText, sleep, type ForerunError, type Message } from '@forerun/tool-context'
import { ModelError } from '../errors.js'
import type { Model, ModelRequest } from '../model/model.js'
import { ModelReading, type ReadingEnd } from '../model/read-model.js'
import { RunEnd } from '../model/run-end.js'
import { Retries } from '../retry/retries.js'
import type { RunScope } from '../scope/run-scope.js'
import { checkBudget, countRequest } from '../usage/spend.js'
import { addToTotals } from '../usage/totals.js'
import { entriesOf, lengthOf, splitAt, startOf, type Entry } from './transcript.js'
import { summaryRequest } from './wording.js'

/** In characters. The longest is about 100,000 tokens, and is halved until the model takes it. */
const PIECE = { longest: 400_000, shortest: 500 }
const WORDS = { most: 1500, fewest: 100 }
/** No word of any script is this long, so a summary that is longer has gone astray. */
const MAX_CHARACTERS_PER_WORD = 30
/** Unlike a request that overflows, a summary that runs too long is paid for. */
const MAX_TOO_LONG = 2

/** Whether a request failed because it was longer than the model's context. */
export function isOverflow(error: ForerunError): error is ModelError {
  return error instanceof ModelError && error.reason === 'context_overflow'
}

/** The writing of one summary. No reader gets its text. */
export class Summariser {
  /** What its requests have spent. The run's own totals have it too. */
  readonly totals = { usage: { inputTokens: 0, outputTokens: 0 }, usageByModel: [] }
  readonly #run: RunScope
  readonly #model: Model
  /** Not the run's, so that a model does not take these requests for turns of the conversation. */
  readonly #end = new RunEnd()
  #words: number

  /** `room` is how many tokens the new history may have. */
  constructor(run: RunScope, model: Model, room: number) {
    this.#run = run
    this.#model = model
    const hundreds = Math.round(room / 8 / 100) * 100
    this.#words = Math.min(WORDS.most, Math.max(WORDS.fewest, hundreds))
  }

  /** Throws a `ForerunError` unless all of `older` has gone into a whole summary. */
  async summarise(older: readonly Message[], task: Message | undefined): Promise<string> {
    try {
      return await this.#summarise(entriesOf(older), task ? contentToText(task.content) : '')
    } finally {
      this.#end.abort()
    }
  }

  async #summarise(entries: Entry[], task: string): Promise<string> {
    const maxLength = Math.max(lengthOf(entries), this.#words * MAX_CHARACTERS_PER_WORD)
    let summary = ''
    let pieceLength = PIECE.longest
    let timesTooLong = 0
    for (let left = entries; left.length > 0;) {
      const [piece, rest] = splitAt(left, pieceLength)
      const lead = [
        { from: 'latest request', text: startOf(task, Math.min(2000, pieceLength / 4)) },
        { from: 'summary so far', text: summary },
      ].filter(({ text }) => text)
      const { text, ending } = await this.#ask(summaryRequest([...lead, ...piece], this.#words))

      if (ending.type === 'failed') {
        pieceLength = Math.floor(Math.min(pieceLength, lengthOf(piece)) / 2)
        if (!isOverflow(ending.error) || pieceLength < PIECE.shortest) throw ending.error
        this.#words = Math.min(this.#words, Math.max(WORDS.fewest, Math.floor(pieceLength / 16)))
      } else if (
        ending.type !== 'finished' ||
        ending.reason === 'length' ||
        text.length > maxLength
      ) {
        if (++timesTooLong > MAX_TOO_LONG) throw noSummary('did not keep it short enough')
        this.#words = Math.floor(this.#words / 2)
      } else if (ending.reason !== 'stop' || !text) {
        throw noSummary(
          ending.reason === 'stop' ? 'wrote nothing' : `ended with "${ending.reason}"`,
        )
      } else [summary, left] = [text, rest]
    }
    return summary
  }

  /** Sends a request, and again after such a failure as a turn is retried for. */
  async #ask(request: Omit<ModelRequest, 'signal'>) {
    const run = this.#run
    const retries = new Retries(run.options)
    for (;;) {
      run.cancellation.throwIfStopped()
      checkBudget(run)
      const answer = await this.#read(request)
      const { ending } = answer
      const waitMs = ending.type === 'failed' ? retries.waitAfter(ending, false) : undefined
      if (waitMs === undefined) return answer
      if (waitMs > 0) await sleep(waitMs, run.cancellation.signal)
    }
  }

  async #read(
    request: Omit<ModelRequest, 'signal'>,
  ): Promise<{ text: string; ending: ReadingEnd }> {
    const run = this.#run
    const reading = new ModelReading(this.#end, run.options)
    let text = ''
    const unwatch = run.cancellation.onStop((error) => reading.fail(error))
    const ending = await reading.read(this.#model, request, (piece) => {
      if (piece.type === 'text-delta') text += piece.delta
    })
    unwatch()
    const { model, usage } = countRequest(run, { model: this.#model, request }, ending)
    if (usage) addToTotals(this.totals, model, usage)
    return { text: text.trim().toWellFormed(), ending }
  }
}

function noSummary(what: string): ModelError {
  return new ModelError('model_failed', `The model was asked for a summary, and ${what}.`)
}
