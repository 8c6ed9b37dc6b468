import { withForerun } from '@forerun/ai-sdk'
import { defineTool, defineToolWithContext } from '@forerun/tool-context'
import { Output, streamText, tool, type LanguageModel, type ModelMessage } from 'ai'
import { expectTypeOf, it } from 'vitest'
import { z } from 'zod'

declare const model: LanguageModel
declare const messages: ModelMessage[]
const search = defineTool({ name: 'search', schema: z.object({}), execute: () => 'hits' })
const tools = {
  clock: tool({ inputSchema: z.object({ zone: z.string() }), execute: () => ({ hour: 12 }) }),
}

it("keeps the types of the app's own tools and output", async () => {
  const result = streamText(
    withForerun(
      {
        model,
        messages,
        tools,
        output: Output.object({ schema: z.object({ n: z.number() }) }),
        onStepEnd({ staticToolCalls }) {
          expectTypeOf(staticToolCalls[0]?.input).toEqualTypeOf<{ zone: string } | undefined>()
        },
      },
      { tools: [search] },
    ),
  )
  expectTypeOf((await result.staticToolResults)[0]?.output.hour).toEqualTypeOf<number | undefined>()
  expectTypeOf(await result.output).toEqualTypeOf<{ n: number }>()
})

it('takes the names of Forerun tools where options name tools', () => {
  withForerun(
    {
      model,
      tools,
      activeTools: ['clock', 'search'],
      toolChoice: { type: 'tool', toolName: 'search' },
      prepareStep: ({ stepNumber }) => (stepNumber > 0 ? { activeTools: ['search'] } : undefined),
      toolApproval: {
        search: 'denied',
        clock(input) {
          expectTypeOf(input).toEqualTypeOf<{ zone: string }>()
          return 'approved'
        },
      },
    },
    { tools: [search] },
  )
})

it('leaves the prompt for later', () => {
  const options = withForerun({ model }, { tools: [search] })
  streamText({ ...options, messages })
  streamText({ ...options, prompt: 'go' })
  // @ts-expect-error There is no prompt.
  streamText(options)
})

it('asks for the context that the tools need', () => {
  const define = defineToolWithContext<{ user: string }>()
  const who = define({ name: 'who', schema: z.object({}), execute: (_, ctx) => ctx.context.user })
  withForerun(
    { model },
    {
      tools: [who, search],
      context: { user: 'Ada' },
      hooks: { onToolEnd: ({ context }) => expectTypeOf(context.user).toBeString() },
    },
  )
  // @ts-expect-error The context is missing.
  withForerun({ model }, { tools: [who] })
})
