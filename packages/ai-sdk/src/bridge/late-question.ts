// The SDK asks whether a call needs approval before it runs any call of the step. A rule such as
// "ask above 100 in all" may say yes only once the earlier calls have run, and by then `execute`
// can only throw. So a transform turns that error into the request that the SDK would have made.

import { ForerunError } from '@forerun/tool-context'
import { generateId, type StepResult, type TextStreamPart, type ToolSet } from 'ai'
import type { SdkOptions } from './options.js'

type Part = TextStreamPart<ToolSet>

const questions = new WeakSet<object>()

/** What `execute` throws for such a call. The model reads it where the SDK runs no transform. */
export function lateQuestion(): ForerunError {
  const message =
    'The call did not run: now that the calls before it have ended, it needs approval. Call it again, and the user will be asked.'
  const error = new ForerunError('approval_required', message)
  questions.add(error)
  return error
}

/** The settings that put late questions to the person. Only the SDK can sign a request. */
export function askingLate(
  app: SdkOptions,
): Pick<SdkOptions, 'experimental_transform' | 'stopWhen'> {
  if (app.experimental_toolApprovalSecret != null) return {}
  const requests = new WeakSet<object>()
  const hasAsked = ({ steps }: { steps: StepResult<ToolSet>[] }) =>
    steps.at(-1)?.content.some((part) => 'toolCall' in part && requests.has(part.toolCall)) ?? false
  return {
    experimental_transform: [
      () => toRequests(requests),
      ...[app.experimental_transform ?? []].flat(),
    ],
    // Without a condition, `streamText` stops after one step anyway.
    ...(app.stopWhen && { stopWhen: [...[app.stopWhen].flat(), hasAsked] }),
  }
}

function toRequests(requests: WeakSet<object>): TransformStream<Part, Part> {
  // By their input, since a model may use one id twice.
  const calls = new WeakMap<object, Part & { type: 'tool-call' }>()
  return new TransformStream({
    transform(part, controller) {
      if (part.type === 'tool-call') calls.set(Object(part.input) as object, part)
      const isQuestion = part.type === 'tool-error' && questions.has(part.error as object)
      const toolCall = isQuestion && calls.get(part.input as object)
      if (toolCall) {
        requests.add(toolCall)
        controller.enqueue({ type: 'tool-approval-request', approvalId: generateId(), toolCall })
      } else controller.enqueue(part)
    },
  })
}
