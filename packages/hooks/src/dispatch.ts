import { brandError } from '@forerun/tool-context/internal'
import { HOOK_NAMES } from './event-types.js'
import type { HookEvent, HookEvents, HookName, RunHooks } from './events.js'

/** Gets what a hook threw, with the hook's name and event. */
export type HookErrorHandler = (
  error: unknown,
  source: { hook: HookName; event: HookEvent },
) => unknown

/** Several hooks of one combined set failed. Each failure is reported by itself. */
class HookErrors extends AggregateError {
  static {
    brandError(this, 'HookErrors')
  }
}

/**
 * Calls one hook of every set at once, and waits for them all. It never rejects: each failure
 * goes to `onHookError`, which is `console.error` by default.
 */
export async function dispatchHook<Context, Name extends HookName>(
  sets: readonly (RunHooks<Context> | undefined)[],
  hook: Name,
  event: HookEvents<Context>[Name],
  onHookError: HookErrorHandler = logHookError,
): Promise<void> {
  await callAll(sets, hook, event, async (error) => {
    try {
      await onHookError(error, { hook, event })
    } catch (handlerError) {
      console.error(`Forerun: onHookError threw, for the ${hook} hook:`, handlerError, error)
    }
  })
}

/** Joins sets of hooks into one. They run concurrently, and one that throws stops no other. */
export function combineHooks<Context = unknown>(
  ...sets: (RunHooks<Context> | undefined)[]
): RunHooks<Context> {
  const names = HOOK_NAMES.filter((name) => sets.some((set) => set?.[name]))
  const combine = (name: HookName) => async (event: HookEvents<Context>[HookName]) => {
    const errors: unknown[] = []
    await callAll(sets, name, event, (error) => errors.push(error))
    if (errors.length > 1) throw new HookErrors(errors, `${errors.length} ${name} hooks threw`)
    if (errors.length === 1) throw errors[0]
  }
  return Object.fromEntries(names.map((name) => [name, combine(name)]))
}

async function callAll<Context, Name extends HookName>(
  sets: readonly (RunHooks<Context> | undefined)[],
  name: Name,
  event: HookEvents<Context>[Name],
  report: (error: unknown) => unknown,
): Promise<void> {
  const call = async (set: RunHooks<Context> | undefined) => {
    try {
      await set?.[name]?.(event)
    } catch (thrown) {
      const errors: unknown[] = thrown instanceof HookErrors ? thrown.errors : [thrown]
      for (const error of errors) await report(error)
    }
  }
  await Promise.all(sets.filter((set) => set?.[name]).map(call))
}

function logHookError(error: unknown, { hook }: { hook: HookName }): void {
  console.error(`Forerun: the ${hook} hook threw:`, error)
}
