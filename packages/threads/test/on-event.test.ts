import { memoryStore } from '@forerun/threads'
import { expect, test } from 'vitest'
import { agentOf, processOn, say, tool } from './support.js'

test("onEvent has had a run's events when it settles, and one that throws breaks nothing", async () => {
  const seen = []
  const errors = []
  const { thread } = processOn(memoryStore(), agentOf([tool('read')]), {
    onEvent({ type }, { threadId }) {
      seen.push(type)
      if (type === 'tool-start') throw new Error(threadId)
    },
    onError: (error) => errors.push(error.message),
  })
  expect((await say(thread, 'use read')).lastRun.status).toBe('completed')
  expect([seen[0], seen.at(-1)]).toEqual(['agent-start', 'agent-end'])
  expect(seen).toEqual(expect.arrayContaining(['tool-end', 'text-delta']))
  expect(errors).toEqual([thread.threadId])
})
