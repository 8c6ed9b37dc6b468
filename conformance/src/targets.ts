import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'
import { createAnthropic } from '@ai-sdk/anthropic'
import { createGoogle } from '@ai-sdk/google'
import { createOpenAI } from '@ai-sdk/openai'
import { fromAiSdk } from '@forerun/ai-sdk'
import type { Model } from '@forerun/runner'
import { adapters, KEY } from './adapters.js'

type Server = { url: string }

const CLAUDE = 'claude-fable-5-1'
const sdk = ({ url }: Server) => ({ baseURL: `${url}/v1`, apiKey: KEY })
const native =
  (api: keyof typeof adapters, settings: object) =>
  ({ url }: Server) =>
    adapters[api].model({ url }, settings)
const google = (name: string) => (server: Server) =>
  fromAiSdk(createGoogle(sdk(server))(name), { maxRetries: 0 })
const bedrock = (name: string) => (server: Server) =>
  fromAiSdk(createAmazonBedrock(sdk(server))(name), { maxRetries: 0 })

/** Each way to a model whose requests have rules of their own. */
export const targets = {
  claude: native('anthropic', { model: CLAUDE }),
  'claude, strict': native('anthropic', { model: CLAUDE, strict: true }),
  'claude 4.5': native('anthropic', { model: 'claude-sonnet-4-5' }),
  chat: native('chat', { model: 'gpt-5' }),
  'chat, strict': native('chat', { model: 'gpt-5', strict: true }),
  'chat with claude': native('chat', { model: `anthropic/${CLAUDE}`, provider: 'gateway' }),
  'chat with mistral': native('chat', { model: 'mistral-small', provider: 'mistral' }),
  responses: native('responses', { model: 'gpt-5' }),
  'responses, strict': native('responses', { model: 'gpt-5', strict: true }),
  'responses, not stored': native('responses', { model: 'gpt-5', store: false }),
  'responses, not stored or sealed': native('responses', { model: 'deployment', store: false }),
  'AI SDK claude': (server) => fromAiSdk(createAnthropic(sdk(server))(CLAUDE), { maxRetries: 0 }),
  'AI SDK chat': (server) => fromAiSdk(createOpenAI(sdk(server)).chat('gpt-5'), { maxRetries: 0 }),
  'AI SDK responses': (server) => fromAiSdk(createOpenAI(sdk(server))('gpt-5'), { maxRetries: 0 }),
  'AI SDK responses, not stored': (server) =>
    fromAiSdk(createOpenAI(sdk(server))('gpt-5'), {
      maxRetries: 0,
      providerOptions: { openai: { store: false } },
    }),
  'claude, async': native('anthropic', { model: CLAUDE, asyncTools: true }),
  'responses, async': native('responses', { model: 'gpt-6', asyncTools: true }),
  'responses, async, not stored': native('responses', {
    model: 'gpt-6',
    asyncTools: true,
    store: false,
  }),
  'chat with gemini': native('chat', { model: 'gemini-3-pro', provider: 'google' }),
  'chat with gemini 3.6': native('chat', { model: 'gemini-3.6-flash', provider: 'google' }),
  'chat with kimi': native('chat', { model: 'kimi-k2.6', provider: 'moonshot' }),
  'messages with deepseek': native('anthropic', { model: 'deepseek-v4-pro', provider: 'deepseek' }),
  'claude with search': native('anthropic', {
    model: CLAUDE,
    tools: [{ type: 'web_search_20250305', name: 'web_search' }],
  }),
  'AI SDK messages with kimi': (server) =>
    fromAiSdk(createAnthropic({ ...sdk(server), name: 'moonshot.anthropic' })('kimi-k2.6'), {
      maxRetries: 0,
    }),
  'AI SDK gemini': google('gemini-3.6-flash'),
  'AI SDK gemini 2.5': google('gemini-2.5-pro'),
  'AI SDK bedrock claude': bedrock(`us.anthropic.${CLAUDE}`),
  'AI SDK bedrock llama': bedrock('us.meta.llama4-maverick-17b-instruct-v1:0'),
  'responses at OpenAI': native('responses', { model: 'gpt-5.4', provider: 'openai' }),
} satisfies Record<string, (server: Server) => Model>
