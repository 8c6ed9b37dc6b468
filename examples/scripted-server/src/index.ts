export { startScriptedServer } from './server.js'
export type {
  ChatRequest,
  RequestRecord,
  Script,
  ScriptedCall,
  ScriptedServer,
  ScriptedTurn,
} from './types.js'
