import { ForerunError } from '../errors.js'
import { defineTool, type Tool } from './tool.js'

let anyObject: Tool | undefined

/** Takes the arguments of a call to a tool that is not there, so that the history keeps them. */
export function standIn(name: string): Tool {
  anyObject ??= defineTool({ name: 'unknown', schema: { type: 'object' }, execute: () => null })
  return { ...anyObject, name }
}

/** The error of a call to a tool that is not on offer. */
export function unknownTool(name: string, tools: readonly Tool<never>[]): ForerunError {
  const names = tools.map((tool) => tool.name).join(', ') || 'none'
  const message = `There is no tool named "${name}". The tools are: ${names}.`
  return new ForerunError('unknown_tool', message)
}
