import type { Tool, ToolTypes } from './tool.js'

declare const narrowed: unique symbol

/** Anything that names a tool: an event, an approval request or a pending call. */
type AboutCall = { tool: { readonly name: string } } | { toolName: string }

/** Gives `Field` its type where the event leaves it `unknown`. The model's raw `args` are not. */
type Typed<Event, Field extends string, Value> = Field extends keyof Event
  ? unknown extends Event[Field]
    ? Record<Field, Value>
    : unknown
  : unknown

/** Those of `Event` that can be about a call of `T`, with that tool's types. */
export type CallOf<T extends Tool<never>, Event> = Event extends AboutCall
  ? Event &
      Typed<Event, 'data', ToolTypes<T>['progress']> &
      Typed<Event, 'result', ToolTypes<T>['result']> &
      Typed<Event, 'args', ToolTypes<T>['args']> & {
        /** Never set. It keeps the compiler from ruling out other tools' events in an `else`. */
        readonly [narrowed]: T['name']
      }
  : never

/**
 * Whether an event, an approval request or a pending call is about a call of `tool`, by its name.
 * It narrows `data`, `result` and `args` to that tool's types.
 */
export function isCallOf<T extends Tool<never>, Event extends object>(
  tool: T,
  event: Event,
): event is Event & CallOf<T, Event> {
  const about = event as { tool?: { name?: unknown }; toolName?: unknown }
  return (about.tool?.name ?? about.toolName) === tool.name
}
