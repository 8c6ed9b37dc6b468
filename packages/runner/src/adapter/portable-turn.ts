import type { AssistantMessage, ToolCall, ToolMessage } from '@forerun/tool-context'
import type { ModelTool } from '../model/model.js'

/** A result, with the id and name to send. */
export interface PortableResult extends ToolMessage {
  /**
   * Marks a background call in its API's native form. The result is the placeholder if it is
   * `running`. Otherwise it is the final one, and its `callId` is that of an earlier turn's call.
   */
  native?: true
  /** With `defersTools`: the tools that this result of `find_tools` was the first to name. */
  found?: ModelTool[]
}

/** An assistant message with its results. Calls and results have the ids and names to send. */
export interface PortableTurn {
  role: 'assistant'
  message: AssistantMessage
  /** In order, by the id that the model gave, which is the one that `providerData` knows. */
  calls: Map<string, ToolCall>
  results: PortableResult[]
}
