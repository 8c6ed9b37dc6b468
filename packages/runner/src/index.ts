export type { FinishReason, Usage } from '@forerun/hooks'
export { ForerunError } from '@forerun/tool-context'
export type {
  AssistantMessage,
  ContentPart,
  ImagePart,
  Json,
  JsonObject,
  Message,
  TextPart,
  ToolCall,
  ToolMessage,
  UserMessage,
} from '@forerun/tool-context'
export { ModelError, OutputError, type ModelErrorCode, type ModelErrorOptions } from './errors.js'
export type { Model, ModelEvent, ModelRequest, ModelTool } from './model.js'
