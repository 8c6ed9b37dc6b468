// A plain host of `startToolTurn`: the `own-runtime` recipe, in a loop.

import { turnHooks } from '@forerun/hooks'
import { startToolTurn, type Message, type Tool, type TurnCall } from '@forerun/tool-context'
import { nextTurn, speak } from '../world/model.js'
import { toolsOf } from '../world/tools.js'
import type { World } from '../world/world.js'
import { TOOL_FEATURES, type Host } from './host.js'

const ORIGIN = { context: undefined, agent: { name: 'first' }, runId: 'run' }

export const host: Host = {
  loop: 'engine',
  features: [
    ...TOOL_FEATURES,
    'argumentLimit',
    'drift',
    'edits',
    'repeatedIds',
    'resultLimit',
    'unknownTool',
  ],
  mishaps: ['length', 'length', 'refusal', 'filtered', 'error', 'eof'],
  confirming: ['stop', 'tool-calls', 'length'],

  async play(world) {
    const tools = toolsOf(world)
    const messages: Message[] = [{ role: 'user', content: 'go' }]
    try {
      for (;;) {
        world.controller.signal.throwIfAborted()
        const added = await runTurn(world, tools, [...messages])
        messages.push(...added)
        if (added.length === 1) return { status: 'completed', output: added[0]?.content, messages }
      }
    } catch (error) {
      return { status: 'failed', error, messages }
    }
  },
}

async function runTurn(world: World, tools: Tool[], messages: Message[]): Promise<Message[]> {
  const { limits, maxConcurrent } = world.scenario
  const { signal } = world.controller
  const { hooks, onHookError } = world.observers()
  const turn = startToolTurn({
    ...{ ...limits, tools, messages, signal, maxConcurrent },
    ...turnHooks(hooks, ORIGIN, onHookError),
    mayStartEarly: world.early,
  })
  const calls: TurnCall[] = []
  const execute = (call: TurnCall) =>
    turn.execute(call, {
      async approved(args) {
        const made = world.madeCall({ callId: call.callId, toolName: call.tool.name })
        await world.sleep(made.thinkMs)
        return world.decide(made, args)
      },
    })
  let content = ''
  try {
    const asked = { turn: nextTurn(world, messages), agent: 'first', messages, signal }
    for await (const said of speak(world, asked)) {
      if (said.type === 'text') content += said.delta
      else if (said.type === 'start') calls.push(turn.open(said.call.id, said.call.toolName))
      else if (said.type === 'delta') turn.push(said.call.id, said.delta)
      else {
        turn.finish(said.reason)
        const toolCalls = calls.map((call) => call.toToolCall())
        const ends = await Promise.all(calls.map(execute))
        const results = ends.flatMap((end) => ('message' in end ? end.message : []))
        return [{ role: 'assistant', content, toolCalls }, ...results]
      }
    }
    throw new Error('The stream ended before the turn did.')
  } catch (error) {
    await turn.abandon("the model's stream failed", error)
    throw error
  }
}
