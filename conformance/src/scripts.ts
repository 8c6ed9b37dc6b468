// Made-up server events in each API's shape. Pass them to `sse`.
type Event = Record<string, unknown>

/** Chat Completions. */
export const chat = {
  delta: (delta: Event): Event => ({ choices: [{ index: 0, delta, finish_reason: null }] }),
  text: (content: string) => chat.delta({ content }),
  /** A piece of a call. `name` and `args` go under `function`, and the rest beside it. */
  call: ({ name, args, ...rest }: Event) =>
    chat.delta({ tool_calls: [{ ...rest, function: { name, arguments: args } }] }),
  end: (finish_reason = 'stop', rest: Event = {}): (Event | string)[] => [
    { choices: [{ index: 0, delta: {}, finish_reason, ...rest }] },
    '[DONE]',
  ],
}

/** Responses. */
export const responses = {
  event: (type: string, output_index: number | undefined, rest: Event): Event => ({
    type: `response.${type}`,
    output_index,
    ...rest,
  }),
  added: (index: number | undefined, item: Event) =>
    responses.event('output_item.added', index, { item }),
  done: (index: number | undefined, item: Event) =>
    responses.event('output_item.done', index, { item }),
  args: (index: number | undefined, delta: string, item_id?: string) =>
    responses.event('function_call_arguments.delta', index, { delta, item_id }),
  text: (index: number, delta: string) => responses.event('output_text.delta', index, { delta }),
  call: (call_id: string, name: string, args = '', rest: Event = {}): Event => ({
    type: 'function_call',
    call_id,
    name,
    arguments: args,
    ...rest,
  }),
  message: (text: string, rest: Event = {}): Event => ({
    type: 'message',
    role: 'assistant',
    content: [{ type: 'output_text', text, annotations: [] }],
    ...rest,
  }),
  end: (status = 'completed', rest: Event = {}): Event => ({
    type: `response.${status}`,
    response: { status, output: [], ...rest },
  }),
}

/** Anthropic's Messages. */
export const messages = {
  start: (usage: Event = { input_tokens: 1, output_tokens: 1 }): Event => ({
    type: 'message_start',
    message: { role: 'assistant', content: [], stop_reason: null, usage },
  }),
  block: (index: number, content_block: Event): Event => ({
    type: 'content_block_start',
    index,
    content_block,
  }),
  delta: (index: number, delta: Event): Event => ({ type: 'content_block_delta', index, delta }),
  call: (index: number, id: string, name: string) =>
    messages.block(index, { type: 'tool_use', id, name, input: {} }),
  args: (index: number, partial_json: string) =>
    messages.delta(index, { type: 'input_json_delta', partial_json }),
  text: (index: number, text: string) => [
    messages.block(index, { type: 'text', text: '' }),
    messages.delta(index, { type: 'text_delta', text }),
  ],
  end: (stop_reason = 'end_turn', usage: Event = {}, rest: Event = {}): Event[] => [
    { type: 'message_delta', delta: { stop_reason, ...rest }, usage },
    { type: 'message_stop' },
  ],
}
