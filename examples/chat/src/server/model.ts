import { openaiChat, openaiResponses } from '@forerun/adapter-openai'
import type { Model } from '@forerun/runner'
import OpenAI from 'openai'

/** The model that `FORERUN_MODEL` names, if it names one. */
export function realModel(env: NodeJS.ProcessEnv): Model | undefined {
  const { FORERUN_MODEL: model, OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseURL } = env
  if (!model) return undefined
  if (!baseURL) {
    if (apiKey) return openaiResponses({ client: new OpenAI({ apiKey }), model })
    throw new Error('FORERUN_MODEL needs OPENAI_API_KEY, or OPENAI_BASE_URL for another server.')
  }
  if (!/^https?:\/\//i.test(baseURL) || !URL.canParse(baseURL)) {
    throw new Error('OPENAI_BASE_URL must be a URL, such as http://127.0.0.1:8080/v1.')
  }
  return openaiChat({ client: new OpenAI({ apiKey: apiKey || 'none', baseURL }), model })
}
