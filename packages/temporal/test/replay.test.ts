import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineAgent, defineTool, resume, stateFromJournal } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from '@temporalio/worker'
import { beforeAll, describe, expect, test } from 'vitest'

const logger = new DefaultLogger('ERROR')
Runtime.install({ logger, telemetryOptions: { logging: { filter: 'ERROR', forward: {} } } })

const here = (...path) => join(import.meta.dirname, ...path)
const decode = ({ data = '' }) => Buffer.from(data, 'base64').toString()
let workflowBundle

// Temporal's own bundler, with no module ignored or replaced.
beforeAll(async () => {
  workflowBundle = await bundleWorkflowCode({ workflowsPath: here('workflows.ts'), logger })
}, 120_000)

test('the workflow entry bundles by itself, with no other part of Forerun', () => {
  const map = Buffer.from(workflowBundle.code.split('base64,').at(-1), 'base64').toString()
  const ours = JSON.parse(map)
    .sources.filter((path) => !path.includes('node_modules'))
    .flatMap((path) => /packages\/([^/]+\/(?:src|dist)\/[^/]+)/.exec(path)?.[1] ?? [])
  expect(new Set(ours)).toEqual(
    new Set(['payloads.ts', 'protocol.ts', 'workflow'].map((name) => `temporal/src/${name}`)),
  )
})

describe.each(readdirSync(here('fixtures')))('%s', (name) => {
  const text = readFileSync(here('fixtures', name), 'utf8')
  const replay = (history) => Worker.runReplayHistory({ workflowBundle }, history)

  test('replays', () => expect(replay(JSON.parse(text))).resolves.toBeUndefined())

  test('does not replay if the run gives another output', async () => {
    const history = JSON.parse(text)
    const [expected] = history.events[0].workflowExecutionStartedEventAttributes.input.payloads
    expected.data = btoa('"Something else"')
    await expect(replay(history)).rejects.toThrow(/nondeterminism/i)
  })

  test("holds a journal that today's runner takes up", async () => {
    const pieces = JSON.parse(text)
      .events.map((event) => event.workflowExecutionUpdateAcceptedEventAttributes)
      .filter((update) => update?.acceptedRequest.input.name === 'forerun.record')
      .map(({ acceptedRequest }) => JSON.parse(decode(acceptedRequest.input.args.payloads[1])))
    const entries = pieces.map((piece) => JSON.parse(piece.text))
    const state = stateFromJournal(entries.filter(({ runId }) => runId === entries[0].runId))
    const execute = () => expect.unreachable()
    const tools = ['find', 'pay'].map((name) =>
      defineTool({ name, schema: { type: 'object' }, execute }),
    )
    const agent = defineAgent({ name: 'agent', model: scriptedModel([]), tools })
    expect((await resume(agent, state)).output).toMatch(/^found\|.*\npaid half\|Go\|Be brief\.$/)
  })

  test('names no path and no host', () => {
    const payloads = [...text.matchAll(/"data": "(.*)"/g)].map(([, data]) => decode({ data }))
    expect([text, ...payloads].join()).not.toMatch(/\d@\w|stackTrace|node_modules|\.ts\b/)
  })
})
