import type { ToolTurnEvent, ToolTurnOptions } from '@forerun/tool-context'
import { dispatchHook, type HookErrorHandler } from './dispatch.js'
import { withSafeJson } from './event-json.js'
import { hookOf } from './event-types.js'
import type { HookEvent, HookEvents, HookName, RunHooks } from './events.js'

/**
 * Gives the options of `startToolTurn` that take its events to `hooks`. `origin` is read for each
 * event, and says whose it is.
 */
export function turnHooks<Context>(
  hooks: RunHooks<Context> | undefined,
  origin: Omit<HookEvent<Context>, 'time'>,
  onHookError?: HookErrorHandler,
): {
  wants: (type: ToolTurnEvent['type']) => boolean
  onEvent: NonNullable<ToolTurnOptions['onEvent']>
} {
  return {
    wants: (type) => hooks?.[hookOf(type)] !== undefined,
    onEvent({ type, ...details }) {
      const event = withSafeJson({ ...origin, ...details }) as HookEvents<Context>[HookName]
      return dispatchHook([hooks], hookOf(type), event, onHookError)
    },
  }
}
