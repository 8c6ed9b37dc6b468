import { fitFiles, messageOf, type FilePart, type ImagePart } from '@forerun/tool-context'

/** An image that a client gives by URL, or why it is not taken. */
export function imageAt(url: string): ImagePart | string {
  // A model server of one's own may follow a file: URL.
  if (/^(https?|data):/i.test(url)) return { type: 'image', url }
  return 'An image needs its data, or an http:, https: or data: URL.'
}

/** A file that a client gives by URL, as a page's `FileReader` does, or why it is not taken. */
export function fileAt(url: string, filename?: string): FilePart | string {
  const [head, mediaType = ''] = /^data:([^,]*);base64,/i.exec(url) ?? []
  if (!head) return 'A document needs its data, or a base64 data: URL. The server fetches nothing.'
  const data = url.slice(head.length)
  return { type: 'file', data, mediaType, ...(filename !== undefined && { filename }) }
}

/** Why no model can be shown a user's file, if that is so. */
export function flawOf(file: FilePart): string | undefined {
  try {
    fitFiles({ role: 'user', content: [file] })
    return undefined
  } catch (error) {
    return messageOf(error)
  }
}
