import { ModelError } from '@forerun/runner'
import { expect, test, vi } from 'vitest'
import { serve, tool } from './helpers.js'
import { calling, serveConversation } from './conversation.js'

const data = btoa('%PDF-1.7')
const file = { type: 'file', data, mediaType: 'application/pdf', filename: 'Bücher.pdf' }
const document = (source) => ({ type: 'document', source, metadata: { filename: file.filename } })
const pdf = document({ type: 'data', value: data, mimeType: 'application/pdf' })

test.each([
  ['its data', pdf],
  ['a data: URL', document({ type: 'url', value: `data:application/pdf;base64,${data}` })],
])('a document with %s reaches the model as a file', async (_, part) => {
  const app = await serveConversation(['Read.', 'Done'])
  await app.say([part])

  expect(app.model.requests[0].messages[0].content).toEqual([file])
  await app.expectRoundTrip()
})

test('a file in a result reaches the page as a document', async () => {
  const print = tool('print', () => 1, { toModelOutput: () => [file] })
  const app = await serveConversation([calling('print', 'p'), 'Done', 'Done'], [print])
  await app.say('Print')

  expect(app.ofType('TOOL_CALL_RESULT')[0].content).toEqual([pdf])
  await app.expectRoundTrip()
})

test.each([
  [{ type: 'url', value: 'http://127.0.0.1/a.pdf' }, 'The server fetches nothing'],
  [{ type: 'data', value: btoa('no'), mimeType: 'application/pdf' }, 'is not a PDF'],
  [{ type: 'data', value: data, mimeType: 'application/zip' }, 'only PDFs and text'],
])('the document %o is refused, with the cause', async (source, cause) => {
  vi.spyOn(console, 'error').mockImplementationOnce(() => {})
  const app = await serve([])

  await expect(app.say([document(source)])).rejects.toThrow(cause)
  expect(app.model.requests).toEqual([])
})

test.each([
  [400, { type: 'text', text: expect.stringContaining('left out') }],
  [503, file],
])('after the model has answered a file with %i, the thread goes on', async (status, part) => {
  // After a 400, the runner tries the same request again, and then one without the file.
  const failures = Array(status === 400 ? 3 : 1).fill([
    new ModelError('model_http', 'no', { status }),
  ])
  const app = await serve([...failures, 'Done'])
  await app.say([pdf])

  expect((await app.say('Well?')).result).toBe('Done')
  expect(app.model.requests.at(-1).messages[0].content).toEqual([part])
})
