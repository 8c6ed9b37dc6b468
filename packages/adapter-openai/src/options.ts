import type { FilePart, ImagePart } from '@forerun/runner'
import { oncePerSnapshot, originOf, type CacheControl, type Origin } from '@forerun/runner/adapter'
import type OpenAI from 'openai'

/** The options that both OpenAI adapters take. */
export interface CommonOptions {
  /** The official client. It owns the key, the base URL, proxies and the retry of requests. */
  client: OpenAI
  /** Has the server hold the model to the schemas of tools and output. Default: off. */
  strict?: boolean
  /** Names the server in hooks, and stands for its address in stored reasoning. Default: `openai`. */
  provider?: string
  /** Turn it off for a server that takes no PDFs, so that a note stands for one in a result. Default: on. */
  pdf?: boolean
  /** How Claude behind a gateway is asked to cache. `null` opts out. Default: on if there are tools. */
  cache_control?: CacheControl | null
  /** Fields of the request that the SDK has no type for, such as a local server's `top_k`. */
  extraBody?: Record<string, unknown>
}

/** Where a model's reasoning comes from: the name that the app gave its server, or else the address. */
export function originFor({ provider, client }: CommonOptions): Origin {
  return provider === undefined ? originOf('openai', client.baseURL) : { provider }
}

/** Whether the server is OpenAI's own, by its address or by the name that the app gave it. */
export function isOpenAI({ provider, client }: CommonOptions): boolean {
  return provider === 'openai' || /^https:\/\/([\w-]+\.)?api\.openai\.com\//.test(client.baseURL)
}

/** An image or a file of a portable history, as the one URL that both APIs take. */
export const urlOf = oncePerSnapshot((part: ImagePart | FilePart) =>
  'url' in part ? part.url : `data:${part.mediaType};base64,${part.data}`,
)
