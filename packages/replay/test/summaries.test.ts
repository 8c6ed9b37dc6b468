import { recordModel, replayModel } from '@forerun/replay'
import { defineAgent, defineTool, ModelError, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { expect, test } from 'vitest'

const execute = () => 'x'.repeat(1000)
const read = defineTool({ name: 'read', schema: { type: 'object' }, defer: true, execute })
const overflow = new ModelError('model_http', 'Too long.', {
  status: 400,
  reason: 'context_overflow',
})

test.each([true, { atTokens: 1000 }])(
  'a run with compact: %j and a deferred tool replays',
  async (compact) => {
    const play = (model) => run(defineAgent({ name: 'a', model, tools: [read], compact }), 'Go')
    const turns = [
      { toolCalls: [{ toolName: 'find_tools', args: { query: 'read' } }] },
      ...[...'abcdefgh'].map((callId) => ({
        toolCalls: [{ toolName: 'read', callId, args: { callId } }],
      })),
      'Done.',
    ]
    const script = ({ tools, messages }) => {
      if (tools.length === 0) return 'SUMMARY'
      return JSON.stringify(messages).length > 6000 ? [overflow] : turns.shift()
    }
    const recorder = recordModel(scriptedModel(script))
    const { messages, usage } = await play(recorder)
    expect(messages[1].content).toContain('SUMMARY')
    for (const match of ['request', 'order']) {
      const replayed = await play(replayModel(recorder.cassette, { match, speed: Infinity }))
      expect([replayed.messages, replayed.usage]).toEqual([messages, usage])
    }
  },
)
