export { openaiChat, type OpenAIChatOptions } from './chat/model.js'
export { openaiResponses, type OpenAIResponsesOptions } from './responses/model.js'
