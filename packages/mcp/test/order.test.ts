import { setImmediate as tick } from 'node:timers/promises'
import { mcpTools } from '@forerun/mcp'
import { expect, test } from 'vitest'
import { calling, runTurn } from './helpers.js'
import { serve, text } from './in-memory.js'

test('two edits of one file both count', async () => {
  let file = 'one two'
  const client = await serve(['edit'], async ({ arguments: { from, to } }) => {
    const read = file
    await tick()
    file = read.replace(from, to)
    return { content: [text('Edited.')] }
  })
  const edits = calling('edit', { from: 'one', to: '1' }, { from: 'two', to: '2' })
  await runTurn(await mcpTools(client), edits)
  expect(file).toBe('1 2')
})

const readOnly = { readOnlyHint: true }
const own = (options) => ({ toolOptions: { t: options } })

test.each([
  [undefined, {}, true],
  [{ readOnlyHint: false, idempotentHint: true }, { early: 'read-only' }, true],
  [undefined, own({ early: false, background: false }), true],
  [readOnly, own({ sequential: true }), true],
  [undefined, own({ background: true, sequential: true }), true],
  [readOnly, {}, false],
  [undefined, { early: ['t'] }, false],
  [undefined, own({ early: true }), false],
  [undefined, own({ background: { afterMs: 0 } }), false],
  [undefined, own({ sequential: false }), false],
])('with the hints %j and %j, sequential is %s', async (annotations, options, sequential) => {
  const client = await serve([{ name: 't', annotations }])
  expect(await mcpTools(client, options)).toMatchObject([{ sequential }])
})
