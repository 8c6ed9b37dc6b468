import type { ImagePart } from '@forerun/runner'
import type OpenAI from 'openai'

/** The options that both OpenAI adapters take. */
export interface CommonOptions {
  /** The official client. It owns the key, the base URL, proxies and the retry of requests. */
  client: OpenAI
  /** Has the server hold the model to the schemas of tools and output. Default: off. */
  strict?: boolean
  /** Names the server in hooks. Reasoning goes back only under the same name. Default: `openai`. */
  provider?: string
  /** Fields of the request that the SDK has no type for, such as a local server's `top_k`. */
  extraBody?: Record<string, unknown>
}

/** An image as the one URL that both APIs take. */
export function imageUrl(image: ImagePart): string {
  return 'url' in image ? image.url : `data:${image.mediaType};base64,${image.data}`
}
