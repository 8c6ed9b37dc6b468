import { runStreamed } from '@forerun/runner'
import { scriptedModel } from '@forerun/runner/testing'
import { afterEach, expect, test, vi } from 'vitest'
import { createAssistant } from '../src/agent.js'
import { liveView } from '../src/display/live.js'
import { Folder } from '../src/folder.js'
import { folderWith } from './helpers.js'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test('the live view draws bars, and lets through no escape but its own', async () => {
  const escapes = '\x1b]0;title\x07\x1b[2J\x9b1m\u202e'
  const folder = await Folder.open(folderWith({ 'a.txt': 'text' }))
  const toolCalls = [
    { toolName: 'search', args: { query: escapes } },
    { toolName: escapes, args: {} },
  ]
  const model = scriptedModel([{ text: `Before${escapes}`, toolCalls }, 'After'])
  const agent = createAssistant(model, { source: folder, out: folder, latencyMs: 0 })
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true)
  const view = liveView({ keep: true })
  for await (const event of runStreamed(agent, 'Go')) {
    view.add(event)
    vi.advanceTimersToNextTimer()
  }
  view.close()

  const written = write.mock.calls.join('')
  expect(written).toMatch(/search .* ━+─+ found in 0 of 1 file/)
  expect(written).toMatch(/Before.*✓ search.*✗.*There is no tool named.*After/s)
  const foreign = written.replaceAll('\x1b', 'ESC').replace(/\r(ESC\[\d+A)?ESC\[J|\n/g, '')
  expect(foreign).not.toMatch(/ESC|[\p{Cc}\u202e]/u)
})
