export { chatHandler, type ChatOptions } from './handler.js'
export type {
  AnswerMetadata,
  CallProgress,
  CallProgressPart,
  ChatMessage,
  InnerCall,
} from './message.js'
