// The person who decides on the runner's calls: at once through `approve`, or after a pause.

import {
  resume,
  type Agent,
  type Approve,
  type Decision,
  type ResumeOptions,
  type RunResult,
  type RunState,
} from '@forerun/runner'
import type { ForerunError } from '@forerun/tool-context'
import { PREPARING_MS } from '../scenario/types.js'
import { SECOND_CLICK, type World } from '../world/world.js'

/** Answers the calls that need no pause. Any other question is let go at once, or when all is idle. */
export function approverOf(world: World): Approve {
  return async ({ args, whenIdle, ...asked }) => {
    const call = world.madeCall(asked)
    await world.sleep(call.thinkMs)
    if (call.asks === 0) return world.decide(call, args)
    if (!world.scenario.features.has('whenIdle')) return undefined
    await whenIdle()
    world.idle.push(world.moment())
    return undefined
  }
}

/** The decisions for the latest pause. A call is decided once it has been pending `asks` times. */
export function decisionsOn(world: World, { pending }: RunResult): Record<string, Decision> {
  const approvals: Record<string, Decision> = {}
  const everPending = world.pauses.flatMap((pause) => pause.pending)
  for (const { callId: path, toolName, args } of pending) {
    const call = world.madeCall({ callId: path.slice(path.lastIndexOf('/') + 1), toolName })
    const times = everPending.filter((each) => each.callId === path && each.toolName === toolName)
    if (times.length >= call.asks) approvals[path] = world.decide(call, args)
  }
  // A worker may pass old decisions again, and none may pay for a later call with the same id.
  for (const { callId, toolName } of everPending) {
    const isOpen = pending.some((call) => call.callId === callId && call.toolName === toolName)
    if (!callId.includes('/') && !isOpen) approvals[callId] ??= true
  }
  return approvals
}

/** Resumes a state for the second time, and stops that run before it asks a model. */
export async function clickAgain(
  world: World,
  agent: Agent,
  state: RunState,
  options: Pick<ResumeOptions, 'approvals' | 'prepareTurn'>,
): Promise<void> {
  const { prepare, secondClickMs } = world.scenario
  // The first resume has to be the one that goes on, and it may ask `prepareTurn` first.
  await world.sleep((prepare ? PREPARING_MS + 1 : 0) + secondClickMs)
  const controller = new AbortController()
  const ending = await resume(agent, state, {
    ...options,
    context: SECOND_CLICK,
    signal: controller.signal,
    hooks: { onModelStart: () => controller.abort(), onCompactStart: () => controller.abort() },
  }).then(
    ({ status }) => status,
    (error: unknown) => (error as ForerunError).code,
  )
  world.secondClicks.push(ending)
}
