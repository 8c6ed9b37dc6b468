export { agentAsTool, type AgentToolOptions } from './inner/agent-as-tool.js'
export type { Agent } from './agent/agent.js'
export {
  defineAgent,
  type AgentDefinition,
  type OutputOf,
  type ToolsOf,
} from './agent/define-agent.js'
export type {
  Guardrail,
  GuardrailInfo,
  Guardrails,
  GuardrailVerdict,
  Refusal,
} from './guardrails/guardrails.js'
export type { CompactOptions } from './compact/options.js'
export type { ApprovalRequest, Approve, PendingCall } from './approval/approval.js'
export {
  ModelError,
  OutputError,
  type ModelErrorCode,
  type ModelErrorOptions,
  type ModelErrorReason,
} from './errors.js'
export type { DeltaEvent, RunEvent } from './events.js'
export { fallbackModel, type FallbackOptions } from './model/fallback-model.js'
export type { Model, ModelEvent, ModelRequest, ModelTool, PartialTurn } from './model/model.js'
export type { Limits, RunOptions, RunSettings, TurnChanges, TurnInfo } from './options.js'
export type { CallRecord, RunRecord, RunResult, RunState, TextSoFar, TurnRecord } from './result.js'
export { resume, resumeStreamed, type ResumeOptions } from './resume/resume.js'
export type { RunStream } from './stream/run-stream.js'
export { run, runStreamed, type RunInput } from './run.js'
export { stateFromJournal } from './state/from-journal.js'
export type { Journal, JournalEntry } from './state/journal-entry.js'
export { formatTimeline, type TimelineOptions } from './timeline.js'

// What an app needs from the packages beneath, so that one import is enough.
export {
  combineHooks,
  type AgentHooks,
  type FinishReason,
  type HookEvents,
  type ModelInfo,
  type RunHooks,
  type Usage,
} from '@forerun/hooks'
export {
  defineTool,
  defineToolWithContext,
  ForerunError,
  isCallOf,
  wrapTool,
} from '@forerun/tool-context'
export type {
  AssistantMessage,
  ContentPart,
  Decision,
  ErrorCode,
  FilePart,
  ImagePart,
  Json,
  JsonObject,
  Message,
  ModelUsage,
  TextPart,
  Tool,
  ToolCall,
  ToolContext,
  ToolMessage,
  ToolTypes,
  UserMessage,
} from '@forerun/tool-context'
