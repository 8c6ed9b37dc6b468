export { ForerunError, type ErrorCode } from './errors.js'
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
