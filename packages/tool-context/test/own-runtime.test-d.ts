import {
  callTool,
  contentToText,
  defineTool,
  defineToolWithContext,
  startToolTurn,
  toModelContent,
} from '../src/index.js'
import type OpenAI from 'openai'
import { expectTypeOf, test } from 'vitest'

const schema = { type: 'object', properties: { query: { type: 'string' } } } as const
const search = defineTool({
  name: 'search',
  schema,
  *execute({ query }) {
    yield 'Searching'
    return [query]
  },
})

test("a tool's result goes into the messages of the openai client", async () => {
  const messages: OpenAI.ChatCompletionMessageParam[] = []
  const input: OpenAI.Responses.ResponseInput = []

  const end = await startToolTurn({ tools: [search] }).execute('call_1', { mayWait: false })
  messages.push({ role: 'tool', tool_call_id: 'call_1', content: contentToText(end.content) })

  const result = await callTool(search, '{"query":"tides"}')
  expectTypeOf(result).toEqualTypeOf<(string | undefined)[]>()
  const output = contentToText(await toModelContent(search, result))
  input.push({ type: 'function_call_output', call_id: 'call_1', output })
})

test("a tool's schema goes into its list of tools", () => {
  const { name, description, jsonSchema: parameters } = search
  const listed = { type: 'function', function: { name, description, parameters } } as const
  expectTypeOf(listed).toExtend<OpenAI.ChatCompletionTool>()
})

test('a tool that asks for a context has to be given one', async () => {
  const whoami = defineToolWithContext<{ user: string }>()({
    name: 'whoami',
    schema,
    execute: (_, { context }) => context.user,
  })
  expectTypeOf(await callTool(whoami, {}, { context: { user: 'ada' } })).toBeString()
  // @ts-expect-error The context is missing.
  await callTool(whoami, {})
})
