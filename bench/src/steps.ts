// Runs of numbered steps, for the parts that kill processes.
import { defineAgent, type Tool, type ToolMessage } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { z } from 'zod'

export const stepSchema = z.object({ step: z.number() })

/** Calls `tool` in as many turns as the input says. It answers with each result's length, or 0 for an error. */
export function stepper(tool: Tool<string>, delayMs = 0) {
  const model = scriptedModel(
    ({ messages }) => {
      model.requests.length = 0
      const results = messages.filter((message): message is ToolMessage => message.role === 'tool')
      const args = { step: results.length + 1 }
      if (args.step <= Number(messages[0]?.content)) {
        return { toolCalls: [{ toolName: tool.name, callId: `call_${args.step}`, args }] }
      }
      return JSON.stringify(results.map(({ isError, content }) => (isError ? 0 : content.length)))
    },
    { delayMs },
  )
  return defineAgent({ name: tool.name, model, tools: [tool] })
}

export const lengthsOf = (answer: unknown) => JSON.parse(answer as string) as number[]

/**
 * Holds what the runs were told against `log`, which has a line `ID STEP` for each write that was
 * made. A run is lost if it has no answer, or was told of a write that was not made.
 */
export function auditWrites(log: string, told: Map<string, number[] | undefined>, steps: number) {
  const lines = log.split('\n').filter(Boolean)
  const made = new Set(lines)
  const counts = { lost: 0, doubtMade: 0, doubtNotMade: 0 }
  for (const [id, lengths = []] of told) {
    const writes = lengths.map((length, index) => ({
      isTold: length > 0,
      isMade: made.has(`${id} ${index + 1}`),
    }))
    if (writes.length !== steps || writes.some(({ isTold, isMade }) => isTold && !isMade)) {
      counts.lost++
    }
    for (const { isTold, isMade } of writes) {
      if (!isTold) counts[isMade ? 'doubtMade' : 'doubtNotMade']++
    }
  }
  return { ...counts, made: made.size, doubled: lines.length - made.size }
}
