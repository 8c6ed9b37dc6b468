import { createProgressiveArgParser, ProgressiveJsonError } from '../src/index.js'

/** Parses `chunks` and returns all that a user could see. Only a ProgressiveJsonError is caught. */
export function observe(chunks, options = {}) {
  const fields = []
  const events = []
  const parser = createProgressiveArgParser({
    ...options,
    onValue: (path, value) => events.push({ path, value }),
    // A string's deltas are joined, so that runs with different cuts can be compared.
    onText(path, delta) {
      const last = events.at(-1)
      if (last && 'text' in last) last.text += delta
      else events.push({ path, text: delta })
    },
  })
  const seen = { value: parser.value, partial: parser.partial, events }
  try {
    for (const chunk of chunks) fields.push(...parser.push(chunk))
    fields.push(...parser.end())
    return { ...seen, fields, error: undefined }
  } catch (error) {
    if (!(error instanceof ProgressiveJsonError)) throw error
    return { ...seen, error }
  }
}

/** The text whole, one code unit at a time, and cut in two at every place. */
export function* everyCut(text) {
  yield [text]
  yield text.split('')
  for (let at = 0; at <= text.length; at++) yield [text.slice(0, at), text.slice(at)]
}

/** `JSON.parse`'s value if the text is a JSON object, else `undefined`. */
export function oracle(text) {
  try {
    const value = JSON.parse(text)
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined
  } catch {
    return undefined
  }
}

/** What `action` throws. */
export function thrownBy(action) {
  try {
    action()
  } catch (error) {
    return error
  }
  throw new Error('Expected a throw')
}
