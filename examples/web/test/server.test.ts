import { request } from 'node:http'
import { HttpAgent } from '@ag-ui/client'
import { recordModel } from '@forerun/replay'
import { agentAsTool, defineAgent, defineTool, ModelError, run } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startWebServer } from '../src/server/server.js'

let server
beforeAll(async () => (server = await startWebServer({ PORT: '0' })), 60_000)
afterAll(() => server.close())

// Not `fetch`, which would not send these headers as given.
const statusOf = (method, path, headers) =>
  new Promise((resolve, reject) => {
    request(server.url + path, { method, headers }, (reply) => resolve(reply.resume().statusCode))
      .on('error', reject)
      .end()
  })

test('the server answers its own page alone', async () => {
  expect(await statusOf('POST', '/api/races', { origin: server.url })).toBe(200)
  for (const headers of [
    { origin: 'https://example.com' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { 'sec-fetch-site': 'same-site' },
    { host: 'localhost.example.com', origin: 'http://localhost.example.com' },
  ]) {
    expect(await statusOf('POST', '/api/races', headers), JSON.stringify(headers)).toBe(403)
  }
  expect(await statusOf('GET', '/', { 'sec-fetch-site': 'cross-site' })).toBe(200)
  expect(await statusOf('GET', '/main.tsx')).toBe(404)
})

test('a setting that cannot work says what to do', async () => {
  await expect(startWebServer({ PORT: new URL(server.url).port })).rejects.toThrow('Set PORT')
  await expect(startWebServer({ FORERUN_MODEL: 'any' })).rejects.toThrow('OPENAI_API_KEY')
})

describe('a cassette', () => {
  const upload = (body) => fetch(`${server.url}/api/replays`, { method: 'POST', body })
  const tool = (name, rest) =>
    defineTool({ name, schema: { type: 'object' }, execute: ({ n }) => `${name} ${n}`, ...rest })
  const calling = (toolName, args) => ({ toolCalls: [{ toolName, args, callId: 'c' }] })

  async function replay({ cassette }) {
    const info = await (await upload(JSON.stringify(cassette))).json()
    const client = new HttpAgent({ url: `${server.url}/api/races/${info.id}/early` })
    client.addMessage({ id: '1', role: 'user', content: info.prompt })
    const { result, newMessages } = await client.runAgent()
    const results = newMessages.filter(({ role }) => role === 'tool').map(({ content }) => content)
    return { ...info, result, results }
  }

  test('of another app plays its first run, with stand-ins that give the recorded results', async () => {
    const cut = new ModelError('model_stream_cut', 'cut', { retryable: true })
    const model = recordModel(
      scriptedModel([
        [cut],
        calling('write_file', { n: 1 }),
        calling('ask', { input: 'inner task' }),
        'inner answer',
        calling('write_file', { n: 2 }),
        'Done',
        'Another run',
      ]),
    )
    const ask = agentAsTool(defineAgent({ name: 'inner', model }), { name: 'ask' })
    const agent = defineAgent({ name: 'other', model, tools: [tool('write_file'), ask] })
    await run(agent, 'Their question')
    await run(agent, 'Their question')

    expect(await replay(model)).toMatchObject({
      prompt: 'Their question',
      standIns: ['write_file', 'ask'],
      results: ['write_file 1', 'inner answer', 'write_file 2'],
      result: 'Done',
    })
  })

  test('that stops at an approval says that it ends there', async () => {
    const model = recordModel(scriptedModel([calling('pay', {})]))
    await run(
      defineAgent({ name: 'a', model, tools: [tool('pay', { needsApproval: true })] }),
      'Go',
    )

    expect(await replay(model)).toMatchObject({
      results: ['(The recording has no result for this call.)'],
      result: '(The recording ends here.)',
    })
  })

  test.each([
    ['{"format":"forerun-cassette","cut":', /not valid JSON/],
    ['{}', /not a cassette/],
    ['{"format":"forerun-cassette","version":1,"turns":[]}', /no turns/],
    ['{"format":"forerun-cassette","version":99}', /version 99/],
  ])('like %s is refused, with the cause', async (text, cause) => {
    const response = await upload(text)
    expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(cause)])
  })
})
