import { expect, test } from 'vitest'
import { searchTool, start } from './helpers.js'

const pdf = { type: 'file', data: btoa('%PDF-1.7'), mediaType: 'application/pdf' }
const csv = { type: 'file', data: btoa('x,y'), mediaType: 'text/csv' }

async function resultOn(api, parts) {
  const tools = [searchTool({ toModelOutput: () => parts }).tool]
  const { server, turn, ended } = await start({ api, stream: true }, { tools })
  turn.call('search', '{"query":"a"}').finish()
  const [result] = await server.done()
  expect((await ended).finalOutput).toBe('Done.')
  return result
}

test('a PDF in a result reaches the Responses API as a file', async () => {
  const file_data = `data:application/pdf;base64,${pdf.data}`
  expect(await resultOn('responses', [pdf])).toEqual([
    { type: 'input_file', filename: 'document.pdf', file_data },
  ])
})

test.each(['chat', 'responses'])('%s: a text file arrives as text', async (api) => {
  expect(JSON.stringify(await resultOn(api, [csv]))).toContain('x,y')
})

test('on Chat Completions, the model is told of a PDF that it cannot be shown', async () => {
  const result = await resultOn('chat', [{ type: 'text', text: 'The report:' }, pdf])
  expect(result).toMatch(/^The report:\n\[An image or file was left out/)
})
