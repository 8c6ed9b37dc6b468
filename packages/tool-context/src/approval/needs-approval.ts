import type { ApprovalContext } from '../tool/context.js'
import type { Tool } from '../tool/tool.js'

/** Whether a call needs approval, by its tool's `needsApproval`. `args` have to be validated. */
export async function asksForApproval<Context>(
  { needsApproval }: Tool<Context>,
  args: unknown,
  call: ApprovalContext<Context>,
): Promise<boolean> {
  const answer: unknown =
    typeof needsApproval === 'function' ? await needsApproval(args as never, call) : needsApproval
  return Boolean(answer)
}
