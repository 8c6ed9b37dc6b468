import type { Item, ResponsesEvent } from '../wire.js'

/** The body of a request, as HTTP would carry it. */
export interface Body {
  input: (Item & Pick<Body, 'tools'>)[]
  tools?: { name?: string; strict?: boolean }[]
  [setting: string]: unknown
}

/** What a server holds after a response, and so need not be sent again. */
export class Chain {
  readonly #body: Body
  #output: Item[] = []
  #responseId: string | undefined

  /** `body` is the whole request, also where only its end was sent. */
  constructor(body: Body) {
    this.#body = body
  }

  /** Takes an event of the response. Only one that completed can be continued. */
  note({ type, item, response }: ResponsesEvent): void {
    if (type === 'response.output_item.done' && item) this.#output.push(item)
    if (type !== 'response.completed' || !response) return
    const { id, status = 'completed', output } = response as typeof response & { id?: string }
    if (output && output.length > this.#output.length) this.#output = output
    if (status === 'completed') this.#responseId = id
  }

  /** `next` without what the server holds, if it only adds to that. */
  shorten(next: Body): Body | undefined {
    const { input: sent, ...settings } = this.#body
    const { input, ...nextSettings } = next
    const held = sent.length + this.#output.length
    // The API takes no `previous_response_id` beside a conversation.
    if (!this.#responseId || next.conversation || !Array.isArray(input)) return undefined
    const continues =
      input.length > held &&
      JSON.stringify([settings, sent]) ===
        JSON.stringify([nextSettings, input.slice(0, sent.length)]) &&
      this.#output.every((item, at) => isReplayOf(item, input[sent.length + at], next))
    if (!continues) return undefined
    return { ...next, previous_response_id: this.#responseId, input: input.slice(held) }
  }
}

/** Whether `replay` differs from the server's item only as the adapter's own rendering does. */
function isReplayOf(item: Item, replay: Item | undefined, body: Body): boolean {
  // A strict tool's optional fields come as nulls, which the history leaves out.
  const strict = [body, ...body.input].some(({ tools }) =>
    tools?.some((tool) => tool.strict && tool.name === item.name),
  )
  const withoutNulls = (_key: string, value: unknown) => value ?? undefined
  const meaning = ({ status, created_by, encrypted_content, ...rest }: Record<string, unknown>) => {
    if (rest.type === 'function_call') {
      const args: unknown = JSON.parse(String(rest.arguments))
      rest.arguments = JSON.stringify(args, strict ? withoutNulls : undefined)
    }
    return JSON.stringify(Object.entries(rest).sort(([a], [b]) => (a < b ? -1 : 1)))
  }
  try {
    return replay !== undefined && meaning(item) === meaning(replay)
  } catch {
    // The history has a stand-in for arguments that are not JSON.
    return false
  }
}
