// An app on the runner: it reads the stream, steers, decides, and resumes after each pause.

import {
  defineAgent,
  defineTool,
  ModelError,
  resume,
  resumeStreamed,
  run,
  runStreamed,
  stateFromJournal,
  type ForerunError,
  type JournalEntry,
  type Message,
  type ResumeOptions,
  type RunEvent,
  type RunOptions,
  type RunResult,
  type RunSettings,
  type RunState,
  type RunStream,
  type Tool,
} from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { z } from 'zod'
import { firstMessage } from '../scenario/scenario.js'
import { FEATURES, PREPARING_MS, type Feature } from '../scenario/types.js'
import { lastTurnAt } from '../world/model.js'
import type { Heard } from '../world/records.js'
import { fold } from '../world/summary.js'
import type { World } from '../world/world.js'
import type { Host } from './host.js'
import { agentsOf } from './runner-agents.js'
import { approverOf, clickAgain, decisionsOn } from './runner-person.js'

const HEARD: Partial<Record<RunEvent['type'], Heard['name']>> = {
  'text-delta': 'text',
  'reasoning-delta': 'reasoning',
  'output-field': 'output-field',
  'agent-end': 'onAgentEnd',
  'compact-start': 'onCompactStart',
  'compact-end': 'onCompactEnd',
  'model-start': 'onModelStart',
  'model-end': 'onModelEnd',
  'model-error': 'onModelError',
  'tool-field': 'onToolField',
  'tool-start': 'onToolStart',
  'tool-progress': 'onToolProgress',
  'tool-discard': 'onToolDiscard',
  'tool-end': 'onToolEnd',
}

// The runner loads the code for summaries, searches and refused requests on first use, and a virtual
// clock does not wait for that.
const refusal = new ModelError('model_http', 'too long', {
  status: 400,
  reason: 'context_overflow',
})
const search = { toolCalls: [{ toolName: 'find_tools', args: { query: 'any' } }] }
const first = defineAgent({
  name: 'first',
  model: scriptedModel([search, [refusal]]),
  tools: [defineTool({ name: 'any', schema: z.object({}), defer: true, execute() {} })],
  compact: true,
})
await run(first, 'go').catch(() => {})

export const host: Host = {
  loop: 'runner',
  features: (Object.keys(FEATURES) as Feature[]).filter(
    (feature) => feature !== 'ownTool' && feature !== 'crash',
  ),
  mishaps: [
    'length',
    'length',
    'refusal',
    'filtered',
    'error',
    'silence',
    'eof',
    'overflow',
    'turned-away',
    'gateway',
  ],
  confirming: ['stop', 'tool-calls', 'length', 'cut'],
  controlsBackground: true,
  playsSequels: true,

  async play(world) {
    try {
      let result = await segment(world, startOf(world))
      while (result.status === 'paused') {
        if (world.pauses.push(result) > 100) throw new Error('The run pauses for ever.')
        // A reader that left as the run paused has aborted nothing, so the app's signal has to.
        if (world.aborted !== undefined) world.controller.abort()
        const approvals = decisionsOn(world, result)
        const speaks = world.scenario.speaksAtPause && world.resumes === 0 && !world.lost
        const messages = speaks ? ['note.'] : []
        world.said.push(...messages)
        world.resumes++
        result = await segment(world, { state: throughJson(result.state), approvals, messages })
      }
      return { status: result.status, output: result.output, messages: result.messages, result }
    } catch (thrown) {
      const error = thrown as ForerunError
      world.undelivered.push(...(error.undelivered ?? []))
      return { status: error.code, error, messages: error.messages }
    }
  },
}

/** What a run is begun or resumed with. */
type Start =
  { input: Message[] } | ({ state: RunState } & Pick<ResumeOptions, 'approvals' | 'messages'>)

function startOf({ scenario, lost, after }: World): Start {
  if (lost?.entries.length)
    return { state: stateFromJournal(lost.entries.map(({ entry }) => entry)) }
  if (!after) return { input: [firstMessage(scenario)] }
  const from = throughJson(after.from)
  return 'state' in from ? from : { input: [...from.messages, { role: 'user', content: 'again.' }] }
}

