import { HttpAgent } from '@ag-ui/client'
import { startScriptedServer } from '@forerun/scripted-server'
import { expect, onTestFinished, test, vi } from 'vitest'
import { script } from '../src/server/script.js'
import { startWebServer } from '../src/server/server.js'
import { responsesFront } from './responses-front.js'

async function playAndApprove(url, prompt) {
  const client = new HttpAgent({ url })
  const activities = []
  client.subscribe({ onActivitySnapshotEvent: ({ event }) => void activities.push(event.content) })
  client.addMessage({ id: '1', role: 'user', content: prompt })
  await client.runAgent()
  const resume = client.pendingInterrupts.map(({ id }) => ({
    interruptId: id,
    status: 'resolved',
    payload: { approved: true },
  }))
  const { result } = await client.runAgent({ resume })
  const results = client.messages
    .filter(({ role, content }) => role === 'tool' && content !== 'A call has ended.')
    .map((m) => m.content)
  const early = new Set(activities.filter(({ early }) => early).map(({ toolName }) => toolName))
  return { result, results: results.sort(), early: [...early] }
}

test('with a key and no base URL, the race runs on the Responses API, and replays', async () => {
  const model = await startScriptedServer({ ...script, tokensPerSecond: Infinity })
  onTestFinished(model.close)
  const front = await responsesFront(model)
  // The SDK takes its default address from here. The example's own settings stay without one.
  vi.stubEnv('OPENAI_BASE_URL', front.baseURL)
  onTestFinished(() => vi.unstubAllEnvs())
  const server = await startWebServer({ PORT: '0', FORERUN_MODEL: 'gpt-5', OPENAI_API_KEY: 'k' })
  onTestFinished(server.close)
  expect(server.setup.host).toBe(new URL(front.baseURL).host)

  const api = `${server.url}/api`
  const post = async (path, body) => (await fetch(api + path, { method: 'POST', body })).json()
  const play = ({ id, prompt }, side) => playAndApprove(`${api}/races/${id}/${side}`, prompt)
  const race = await post('/races')
  const [waiting, early] = await Promise.all([play(race, 'waiting'), play(race, 'early')])

  const outcome = {
    result: 'Trailhead 2.4 is out, with its notes in RELEASE.md.',
    results: [
      '38% faster, over 5 rounds',
      'All 200 tests pass',
      'Offline maps, GPX export, faster start-up, 2 fixes',
      'Published v2.4',
      'Saved RELEASE.md, 10 lines',
      'The call was rejected: RELEASE.md has no such text.',
    ],
  }
  expect(waiting).toEqual({ ...outcome, early: [] })
  expect(early).toEqual({
    ...outcome,
    early: ['search_commits', 'run_benchmark', 'edit_file', 'write_file'],
  })
  const sent = front.requests.map(({ key, body }) => `${key} for ${body.model}`)
  expect(new Set(sent)).toEqual(new Set(['Bearer k for gpt-5']))

  const cassette = await (await fetch(`${api}/races/${race.id}/cassette`)).text()
  expect(await play(await post('/replays', cassette), 'early')).toMatchObject(outcome)
  expect(front.requests).toHaveLength(sent.length)
}, 120_000)

test('a base URL that is no URL is refused at the start', async () => {
  const env = { PORT: '0', FORERUN_MODEL: 'any', OPENAI_BASE_URL: '127.0.0.1:8080' }
  await expect(startWebServer(env)).rejects.toThrow('OPENAI_BASE_URL must be a URL')
}, 60_000)
