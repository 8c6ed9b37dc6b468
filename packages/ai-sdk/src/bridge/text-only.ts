// Chat Completions takes only text from a tool, so its providers would send an image as base64
// text: useless to the model, and often larger than its context.

import type { LanguageModelMiddleware } from 'ai'
import type { Bridge } from './bridge.js'

type Request = Parameters<NonNullable<LanguageModelMiddleware['transformParams']>>[0]
type Prompt = Request['params']['prompt']

const CHAT_PROVIDER = /^[^./]+\.chat$/
const NOTE = '[An image or file was left out: this API takes only text from a tool.]'

/** The request's settings, with a note for each image or PDF of a Forerun tool that cannot be sent. */
export function withTextOnlyResults({ params, model }: Request, bridge: Bridge): Request['params'] {
  if (!CHAT_PROVIDER.test(model.provider)) return params
  const prompt: Prompt = params.prompt.map((message) => {
    if (message.role !== 'tool') return message
    const content = message.content.map((part) => {
      if (part.type !== 'tool-result' || part.output.type !== 'content') return part
      if (!bridge.toolNamed(part.toolName)) return part
      const texts = part.output.value.map((each) => (each.type === 'text' ? each.text : NOTE))
      return { ...part, output: { type: 'text' as const, value: texts.join('\n') } }
    })
    return { ...message, content }
  })
  return { ...params, prompt }
}
