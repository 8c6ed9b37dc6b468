import { defineAgent, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'

/** Runs one scripted turn on these tools, and adds what the model was told of its calls. */
export async function runTurn(tools, turn, options) {
  const agent = defineAgent({ name: 'test', model: scriptedModel([turn, 'Done']), tools })
  const result = await run(agent, 'Go', options)
  return { ...result, told: result.messages.filter(({ role }) => role === 'tool') }
}

export const calling = (toolName, ...argsList) => ({
  toolCalls: argsList.map((args) => ({ toolName, args })),
})
