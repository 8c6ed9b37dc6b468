import { isClaudeSince } from './common.js'
import { allBlocks, blocksOf, ofType, type MessagesBody } from './messages-body.js'
import type { Rule } from './rule.js'

const TOOL_SEARCH = 'https://platform.claude.com/docs/en/agents-and-tools/tool-use/tool-search-tool'

const referencedIn = (body: MessagesBody) =>
  ofType(allBlocks(body), 'tool_reference').map(({ tool_name }) => tool_name)

/** The tools that the model has seen by the end of these messages. A deferred one needs a reference. */
export function toolsSeenIn(body: MessagesBody): MessagesBody['tools'] {
  const referenced = referencedIn(body)
  return body.tools?.filter(
    ({ name, defer_loading }) => !defer_loading || referenced.includes(name),
  )
}

/** What the Messages API refuses of tools with `defer_loading`. */
export const deferredRules: Rule<MessagesBody>[] = [
  {
    name: 'defer_loading needs Claude 4.5 or later',
    source: TOOL_SEARCH,
    breaks: ({ model, tools = [] }) =>
      model.includes('claude') &&
      !isClaudeSince(model, 4.5) &&
      tools.some((tool) => tool.defer_loading),
  },
  {
    name: 'some tool is not deferred',
    source: TOOL_SEARCH,
    breaks: ({ tools = [] }) => tools.length > 0 && tools.every((tool) => tool.defer_loading),
  },
  {
    name: 'a tool_reference names a tool of the request',
    source: TOOL_SEARCH,
    breaks: (body) =>
      referencedIn(body).some((name) => !body.tools?.some((tool) => tool.name === name)),
  },
  {
    name: 'a result with a tool_reference holds nothing else',
    source:
      'the API: "Tool definitions/code execution functions cannot be mixed with other content"',
    breaks: (body) =>
      ofType(allBlocks(body), 'tool_result')
        .map((result) => blocksOf(result).map(({ type }) => type === 'tool_reference'))
        .some((areReferences) => areReferences.includes(true) && areReferences.includes(false)),
  },
]
