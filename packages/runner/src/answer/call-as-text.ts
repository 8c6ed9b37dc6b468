// A model sometimes writes a call in the markup that it was trained on, and its server fails to
// turn that into a real call. An answer that only quotes such markup among its words is an answer.

/** How the markup of each family of models begins, as in `<tool_call>` or `[TOOL_CALLS]`. */
const MARKUP = /^[<[][|｜\s]*([\w-]+[:｜|])?(tool|function|invoke|python_tag|channel|start)/i
const MARKUP_END = /[>}\])]$/
const FENCE = /^```[\w-]*\s*\n([^]*)\n\s*```$/
const NAME_KEYS = ['name', 'tool', 'tool_name', 'function', 'action']
const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'input', 'tool_input', 'action_input']

/** Whether `answer` is nothing but a call of one of these tools. */
export function isCallAsText(answer: string, tools: readonly { name: string }[]): boolean {
  const trimmed = answer.trim()
  const text = FENCE.exec(trimmed)?.[1]?.trim() ?? trimmed
  if (!MARKUP_END.test(text)) return false
  const isTool = (name: unknown) => tools.some((tool) => tool.name === name)
  if (MARKUP.test(text)) return text.split(/[^\w-]+/).some(isTool)

  // As code: `search(query="tides")`, perhaps in a list, or as Gemini's `print(default_api.…)`.
  const [, name] = /^\[?(?:print\()?(?:\w+\.)?([\w-]+)\((?:\)|\s*\{|\s*\w+\s*[=:])/.exec(text) ?? []
  if (name) return isTool(name) && /\)]?$/.test(text)
  // As a tag of the tool's own name: `<search><query>tides</query></search>`.
  const [, tag] = /^<([\w-]+)[\s/>]/.exec(text) ?? []
  if (tag) return isTool(tag) && (text.endsWith(`</${tag}>`) || text.endsWith('/>'))
  return /^[{[]/.test(text) && isJsonCall(parsed(text), isTool)
}

function isJsonCall(value: unknown, isTool: (name: unknown) => boolean, depth = 0): boolean {
  if (typeof value !== 'object' || value === null || depth > 4) return false
  const fields = value as Record<string, unknown>
  if (NAME_KEYS.some((key) => isTool(fields[key])))
    return ARGUMENT_KEYS.some((key) => key in fields)
  const inner: unknown = Array.isArray(value)
    ? value[0]
    : (fields.tool_calls ?? fields.tool_call ?? fields.function_call ?? fields.function)
  return isJsonCall(inner, isTool, depth + 1)
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
