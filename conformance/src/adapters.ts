import Anthropic from '@anthropic-ai/sdk'
import { anthropicMessages } from '@forerun/adapter-anthropic'
import { openaiChat, openaiResponses } from '@forerun/adapter-openai'
import type { Model } from '@forerun/runner'
import OpenAI from 'openai'
import { chat, messages, responses } from './scripts.js'
import { sse } from './server.js'

/** A made-up key that has no provider's shape, so that only its value gives it away. */
export const KEY = 'made-up+key/0123456789'

interface Connection {
  url: string
  fetch?: typeof fetch
  apiKey?: string
  defaultHeaders?: Record<string, string>
}

/** One adapter, with scripted pieces of its API's stream. */
export interface Adapter {
  api: 'chat' | 'responses' | 'anthropic'
  model(connection: Connection, settings?: object): Model
  /** The start of a stream, up to a first call with no arguments yet. */
  call(id: string, name: string): string
  args(delta: string): string
  end(reason?: 'length'): string
  answer(text: string): string
}

const options = ({ url, ...rest }: Connection) => ({
  apiKey: KEY,
  baseURL: url,
  maxRetries: 0,
  ...rest,
})

const openai = (connection: Connection) =>
  new OpenAI(options({ ...connection, url: `${connection.url}/v1` }))

/** The three adapters, by API. */
export const adapters = {
  chat: {
    api: 'chat',
    model: (connection, settings) =>
      openaiChat({ client: openai(connection), model: 'test-model', ...settings }),
    call: (id, name) => sse(chat.call({ index: 0, id, name, args: '' })),
    args: (args) => sse(chat.call({ index: 0, args })),
    end: (reason) => sse(...chat.end(reason ?? 'tool_calls')),
    answer: (text) => sse(chat.text(text), ...chat.end()),
  },
  responses: {
    api: 'responses',
    model: (connection, settings) =>
      openaiResponses({ client: openai(connection), model: 'test-model', ...settings }),
    call: (id, name) => sse(responses.added(0, responses.call(id, name))),
    args: (delta) => sse(responses.args(0, delta)),
    end: (reason) => sse(responses.end(reason ? 'incomplete' : 'completed')),
    answer: (text) =>
      sse(responses.text(0, text), responses.done(0, responses.message(text)), responses.end()),
  },
  anthropic: {
    api: 'anthropic',
    model: (connection, settings) =>
      anthropicMessages({
        client: new Anthropic(options(connection)),
        model: 'test-model',
        ...settings,
      }),
    call: (id, name) => sse(messages.start(), messages.call(0, id, name)),
    args: (delta) => sse(messages.args(0, delta)),
    end: (reason) => sse(...messages.end(reason ? 'max_tokens' : 'tool_use')),
    answer: (text) => sse(messages.start(), ...messages.text(0, text), ...messages.end()),
  },
} satisfies Record<Adapter['api'], Adapter>

/** The same as a list, for `describe.each`. */
export const allAdapters: Adapter[] = Object.values(adapters)
