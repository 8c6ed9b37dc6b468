export type { AttemptRecord } from './attempt.js'
export type {
  CallInfo,
  CallOutcome,
  CheckedCall,
  ContextOption,
  ToolCallHandle,
  ToolCallOptions,
} from './call-types.js'
export { startToolCall } from './call.js'
export type { FieldName, ToolContext } from './context.js'
export { createToolContext, type ToolContextOptions } from './create-context.js'
export { ForerunError, type ErrorCode } from './errors.js'
export {
  executeToolProgressively,
  type ProgressiveExecution,
  type ProgressiveOptions,
} from './execute-progressively.js'
export type { Json, JsonObject } from './json.js'
export type {
  AssistantMessage,
  ContentPart,
  ImagePart,
  Message,
  TextPart,
  ToolCall,
  ToolMessage,
  UserMessage,
} from './messages.js'
export type { CallEvent, CallObservers } from './observers.js'
export type { InferSchema, Schema } from './schema.js'
export type { ArgumentLimits } from './streamed-arguments.js'
export { toModelContent } from './model-content.js'
export {
  defineTool,
  defineToolWithContext,
  type ApprovalContext,
  type DefineTool,
  type Early,
  type Tool,
  type ToolDefinition,
} from './tool.js'
