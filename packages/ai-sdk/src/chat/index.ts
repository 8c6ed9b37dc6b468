export { chatHandler, type ChatOptions } from './handler.js'
export type { AnswerMetadata, CallProgress, ChatMessage, InnerCall } from './message.js'
