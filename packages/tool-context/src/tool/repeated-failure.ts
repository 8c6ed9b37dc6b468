import type { Message, ToolCall } from '../messages.js'
import { sameJson } from '../util/json.js'

const TIMES = 3
/** How many messages back to look, so that a failure costs the same in a long history. */
const WINDOW = 100

/** A note for a call that has failed with `text` three times in a row, or else no text. */
export function repeatedFailureNote(
  call: ToolCall,
  text: string,
  history: readonly Message[],
): string {
  const recent = history.slice(-WINDOW)
  let times = 1
  for (let at = recent.length - 1; at >= 0 && times < TIMES; at--) {
    const message = recent[at]
    if (message?.role === 'user' && !message.fromRunner) break
    if (message?.role !== 'assistant') continue
    const same = message.toolCalls?.find(
      ({ toolName, args }) => toolName === call.toolName && sameJson(args, call.args),
    )
    if (!same) continue
    const result = recent.find(
      (each, position) => position > at && each.role === 'tool' && each.callId === same.callId,
    )
    // Hosts may wrap an error's text, and an earlier result may have this note already.
    if (typeof result?.content !== 'string' || !result.content.includes(text)) break
    times++
  }
  if (times < TIMES) return ''
  return `\nThis same call has now failed in the same way ${TIMES} times in a row. Do not repeat it. Try something else, or tell the user what stands in the way.`
}
