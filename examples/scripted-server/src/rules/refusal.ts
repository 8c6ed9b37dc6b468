import { converseRules } from './bedrock.js'
import { chatRules } from './chat.js'
import { geminiRules } from './gemini.js'
import { messagesRules } from './messages.js'
import { responsesRules } from './responses.js'
import type { Rule } from './rule.js'

/** The rules of each API, by the end of its path. */
export const rulesByPath: Record<string, Rule<never>[]> = {
  '/v1/chat/completions': chatRules,
  '/v1/responses': responsesRules,
  '/v1/messages': messagesRules,
  ':streamGenerateContent': geminiRules,
  '/converse-stream': converseRules,
}

/** Why a real server would refuse a request to `url`, if it would. */
export function refusalOf(url: string, body: unknown): string | undefined {
  const path = url.replace(/\?.*/, '')
  const [, rules] = Object.entries(rulesByPath).find(([end]) => path.endsWith(end)) ?? []
  // Gemini and Bedrock have the model's name in the path.
  const model = /\/models?\/([^/:]+)/.exec(path)?.[1]
  const request = model ? { ...(body as object), model } : body
  const broken = rules?.find((rule) => rule.breaks(request as never))
  return broken && `the request breaks the rule that ${broken.name} (${broken.source})`
}
