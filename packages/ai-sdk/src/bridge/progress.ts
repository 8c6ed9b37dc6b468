/** The output of a preliminary tool result that carries progress. */
export interface ToolProgress {
  type: 'tool-progress'
  /** What the tool passed to `sendProgress`, or yielded. */
  data: unknown
}

/** Tells progress from the tool's result, which the AI SDK also sends once as preliminary. */
export function isToolProgress(output: unknown): output is ToolProgress {
  return (
    typeof output === 'object' &&
    output !== null &&
    'type' in output &&
    output.type === 'tool-progress'
  )
}
