import type { HookName } from './events.js'

/** The tag that each hook's event has in a stream. */
export const EVENT_TYPES = {
  onAgentStart: 'agent-start',
  onAgentEnd: 'agent-end',
  onAgentError: 'agent-error',
  onHandoff: 'handoff',
  onSteer: 'steer',
  onCompactStart: 'compact-start',
  onCompactEnd: 'compact-end',
  onModelStart: 'model-start',
  onModelEnd: 'model-end',
  onModelError: 'model-error',
  onToolField: 'tool-field',
  onToolStart: 'tool-start',
  onToolProgress: 'tool-progress',
  onToolDiscard: 'tool-discard',
  onToolBackground: 'tool-background',
  onToolEnd: 'tool-end',
} as const satisfies Record<HookName, string>

/** The name of every hook. */
export const HOOK_NAMES = Object.keys(EVENT_TYPES) as HookName[]

const HOOKS_BY_TYPE = new Map(HOOK_NAMES.map((name) => [EVENT_TYPES[name], name]))

/** The hook that gets the events with this tag. */
export function hookOf(type: (typeof EVENT_TYPES)[HookName]): HookName {
  return HOOKS_BY_TYPE.get(type) as HookName
}