/** Runs up to the next pause. Fresh agents and a state that has been text stand for a new process. */
async function segment(world: World, start: Start): Promise<RunResult> {
  const { agent, tools } = agentsOf(world)
  const options = optionsOf(world, tools)
  const { features, reader } = world.scenario
  if ('input' in start) {
    const { input } = start
    return reader === 'no stream'
      ? run(agent, input, options)
      : follow(world, runStreamed(agent, input, options))
  }
  const { state, ...given } = start
  const { approvals } = given
  const secondClick =
    approvals && features.has('doubleClick')
      ? clickAgain(world, agent, state, { approvals, prepareTurn: () => ({ tools }) })
      : undefined
  try {
    return await (reader === 'no stream'
      ? resume(agent, state, { ...options, ...given })
      : follow(world, resumeStreamed(agent, state, { ...options, ...given })))
  } finally {
    await secondClick
  }
}

async function follow(world: World, stream: RunStream): Promise<RunResult> {
  world.steer = stream.steer
  const reading = world.scenario.reader === 'absent' ? undefined : read(world, stream)
  if (world.scenario.features.has('structured')) void readPartials(world, stream)
  await stream.result.catch(() => undefined)
  world.leave = undefined
  if (world.aborted === undefined) await reading
  const result = await stream.result
  world.undelivered.push(...result.undelivered)
  return result
}

/** The options that a thread takes too. */
export function settingsOf(world: World, tools: Tool[]): RunSettings {
  const { approver, prepare, limits, maxTurns, maxConcurrent } = world.scenario
  const options: RunSettings = {
    ...world.observers(),
    ...{ limits, maxTurns },
    early: world.early,
    idleTimeoutMs: 200,
    maxConcurrentTools: maxConcurrent,
  }
  if (approver) options.approve = approverOf(world)
  if (prepare) {
    options.prepareTurn = async ({ messages }) => {
      await world.sleep(PREPARING_MS)
      world.step()
      // No guess can hold while the instructions change.
      const isSteady =
        world.scenario.tools.some(({ expects }) => expects) && world.scenario.seed % 4 > 0
      const instructions = `Plan ${isSteady ? 0 : world.prepared.length}.`
      world.prepared.push({ instructions, at: world.moment() })
      if (prepare === 'tools') return { tools, instructions }
      const at = lastTurnAt(world, messages)
      return { instructions, ...(at > 0 && { [prepare]: fold(messages, at) }) }
    }
  }
  return options
}

function optionsOf(world: World, tools: Tool[]): RunOptions {
  const { features } = world.scenario
  const options: RunOptions = {
    ...settingsOf(world, tools),
    signal: world.controller.signal,
    stopWhen: () => features.has('stepping'),
  }
  if (features.has('journal')) {
    options.journal = async (entry: JournalEntry) => {
      const { journalMs } = world.scenario
      if (journalMs) await world.sleep(journalMs)
      world.journal.push({ entry: throughJson(entry), at: world.moment() })
      world.step()
    }
  }
  return options
}

async function read(world: World, stream: RunStream): Promise<void> {
  const iterator = stream[Symbol.asyncIterator]()
  world.leave = () => void iterator.return?.()
  try {
    for await (const event of { [Symbol.asyncIterator]: () => iterator }) {
      const name = HEARD[event.type]
      if (name) world.hear('stream', name, event)
      if (world.scenario.reader === 'slow' && !('delta' in event)) await world.sleep(7)
    }
  } catch (error) {
    world.readerError = error
  }
}

async function readPartials(world: World, { partialOutput }: RunStream): Promise<void> {
  const partials: World['partials'] = (world.partials = [])
  try {
    for await (const partial of partialOutput)
      partials.push({ json: JSON.stringify(partial), at: world.moment() })
  } catch {
    // It is the run's own error.
  }
}

function throughJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T
}
