export { mcpTools, type McpProgress, type McpToolsOptions } from './tools.js'
