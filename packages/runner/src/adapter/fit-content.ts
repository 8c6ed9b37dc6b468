import {
  fitFiles,
  type ContentPart,
  type ImagePart,
  type ToolMessage,
  type UserMessage,
} from '@forerun/tool-context'
import type { ModelFamily } from './model-family.js'
import { wellFormed } from './well-formed.js'

type Content = string | ContentPart[]

// OpenAI takes 10,485,760 characters in one string. The rest is room for notes and joins.
const MAX_TEXT = 10_485_760
const KEPT_TEXT = 10_000_000
const COMMON_IMAGE = /^image\/(png|jpeg|gif|webp)$/i
const BASE64_URL = /^data:([^;,]+)(?:;[^,]*)?;base64,/i
/** How each type's first bytes read in base64. */
const IMAGE_TYPES: [RegExp, string][] = [
  [/^iVBORw0KGg/, 'image/png'],
  [/^\/9j\//, 'image/jpeg'],
  [/^R0lGOD/, 'image/gif'],
  [/^UklGR.{6}[BFJNRVZdhlptx159]RUJQ/, 'image/webp'],
]

/** What `fitContent` goes by. */
export interface Fit {
  family: ModelFamily
  pdf: boolean
  /** Whether the user has just sent the message, and so can send it again in another form. */
  isLatest: boolean
}

const fitted = new WeakMap<ContentPart[], { key: string; content: Content }>()

/**
 * The content of a message's snapshot, as a server can take it. A stored history may hold a part
 * that would get every later request refused, so a note stands for that part.
 */
export function fitContent({ role, content }: UserMessage | ToolMessage, fit: Fit): Content {
  if (typeof content === 'string') {
    return role === 'tool' && content.length > MAX_TEXT ? shorten(content, KEPT_TEXT) : content
  }
  const { family, pdf, isLatest } = fit
  const key = [
    family.maxImageLength,
    family.takesBlankText,
    pdf,
    role === 'user' && isLatest,
  ].join()
  const known = fitted.get(content)
  if (known?.key === key) return known.content
  const parts = fitParts(role, content, fit)
  // OpenAI refuses an empty list.
  const result = parts.length > 0 ? parts : ''
  fitted.set(content, { key, content: result })
  return result
}

function fitParts(role: 'user' | 'tool', content: ContentPart[], fit: Fit): ContentPart[] {
  const { family, pdf, isLatest } = fit
  // `fitFiles` throws for a user's file that cannot be sent, and puts a note for a tool's.
  const parts = (fitFiles({ role: isLatest ? role : 'tool', content }, pdf) as ContentPart[])
    .filter((part) => family.takesBlankText || part.type !== 'text' || part.text.trim())
    .map((part) => (part.type === 'image' ? withTrueType(part) : part))
  if (role === 'user') return parts
  let room = KEPT_TEXT
  return parts.map((part): ContentPart => {
    if (part.type === 'file') return part
    if (part.type === 'image') {
      const flaw = flawOf(part, family)
      return flaw ? { type: 'text', text: `[An image was left out: ${flaw}.]` } : part
    }
    const text = part.text.length > room ? shorten(part.text, room) : part.text
    room = Math.max(0, room - part.text.length)
    return { ...part, text }
  })
}

function shorten(text: string, length: number): string {
  return `${wellFormed(text.slice(0, length))}\n[${text.length - length} more characters were left out.]`
}

/** An inline image's type and base64, whether it came in two fields or as a `data:` URL. */
export function inlineImage(image: ImagePart): { mediaType: string; data: string } | undefined {
  if (!('url' in image)) return image
  const [head, mediaType] = BASE64_URL.exec(image.url) ?? []
  return head && mediaType ? { mediaType, data: image.url.slice(head.length) } : undefined
}

/** Claude checks an image's bytes against its type, and tools often go by a file's name. */
function withTrueType(image: ImagePart): ImagePart {
  const inline = inlineImage(image)
  const mediaType = inline && IMAGE_TYPES.find(([start]) => start.test(inline.data))?.[1]
  if (!mediaType || mediaType === inline.mediaType) return image
  return { type: 'image', mediaType, data: inline.data }
}

function flawOf(image: ImagePart, { maxImageLength }: ModelFamily): string | undefined {
  const inline = inlineImage(image)
  if (maxImageLength === undefined || !inline) return undefined
  if (!COMMON_IMAGE.test(inline.mediaType)) return `the model does not take ${inline.mediaType}`
  return inline.data.length > maxImageLength ? 'it is too large for the model' : undefined
}
