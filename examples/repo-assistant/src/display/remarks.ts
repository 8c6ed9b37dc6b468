import { ModelError, type RunEvent } from '@forerun/runner'
import { seconds } from './text.js'

/** What the user should be told of an event that is neither text nor part of a call. */
export function remarkOn(event: RunEvent): string | undefined {
  if (event.type === 'steer') return 'The model has your message.'
  if (event.type === 'model-error' && event.willRetry) {
    const isFull = event.error instanceof ModelError && event.error.reason === 'context_overflow'
    return isFull ? 'The context is full.' : 'The stream failed. Trying again.'
  }
  if (event.type === 'compact-start') return 'Summarising the conversation so far.'
  if (event.type === 'compact-end' && event.error) return `No summary: ${event.error.message}`
  if (event.type === 'model-end' && event.headStartMs) {
    return `This turn ran ahead during the check: ${seconds(event.headStartMs)} head start.`
  }
  return undefined
}
