import { workflowInfo } from '@temporalio/workflow'
import { jsonBytes } from '../payloads.js'

const INLINE_LENGTH = 16_000
/** The activities that one workflow task starts share its message of 4 MB. */
const BYTES_PER_TASK = 400_000

let budget = { historyLength: -1, bytes: 0 }

/** Whether this handover may go with its activity, which saves the worker a query. */
export function mayGoInline(handover: string): boolean {
  if (handover.length > INLINE_LENGTH) return false
  const { historyLength } = workflowInfo()
  if (budget.historyLength !== historyLength) budget = { historyLength, bytes: BYTES_PER_TASK }
  const bytes = jsonBytes(handover)
  if (bytes > budget.bytes) return false
  budget.bytes -= bytes
  return true
}
