import { type } from 'arktype'
import { describe, expectTypeOf, test } from 'vitest'
import { z } from 'zod'
import {
  defineTool,
  defineToolWithContext,
  executeToolProgressively,
  startToolCall,
  type ToolContext,
} from '@forerun/tool-context'

const zodSchema = z.object({
  query: z.string(),
  limit: z.number().default(20),
  tags: z.array(z.string()).optional(),
})
const jsonSchema = {
  type: 'object',
  properties: { query: { type: 'string' }, limit: { type: 'number', default: 20 } },
  required: ['query'],
} as const

describe('arguments', () => {
  test('have the output type of a Standard Schema', () => {
    defineTool({
      name: 't',
      schema: zodSchema,
      execute: (args) => expectTypeOf(args).toEqualTypeOf<z.output<typeof zodSchema>>(),
    })
    defineTool({
      name: 't',
      schema: type({ n: 'number' }),
      execute: ({ n }) => expectTypeOf(n).toEqualTypeOf<number>(),
    })
  })

  test('follow JSON Schema, whose default is only a note', () => {
    defineTool({
      name: 't',
      schema: jsonSchema,
      execute({ query, limit }) {
        expectTypeOf(query).toEqualTypeOf<string>()
        expectTypeOf(limit).toEqualTypeOf<number | undefined>()
      },
    })
  })

  test('are whole for early: true and for needsApproval', () => {
    defineTool({
      name: 't',
      schema: zodSchema,
      early: true,
      needsApproval: ({ limit }) => limit > 100,
      execute: ({ limit }) => expectTypeOf(limit).toEqualTypeOf<number>(),
    })
  })
})

describe('trigger fields', () => {
  test('have their full type, while other fields may be undefined', () => {
    defineTool({
      name: 't',
      schema: zodSchema,
      early: { triggerFields: ['query'] },
      execute({ query, limit }) {
        expectTypeOf(query).toEqualTypeOf<string>()
        expectTypeOf(limit).toEqualTypeOf<number | undefined>()
      },
    })
  })

  test('cannot be misspelt', () => {
    const execute = () => 1
    // @ts-expect-error -- no such field
    defineTool({ name: 't', schema: zodSchema, early: { triggerFields: ['qeury'] }, execute })
    // @ts-expect-error -- no such field
    defineTool({ name: 't', schema: jsonSchema, early: { triggerFields: ['qeury'] }, execute })
    const tool = defineTool({ name: 't', schema: jsonSchema, execute })
    // @ts-expect-error -- no such field
    executeToolProgressively(tool, [], { callId: 'c' }, { triggerFields: ['qeury'] })
  })
})

describe('ctx', () => {
  test('reads are typed by field', () => {
    defineTool({
      name: 't',
      schema: zodSchema,
      execute(_, ctx) {
        expectTypeOf(ctx.field('limit')).toEqualTypeOf<Promise<number>>()
        expectTypeOf(ctx.items('tags')).toEqualTypeOf<AsyncIterable<string>>()
        expectTypeOf(ctx.confirmed()).resolves.toEqualTypeOf<z.output<typeof zodSchema>>()
        // @ts-expect-error -- not a string field
        ctx.text('limit')
        // @ts-expect-error -- not an array field
        ctx.items('query')
      },
    })
  })

  test('one annotation types the context, and makes it required', () => {
    const tool = defineTool({
      name: 't',
      schema: zodSchema,
      execute: ({ query }, ctx: ToolContext<{ user: string }>) => ctx.context.user + query,
    })
    startToolCall(tool, { callId: 'c', context: { user: 'a' } })
    // @ts-expect-error -- the context is missing
    startToolCall(tool, { callId: 'c' })
  })

  test('defineToolWithContext types both the context and the fields', () => {
    defineToolWithContext<{ user: string }>()({
      name: 't',
      schema: jsonSchema,
      execute(_, ctx) {
        expectTypeOf(ctx.context.user).toEqualTypeOf<string>()
        expectTypeOf(ctx.field('query')).toEqualTypeOf<Promise<string>>()
      },
    })
  })
})

test('the result is what the function, or the generator, returns', () => {
  const tool = defineTool({
    name: 't',
    schema: jsonSchema,
    async *execute() {
      yield 'half'
      return { hits: 1 }
    },
    toModelOutput: ({ hits }) => hits.toFixed(),
  })
  const { execution } = executeToolProgressively(tool, [], { callId: 'c' })
  expectTypeOf(execution).resolves.toEqualTypeOf<{ hits: number }>()
})
