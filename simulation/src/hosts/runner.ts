// An app on the runner: it reads the stream, steers, decides, and resumes after each pause.

import type { HookName } from '@forerun/hooks'
import {
  resume,
  resumeStreamed,
  run,
  runStreamed,
  stateFromJournal,
  type Decision,
  type ForerunError,
  type JournalEntry,
  type ResumeOptions,
  type RunEvent,
  type RunOptions,
  type RunResult,
  type RunState,
  type RunStream,
  type Tool,
} from '@forerun/runner'
import { firstMessage } from '../scenario/scenario.js'
import { FEATURES, PREPARING_MS, type Feature } from '../scenario/types.js'
import { lastTurnAt } from '../world/model.js'
import { fold } from '../world/summary.js'
import type { World } from '../world/world.js'
import type { Host } from './host.js'
import { agentsOf } from './runner-agents.js'

const HEARD: Partial<Record<RunEvent['type'], HookName | 'text'>> = {
  'text-delta': 'text',
  'tool-start': 'onToolStart',
  'tool-progress': 'onToolProgress',
  'tool-discard': 'onToolDiscard',
  'tool-end': 'onToolEnd',
}

export const host: Host = {
  loop: 'runner',
  features: (Object.keys(FEATURES) as Feature[]).filter((feature) => feature !== 'ownTool'),
  mishaps: ['length', 'length', 'refusal', 'filtered', 'error', 'overflow', 'silence', 'eof'],
  confirming: ['stop', 'tool-calls', 'length', 'cut'],

  async play(world) {
    const entries = world.lost?.entries.map(({ entry }) => entry) ?? []
    const timesPending = new Map<string, number>()
    try {
      let result = await segment(world, entries.length > 0 ? stateFromJournal(entries) : undefined)
      while (result.status === 'paused') {
        if (world.pauses.push(result) > 100) throw new Error('The run pauses for ever.')
        // A reader that left as the run paused has aborted nothing, so the app's signal has to.
        if (world.aborted !== undefined) world.controller.abort()
        const approvals = decide(world, result, timesPending)
        const speaks = world.scenario.seed % 2 === 0 && world.pauses.length === 1 && !world.lost
        const messages = speaks ? ['note.'] : []
        world.said.push(...messages)
        result = await segment(world, throughJson(result.state), { approvals, messages })
      }
      return { status: result.status, output: result.output, messages: result.messages, result }
    } catch (thrown) {
      const error = thrown as ForerunError
      world.undelivered.push(...(error.undelivered ?? []))
      return { status: error.code, error, messages: error.messages }
    }
  },
}

function decide(world: World, { pending }: RunResult, timesPending: Map<string, number>) {
  const approvals: Record<string, Decision> = {}
  for (const { callId: path, toolName } of pending) {
    const callId = path.slice(path.lastIndexOf('/') + 1)
    const times = (timesPending.get(`${path} ${toolName}`) ?? 0) + 1
    timesPending.set(`${path} ${toolName}`, times)
    if (times < (world.callOf(callId, toolName)?.asks ?? 0)) continue
    approvals[path] = world.decide(callId, toolName)
  }
  // A worker may pass old decisions again, and none may pay for a later call with the same id.
  for (const { callId, toolName } of world.pauses.flatMap((pause) => pause.pending)) {
    const isOpen = pending.some((call) => call.callId === callId && call.toolName === toolName)
    if (!callId.includes('/') && !isOpen) approvals[callId] ??= true
  }
  return approvals
}

/** Runs up to the next pause. Fresh agents and a state that has been text stand for a new process. */
async function segment(world: World, state?: RunState, given?: ResumeOptions): Promise<RunResult> {
  const { agent, tools } = agentsOf(world)
  const options = { ...optionsOf(world, tools), ...given }
  const input = [firstMessage(world.scenario)]
  if (world.scenario.reader === 'no stream') {
    return state ? resume(agent, state, options) : run(agent, input, options)
  }
  const stream = state ? resumeStreamed(agent, state, options) : runStreamed(agent, input, options)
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

function optionsOf(world: World, tools: Tool[]): RunOptions {
  const { features, approver, prepare, limits, maxTurns, maxConcurrent } = world.scenario
  const options: RunOptions = {
    ...world.observers(),
    ...{ limits, maxTurns },
    early: world.early,
    signal: world.controller.signal,
    idleTimeoutMs: 200,
    maxConcurrentTools: maxConcurrent,
    stopWhen: () => features.has('stepping'),
  }
  if (approver) {
    options.approve = async ({ callId, toolName }) => {
      const call = world.callOf(callId, toolName)
      await world.sleep(call?.thinkMs ?? 0)
      return call?.asks ? undefined : world.decide(callId, toolName)
    }
  }
  if (prepare) {
    options.prepareTurn = async ({ messages }) => {
      await world.sleep(PREPARING_MS)
      world.step()
      const instructions = `Plan ${world.prepared.length}.`
      world.prepared.push({ instructions, at: world.moment() })
      if (prepare === 'tools') return { tools, instructions }
      const at = lastTurnAt(world, messages)
      return { instructions, ...(at > 0 && { [prepare]: fold(messages, at) }) }
    }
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
  const partials: string[] = (world.partials = [])
  try {
    for await (const partial of partialOutput) partials.push(JSON.stringify(partial))
  } catch {
    // It is the run's own error.
  }
}

function throughJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T
}
