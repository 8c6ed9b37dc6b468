import type { Tool, ToolTypes } from '@forerun/tool-context'
import type { DeepPartial, DynamicToolUIPart, UIMessage } from 'ai'
import type { ProgressPart, ToolProgress } from './progress.js'

export interface Types {
  name: string
  args: unknown
  result: unknown
  progress: unknown
}

/** A call that has failed may have failed for its input. */
type InputAt<State, Args> = State extends 'input-streaming'
  ? DeepPartial<Args> | undefined
  : State extends 'output-error'
    ? unknown
    : Args

export type ToolPart<T extends Types, Output, Part = DynamicToolUIPart> = Part extends {
  state: infer State
}
  ? Omit<Part, 'toolName' | 'input' | 'output'> & {
      toolName: T['name']
      input: InputAt<State, T['args']>
    } & (State extends 'output-available' ? { output: Output } : { output?: never })
  : never

type PartsOf<T> = T extends Types
  ? ToolPart<T, T['result'] | ToolProgress<T['progress']>> | ProgressPart<T['name'], T['progress']>
  : never

// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- No other data parts or tools.
type PlainMessage = UIMessage<unknown, {}, {}>

/**
 * A message of `useChat` under `withForerun`, whose parts are typed by these tools. `Base` is the
 * app's own type of message, if it has metadata, data parts or tools of its own.
 */
export type UIMessageOf<
  Tools extends readonly Tool<never>[],
  Base extends UIMessage = PlainMessage,
> = Omit<Base, 'parts'> & {
  parts: (Exclude<Base['parts'][number], DynamicToolUIPart> | PartsOf<ToolTypes<Tools[number]>>)[]
}
