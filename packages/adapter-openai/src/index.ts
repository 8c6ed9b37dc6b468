export { openaiChat, type OpenAIChatOptions } from './chat/model.js'
