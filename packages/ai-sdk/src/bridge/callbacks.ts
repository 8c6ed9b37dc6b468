/* eslint-disable @typescript-eslint/no-deprecated -- The old names are those of version 6. */
import type { ModelMessage } from 'ai'
import { sdkMajor } from '../sdk-major.js'
import type { Bridge } from './bridge.js'
import type { SdkOptions } from './options.js'
import { keepShownInput } from './shown.js'

type Callbacks = Pick<SdkOptions, 'onStart' | 'onStepStart' | 'onStepEnd' | 'onStepError'>

/** The SDK's callbacks that begin and end steps. Each calls the app's own afterwards. */
export function stepCallbacks(app: SdkOptions, bridge: Bridge): object {
  const stepIn = ({ toolsContext }: { toolsContext?: object }, other?: unknown) =>
    bridge.find(Reflect.get(toolsContext ?? {}, bridge.forerun.tools[0]?.name ?? ''), other)

  const callbacks: Callbacks = {
    async onStart(event) {
      // Version 6 gives the prompt as the app wrote it.
      const { messages, prompt } = event as { messages?: ModelMessage[]; prompt?: unknown }
      const history = messages ?? (Array.isArray(prompt) ? (prompt as ModelMessage[]) : [])
      const step = bridge.resume(history, event.callId)
      step.tools = event.tools ?? step.tools
      for (const answer of step.answers) {
        const tool = bridge.toolNamed(answer.toolName)
        if (!tool) continue
        const { turn } = step.calls
        if (answer.approved) await keepShownInput(tool, answer)
        else await turn.deny(turn.open(answer.callId, tool.name), answer.reason)
      }
      await (app.onStart ?? app.experimental_onStart)?.(event)
    },
    async onStepStart(event) {
      const step = stepIn(event, event.messages)
      if (step) {
        bridge.remember(step, event.messages)
        step.tools = event.tools ?? step.tools
        if (sdkMajor() > 6) step.origin.runId = event.callId
      }
      await (app.onStepStart ?? app.experimental_onStepStart)?.(event)
    },
    async onStepEnd(event) {
      await stepIn(event, event.response.headers)?.end(event.content)
      await (app.onStepEnd ?? app.onStepFinish)?.(event)
    },
    async onStepError(event) {
      await stepIn(event)?.calls.abandon('the step failed', event.error)
      await app.onStepError?.(event)
    },
  }
  if (sdkMajor() > 6) return callbacks
  return {
    experimental_onStart: callbacks.onStart,
    experimental_onStepStart: callbacks.onStepStart,
    onStepFinish: callbacks.onStepEnd,
  }
}
