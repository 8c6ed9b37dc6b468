import { defineAgent, defineTool, run } from '@forerun/runner'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { serveTurns } from '../src/scripted-model.js'
import { targets } from '../src/targets.js'

const tools = [
  defineTool({
    name: 'look',
    schema: z.object({ at: z.string() }),
    early: true,
    execute: () => 'seen',
  }),
  defineTool({
    name: 'edit',
    schema: z.object({ path: z.string(), text: z.string() }),
    early: { triggerFields: ['path'] },
    execute: (_, ctx) => ctx.reject('There is no such file.'),
  }),
]
const doomed = {
  thinks: true,
  text: 'Editing.',
  calls: [
    { id: 'a', name: 'look', args: '{"at":"src"}' },
    { id: 'b', name: 'edit', args: '{"path":"lost.txt","text":"unfinished' },
  ],
  end: 'hang',
}

test.each(Object.keys(targets))(
  '%s: a rejection cuts the stream, and any server takes what is left',
  async (target) => {
    const server = await serveTurns(doomed)
    const agentOn = (name) => defineAgent({ name: 'a', model: targets[name](server), tools })
    const result = await run(agentOn(target), 'Go')
    expect([result.output, result.turns[0].cut, server.hangUps.length]).toEqual(['Done.', true, 1])
    await server.hangUps[0]

    const history = JSON.parse(JSON.stringify(result.messages.slice(0, -1)))
    for (const other of Object.keys(targets)) await run(agentOn(other), history)
    expect(server.refusals).toEqual([])
    for (const body of server.bodies.slice(1)) {
      const sent = JSON.stringify(body.messages ?? body.input ?? body.contents)
      expect(sent).toMatch(/Editing\..*lost\.txt.*seen.*There is no such file\./)
      expect(sent).not.toContain('unfinished')
    }
  },
)
