// The two tools with which a model controls its background calls.

import {
  defineTool,
  ForerunError,
  onAbort,
  type Tool,
  type ToolContext,
} from '@forerun/tool-context'
import {
  attemptOf,
  awaitsDecision,
  deferred,
  startTimer,
  type ScheduledCall,
} from '@forerun/tool-context/internal'
import { turnOf, type RunScope } from '../scope/run-scope.js'
import { giveUp } from './leave-turn.js'
import { CANCEL_CALL, checkBackgroundNames, WAIT } from './messages.js'

/** Defined on first use, because that compiles their schemas. */
let controls: { wait: Tool; cancel: Tool } | undefined

/** Adds `wait` and `cancel_call` to a turn's tools, if the run has any use for them. */
export function withBackgroundTools(run: RunScope, tools: readonly Tool[]): readonly Tool[] {
  // They stay after a handoff, because the history names them.
  if (!run.saved.background && !tools.some((tool) => tool.background)) return tools
  checkBackgroundNames(run.agent.name, tools)
  controls ??= defineControls()
  return [...tools, controls.wait, controls.cancel]
}

/** Whether this is the runner's own `wait`, and not a tool of the app with that name. */
export function isWaitTool(tool: Tool): boolean {
  return tool === controls?.wait
}

/** Whether this is the runner's own `wait` or `cancel_call`. */
export function isBackgroundControl(tool: Tool): boolean {
  return tool === controls?.wait || tool === controls?.cancel
}

async function wait(ctx: ToolContext, seconds = Infinity): Promise<string> {
  const own = callOf(ctx)
  const { run, calls } = turnOf(own)
  // A background call of this very turn counts, though it may still wait for a place or a yes.
  // One from the next `sequential` call on does not, since it has to follow this wait.
  const ownAt = calls.indexOf(own)
  const barrier = calls.findIndex(({ sequential }, at) => sequential && at > ownAt)
  const siblings = calls.filter(({ tool }, at) => tool.background && (barrier < 0 || at < barrier))
  const underWay = () =>
    [...new Set([...run.background.running, ...siblings])].filter(
      ({ stage }) => stage !== 'ended' && !awaitsDecision(stage),
    )
  const awaited = [...run.background.running, ...siblings]
  const reason = () => {
    if (run.inbox?.hasMail) return 'A message from the user follows.'
    if (run.hasNews || awaited.some(({ stage }) => stage === 'ended')) return 'A call has ended.'
    if (run.background.awaitsDecision || awaited.some(({ stage }) => awaitsDecision(stage))) {
      return 'A call is waiting for approval.'
    }
    return underWay().length === 0 ? 'Nothing is running in the background.' : undefined
  }

  const timeUp = deferred<string>()
  const giveUpWaiting = () => timeUp.resolve(`No call ended within ${seconds} seconds.`)
  const stopTimer = startTimer(giveUpWaiting, seconds * 1000)
  const unwatch = onAbort(ctx.signal, giveUpWaiting)
  let why: string | undefined = reason()
  while (!why) why = await Promise.race([run.changes.wait().then(reason), timeUp.promise])
  stopTimer()
  unwatch()
  const ids = underWay().map(({ callId }) => callId)
  return ids.length > 0 ? `${why} Still running: ${ids.join(', ')}.` : why
}

async function cancel(ctx: ToolContext, callId: string): Promise<string> {
  const { running, paused } = turnOf(callOf(ctx)).run.background
  const call = [...running, ...paused].find((each) => each.callId === callId)
  if (!call) {
    const ids = running.map((each) => each.callId).join(', ') || 'none'
    throw new Error(`"${callId}" is not running in the background. Running calls: ${ids}.`)
  }
  void giveUp(call, 'it was cancelled')
  await call.ended
  return `Call ${callId} was cancelled.`
}

function callOf(ctx: ToolContext): ScheduledCall {
  const call = attemptOf(ctx)?.owner
  if (!call) throw new ForerunError('invalid_input', `Only the runner can call "${ctx.toolName}".`)
  return call as ScheduledCall
}

function defineControls(): { wait: Tool; cancel: Tool } {
  const seconds = {
    type: 'number',
    minimum: 0,
    description: 'Stop waiting after this long.',
  } as const
  return {
    wait: defineTool({
      name: WAIT,
      description:
        'Wait until a call that is running in the background ends. Use it only when there is nothing else to do.',
      schema: { type: 'object', properties: { timeout_seconds: seconds } },
      idempotent: true,
      execute: (args, ctx: ToolContext) => wait(ctx, args.timeout_seconds),
    }),
    cancel: defineTool({
      name: CANCEL_CALL,
      description: 'Stop a call that is running in the background.',
      schema: {
        type: 'object',
        properties: { call_id: { type: 'string' } },
        required: ['call_id'],
      },
      idempotent: true,
      execute: (args, ctx: ToolContext) => cancel(ctx, args.call_id),
    }),
  }
}
