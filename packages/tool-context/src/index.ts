export type { AttemptRecord } from './call/attempt.js'
export type {
  CallInfo,
  CallOutcome,
  CheckedCall,
  ContextOption,
  ToolCallHandle,
  ToolCallOptions,
} from './call/call-types.js'
export { callTool, type CallToolOptions } from './call/call-tool.js'
export { startToolCall } from './call/start-tool-call.js'
export type { ApprovalContext, FieldName, ToolContext } from './tool/context.js'
export { createToolContext, type ToolContextOptions } from './call/create-context.js'
export { ForerunError, messageOf, type ErrorCode } from './errors.js'
export {
  executeToolProgressively,
  type ProgressiveExecution,
  type ProgressiveOptions,
} from './call/execute-progressively.js'
export type { Json, JsonObject } from './util/json.js'
export type {
  AssistantMessage,
  ContentPart,
  FilePart,
  ImagePart,
  Message,
  ModelUsage,
  TextPart,
  ToolCall,
  ToolMessage,
  Usage,
  UserMessage,
} from './messages.js'
export type { CallEvent, CallEventDetails, CallObservers } from './call/observers.js'
export type { InferSchema, Schema, Validation } from './schema/compiled-schema.js'
export {
  jsonSchemaOf,
  validateArguments,
  type DefinedSchema,
  type SchemaOwner,
} from './schema/tool-schema.js'
export { onAbort } from './util/abort.js'
export { now, sleep } from './util/clock.js'
export type { ArgumentLimits } from './arguments/streamed-arguments.js'
export { contentToText } from './tool/content-to-text.js'
export { fitFiles } from './tool/fit-files.js'
export { toModelContent, type ResultLimit } from './tool/model-content.js'
export {
  defineTool,
  defineToolWithContext,
  type ArgsAtStart,
  type DefineTool,
  type ModelOutput,
  type ResultOf,
  type Tool,
  type ToolDefinition,
  type ToolTypes,
} from './tool/tool.js'
export { isCallOf, type CallOf } from './tool/is-call-of.js'
export type { ProgressSchema } from './tool/progress.js'
export type { Early } from './tool/early.js'
export { wrapTool, type ToolWrapper } from './tool/wrap-tool.js'
export { asksForApproval } from './approval/needs-approval.js'
export { stoppedCallText } from './turn/call-end.js'
export { repeatedFailureNote } from './tool/repeated-failure.js'
export { startToolTurn } from './host/start-tool-turn.js'
export type { ExecuteOptions, OpenOptions, ToolTurn, ToolTurnOptions } from './host/host-types.js'
export type {
  CallEnd,
  CallOptions,
  CallVerdict,
  CallWaiting,
  Decision,
  ToolTurnEvent,
  TurnCall,
  TurnOptions,
} from './turn/turn-types.js'
