import { ForerunError } from '@forerun/tool-context'
import { parseJson } from '@forerun/tool-context/internal'
import { ModelError } from '../errors.js'
import type { ModelEvent } from '../model/model.js'
import { isException } from './failure-report.js'
import { describe, streamError } from './failures.js'
import { get } from './redact.js'
import type { TurnDecoder } from './turn-decoder.js'

/** The most characters in one server event. */
const MAX_EVENT_LENGTH = 16 * 1024 * 1024
const DRAIN_MS = 1000

/** What is used of `eventsource-parser`, which the runner does not depend on. */
export type CreateParser = (config: {
  onEvent(event: { data: string; event?: string | undefined }): void
  onComment(): void
  onError(error: {
    type: string
    field?: string | undefined
    value?: string | undefined
    line?: string | undefined
  }): void
  maxBufferSize: number
}) => { feed(text: string): void }

function ignore(): void {
  // A body that nobody reads any more cannot fail the turn.
}

/** Feeds one response's server-sent events to a decoder, a network chunk at a time. */
export class ResponseReader<Event> {
  state: 'open' | 'finished' | 'again' | 'broken' | 'failed' = 'open'
  /** What failed, or broke the stream off. It waits here until the events before it have gone out. */
  failure: unknown
  /** The start of a body that is not labelled as events, for as long as it has held none. */
  foreignBody: string | undefined
  readonly #body: ReadableStreamDefaultReader<Uint8Array> | undefined
  readonly #utf8 = new TextDecoder()
  readonly #parser: ReturnType<CreateParser>
  readonly #decoder: TurnDecoder<Event>
  readonly #events: ModelEvent[]
  #alive = false
  #ended = false

  constructor(
    response: Response,
    createParser: CreateParser,
    decoder: TurnDecoder<Event>,
    events: ModelEvent[],
  ) {
    this.#body = response.body?.getReader()
    this.#decoder = decoder
    this.#events = events
    if (!response.headers.get('content-type')?.includes('event-stream')) this.foreignBody = ''
    this.#parser = createParser({
      // The margin is for field names, so that the limit does not depend on where chunks end.
      maxBufferSize: MAX_EVENT_LENGTH + 64,
      onEvent: ({ data, event }) => this.#take(data, event),
      onComment: () => (this.#alive = true),
      onError: ({ type, field, value = '', line = '' }) => {
        if (type === 'max-buffer-size-exceeded') this.#refuseSize()
        else if (field === 'error') this.#fail(parseJson(value) ?? value)
        else this.#takeStrayLine(line)
      },
    })
  }

  /** Reads one chunk. It never rejects: see `state`. */
  async read(): Promise<void> {
    let bytes: Uint8Array | undefined
    try {
      bytes = (await this.#body?.read())?.value
    } catch (error) {
      this.failure = error
    }
    try {
      if (bytes) this.#feed(this.#utf8.decode(bytes, { stream: true }))
      else this.#end()
    } catch (error) {
      this.state = 'failed'
      this.failure =
        error instanceof ForerunError
          ? error
          : new ModelError(
              'model_protocol',
              `The model's server sent an event of the wrong shape: ${describe(error)}`,
              { cause: error },
            )
    }
  }

  /** Lets go of the response. */
  close(): void {
    const body = this.#body
    if (!body || this.#ended) return
    this.#ended = true
    const cancel = () => void body.cancel().catch(ignore)
    if (this.state !== 'finished' && this.state !== 'again') {
      cancel()
      return
    }
    // Cancelling closes the connection. Reading the body's end keeps it for the next turn.
    const timer = setTimeout(cancel, DRAIN_MS)
    const drain = async () => {
      while (!(await body.read()).done);
    }
    void drain()
      .catch(ignore)
      .then(() => clearTimeout(timer))
  }

  #feed(text: string): void {
    if (this.foreignBody !== undefined && this.foreignBody.length < 4096) this.foreignBody += text
    this.#parser.feed(text)
    if (this.#alive && this.#events.length === 0) {
      this.#events.push({ type: 'reasoning-delta', delta: '' })
    }
    this.#alive = false
  }

  #end(): void {
    this.#ended = true
    // The last event may lack its blank line.
    this.#parser.feed('\n\n')
    if (this.state === 'open') this.#conclude(false)
  }

  #conclude(marked: boolean): void {
    this.#decoder.end?.(marked)
    this.state = this.#events.at(-1)?.type === 'finish' ? 'finished' : 'broken'
  }

  #take(data: string, name: string | undefined): void {
    if (this.state !== 'open') return
    this.#alive = true
    this.foreignBody = undefined
    if (data.length > MAX_EVENT_LENGTH) this.#refuseSize()
    if (data.startsWith('[DONE]')) {
      this.#conclude(true)
      return
    }
    let event: Event
    try {
      event = JSON.parse(data) as Event
    } catch {
      // At the end of the body it is half an event, which `#conclude` judges.
      if (this.#ended || !data.trim() || name === 'ping') return
      // The parser's message is left out: it quotes a few characters, which may be part of a key.
      if (name !== 'error') {
        throw new ModelError(
          'model_protocol',
          "The model's server sent an event that is not JSON.",
          {
            cause: data,
          },
        )
      }
      event = { error: data } as Event
    }
    if (name && isException(name)) this.#fail({ [name]: event })
    else if (data.includes('Exception"') && Object.keys(event ?? {}).some(isException))
      this.#fail(event)
    if (this.#decoder.event(event, name) === 'again') this.state = 'again'
    else if (this.#events.at(-1)?.type === 'finish') this.state = 'finished'
  }

  /** A proxy that fails in mid-stream may write its error as a line of plain JSON. */
  #takeStrayLine(line: string): void {
    const body = this.foreignBody === undefined && line.startsWith('{') && parseJson(line)
    if (get(body, 'error')) this.#fail(body)
  }

  #fail(body: unknown): void {
    if (this.state === 'open' && body) throw streamError(get(body, 'error') ?? body)
  }

  #refuseSize(): void {
    if (this.state !== 'open') return
    throw new ForerunError(
      'limit_exceeded',
      `The model's server sent an event of more than ${MAX_EVENT_LENGTH} characters.`,
    )
  }
}
