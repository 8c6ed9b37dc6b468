import type { Tool } from '@forerun/tool-context'
import { generateId } from 'ai'
import { orderTools } from './app-tool.js'
import { alwaysApproved, reportingApproval } from './approval.js'
import type { Bridge } from './bridge.js'
import { askingLate } from './late-question.js'
import { mendHistory } from './mend-history.js'
import type { SdkOptions } from './options.js'
import { Step } from './step.js'
import { watchModel } from './watch-model.js'

type Settings = SdkOptions & { prepareCall?: (call: Settings) => Settings | PromiseLike<Settings> }

const WRAPPED = ['tools', 'toolApproval', 'prepareStep'] as const

/** Wraps the settings that decide which calls run, also as `prepareCall` gives them for one call. */
export function wrapSettings(app: Settings, bridge: Bridge): Settings {
  const own = { ...app, tools: { ...app.tools, ...bridge.sdkTools } }
  const wrapped = wrap(own, bridge, false)
  const { tools } = bridge.forerun
  const mayAskLate =
    tools.some((tool) => tool.sequential) &&
    tools.some((tool) => typeof tool.needsApproval === 'function')
  return {
    ...wrapped,
    ...(mayAskLate && askingLate(app)),
    async prepareCall(call) {
      // The app sees its own settings, so that what it builds on them is wrapped only once.
      const kept = WRAPPED.filter((key) => call[key] === wrapped[key])
      const given = { ...call, ...Object.fromEntries(kept.map((key) => [key, own[key]])) }
      return wrap((await app.prepareCall?.(given)) ?? given, bridge, true)
    },
  }
}

function wrap(app: Settings, bridge: Bridge, prepared: boolean): Settings {
  const tools = orderTools(app.tools ?? {}, bridge)
  const mayStartEarly = (tool: Tool) =>
    bridge.forerun.early !== false &&
    alwaysApproved(app.toolApproval, tool) &&
    // A refinement may be what makes the model's input safe to use.
    !Object.hasOwn(app.experimental_refineToolInput ?? {}, tool.name)
  // Version 6 has no id for a run, but gives each of its steps the same list.
  const runIds = new WeakMap<object, string>()

  return {
    ...app,
    tools,
    toolApproval: reportingApproval(app.toolApproval, bridge),
    async prepareStep(info) {
      const mended = await mendHistory(info.messages, bridge.forerun)
      const changes = await app.prepareStep?.({ ...info, messages: mended })
      const runId = runIds.get(info.steps) ?? generateId()
      runIds.set(info.steps, runId)
      const messages = changes?.messages ?? mended
      const maxConcurrent = app.toolCallConcurrency
      const step = new Step(bridge, { messages, runId, tools, mayStartEarly, maxConcurrent })
      // The SDK passes this to tools and callbacks, which find the step by it. It is empty, since apps log it.
      const stepKey = {}
      bridge.remember(step, stepKey)
      bridge.remember(step, info.messages)
      bridge.remember(step, messages)
      const stepKeys = Object.fromEntries(bridge.forerun.tools.map(({ name }) => [name, stepKey]))
      return {
        ...changes,
        messages,
        toolsContext: { ...(changes?.toolsContext ?? info.toolsContext), ...stepKeys },
        model: watchModel(changes?.model ?? info.model, step, bridge, ({ headers }) => {
          // If an agent has not called the bridge's `prepareCall`, the app has replaced it.
          const isAgent = headers?.['user-agent']?.includes('ai-sdk-agent/tool-loop')
          if (isAgent && !prepared) bridge.noteLateSetting('prepareCall')
        }),
      }
    },
  }
}
