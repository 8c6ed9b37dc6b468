export { signThinking } from './rules/messages.js'
export { waitingServerCalls } from './rules/messages-server-tools.js'
export { refusalOf } from './rules/refusal.js'
export { pairedIds } from './rules/responses.js'
export { startScriptedServer } from './server.js'
export type {
  ChatRequest,
  RequestRecord,
  Script,
  ScriptedCall,
  ScriptedServer,
  ScriptedTurn,
} from './types.js'
