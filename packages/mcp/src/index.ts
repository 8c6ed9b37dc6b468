export type { McpClient } from './client.js'
export type { McpApproval, McpToolOptions, McpToolsOptions } from './options.js'
export type { McpProgress } from './progress.js'
export { mcpTools } from './tools.js'
