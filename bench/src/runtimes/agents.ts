import {
  Agent,
  OpenAIChatCompletionsModel,
  Runner,
  setTraceProcessors,
  setTracingDisabled,
  tool,
} from '@openai/agents'
import OpenAI from 'openai'
import type { Runtime } from './index.js'
import { performWhole } from './whole.js'

export const agents: Runtime = (baseURL, works) => {
  // The package installs an exporter that would send traces to OpenAI.
  setTracingDisabled(true)
  setTraceProcessors([])
  const client = new OpenAI({ baseURL, apiKey: 'unused', maxRetries: 0 })
  const agent = new Agent({
    name: 'bench',
    // The package is typed against its own copy of the client.
    model: new OpenAIChatCompletionsModel(client as never, 'scripted'),
    tools: works.map((work) =>
      tool({
        name: work.name,
        description: '',
        parameters: work.parameters,
        execute: (args) => performWhole(work, args),
      }),
    ),
  })
  const runner = new Runner({ tracingDisabled: true })
  return async () => {
    const result = await runner.run(agent, 'go', { stream: true })
    const events = result[Symbol.asyncIterator]()
    while (!(await events.next()).done);
    await result.completed
    return result.finalOutput
  }
}
