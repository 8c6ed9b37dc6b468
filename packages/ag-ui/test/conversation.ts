import { expect } from 'vitest'
import { gate, serve, tool } from './helpers.js'

export const calling = (toolName, callId, args = {}) => ({
  toolCalls: [{ toolName, callId, args }],
})

/** Like `serve`. `histories` has the history that each outer run ended with. */
export async function serveConversation(script, tools, options = {}, definition = {}) {
  const histories = []
  const hooks = {
    ...options.hooks,
    onAgentEnd: ({ messages, parentCallId }) => parentCallId ?? histories.push(messages),
    onAgentError: ({ error, parentCallId }) => parentCallId ?? histories.push(error.messages),
  }
  const app = await serve(script, tools, { ...options, hooks }, definition)
  const watchers = []
  app.client.subscribe({ onEvent: ({ event }) => watchers.forEach((watch) => watch(event)) })
  return {
    /** Resolves when the page next gets an event that fits. */
    sees: (fits) => new Promise((seen) => watchers.push((event) => fits(event) && seen())),
    ...app,
    histories,
    activities: (id) =>
      app
        .ofType('ACTIVITY_SNAPSHOT')
        .map(({ content }) => content)
        .filter(({ toolCallId }) => toolCallId === id),
    /** The next request has to start with the very history that the last run ended with. */
    async expectRoundTrip() {
      const [history, at] = [histories.at(-1), app.model.requests.length]
      await app.say('And then?')
      expect(app.model.requests[at].messages).toEqual([
        ...history,
        { role: 'user', content: 'And then?' },
      ])
    },
  }
}

/** A background tool that runs until `end` is called, or it is aborted. */
export function slowTool(name, rest = {}) {
  const ended = gate()
  const execute = (_, { signal }) =>
    new Promise((resolve, reject) => {
      ended.opened.then((value) => (value instanceof Error ? reject : resolve)(value))
      signal.addEventListener('abort', () => reject(signal.reason))
    })
  return { tool: tool(name, execute, { background: true, ...rest }), end: ended.open }
}
