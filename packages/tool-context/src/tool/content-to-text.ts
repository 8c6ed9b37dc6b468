import type { ToolMessage } from '../messages.js'
import { fitFiles } from './fit-files.js'

/**
 * A result's content as one string, for an API that takes only text there. Text files are included,
 * and a note stands for each image or other file.
 */
export function contentToText(content: ToolMessage['content']): string {
  const fitted = fitFiles({ role: 'tool', content }, false)
  if (typeof fitted === 'string') return fitted
  return fitted
    .map((part) => (part.type === 'text' ? part.text : '[An image was left out.]'))
    .join('\n')
}
