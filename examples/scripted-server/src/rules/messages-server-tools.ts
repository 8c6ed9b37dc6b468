import { allBlocks, blocksOf, ofType, type Block, type MessagesBody } from './messages-body.js'
import type { Rule } from './rule.js'

const DOCS = 'https://platform.claude.com/docs/en/agents-and-tools/tool-use/server-tools'

/** The calls of the server's own tools that have no result, with the index of their message. */
export function waitingServerCalls(body: MessagesBody): { call: Block; at: number }[] {
  const answered = new Set(allBlocks(body).map(({ tool_use_id }) => tool_use_id))
  return body.messages.flatMap((message, at) =>
    ofType(blocksOf(message), 'server_tool_use')
      .filter(({ id }) => !answered.has(id))
      .map((call) => ({ call, at })),
  )
}

/** What Anthropic refuses of its own tools. */
export const serverToolRules: Rule<MessagesBody>[] = [
  {
    name: "only results, and calls from its code, follow a server's call that has yet to run",
    source: DOCS,
    breaks: (body) =>
      waitingServerCalls(body).some(({ call, at }) =>
        body.messages
          .slice(at + 1)
          .some((message) =>
            message.role === 'user'
              ? blocksOf(message).some(({ type }) => type !== 'tool_result')
              : !blocksOf(message).some(({ caller }) => caller?.tool_id === call.id),
          ),
      ),
  },
  {
    name: "the request has the tool of a server's call that has yet to run",
    source: DOCS,
    breaks: (body) =>
      waitingServerCalls(body).some(
        ({ call }) => !body.tools?.some(({ name }) => name && call.name?.endsWith(name)),
      ),
  },
  {
    name: "the result of a server's tool has its call",
    source: DOCS,
    breaks(body) {
      const blocks = allBlocks(body)
      const ids = new Set(blocks.map(({ id }) => id))
      return blocks.some(
        ({ type, tool_use_id }) => /._tool_result$/.test(type) && !ids.has(tool_use_id),
      )
    },
  },
]
