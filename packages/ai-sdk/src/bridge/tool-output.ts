import { fitFiles, stoppedCallText, type ToolMessage } from '@forerun/tool-context'
import type { ToolResultPart } from 'ai'
import { toSdkOutput, toSdkPart } from '../content.js'
import { sdkMajor } from '../sdk-major.js'

/** The result of a call whose end a chat never got. */
export function stoppedOutput(): ToolResultPart['output'] {
  return toToolOutput(
    stoppedCallText('the chat was stopped or reloaded', { confirmed: true }),
    true,
  )
}

/** A tool's result, in the form that the installed SDK takes. */
export function toToolOutput(
  result: ToolMessage['content'],
  isError = false,
): ToolResultPart['output'] {
  // Providers drop a file of a type that they do not know, text included.
  const content = fitFiles({ role: 'tool', content: result })
  if (typeof content === 'string' || sdkMajor() > 6) return toSdkOutput(content, isError)
  const value = content.map(toSdkPart).map((part) => {
    if (part.type === 'text') return part
    const { data, mediaType } = part
    if (data.type === 'url') return { type: 'image-url' as const, url: data.url.href }
    if (!mediaType.startsWith('image'))
      return { ...part, type: 'file-data' as const, data: data.data }
    return { type: 'image-data' as const, data: data.data, mediaType }
  })
  return { type: 'content', value }
}
