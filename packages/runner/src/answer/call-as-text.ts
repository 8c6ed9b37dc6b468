// A model sometimes writes a call in the markup that it was trained on, and its server fails to
// turn that into a real call. An answer that only quotes such markup among its words is an answer.

import { parseJson } from '@forerun/tool-context/internal'

/** How the markup of each family of models begins: `<|…`, `<tool_call>`, `[TOOL_CALLS]` and so on. */
const MARKUP =
  /^(<[|｜]|<(\w+:)?(tool_?(call|use|code)|(start_)?function(=|_call)|invoke\s)|\[TOOL_|functools\[|to=functions\.)/i
const MARKUP_END = /[>}\])]$/
/** As code, perhaps in a list: `search(q="x")`, `search{"q":"x"}` or `print(default_api.search(…))`. */
const CODE = /^\[?(?:print\()?(?:\w+\.)?([\w-]+)(?:\{"|\((?:\)|\s*\{|\s*\w+\s*[=:]))/
/** As a tag of the tool's own name: `<search><q>x</q></search>`. */
const TAG = /^<([\w-]+)[\s/>]/
const NAME_KEYS = ['name', 'tool', 'tool_name', 'function', 'action']
const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'input', 'tool_input', 'action_input']

/** Whether `answer` is nothing but a call of one of these tools. */
export function isCallAsText(answer: string, tools: readonly { name: string }[]): boolean {
  const afterThinking = answer.replace(/^\s*<think>[^]*?<\/think>/, '').trim()
  const text = afterThinking.replace(/^```[\w-]*|```$/g, '').trim()
  if (!MARKUP_END.test(text)) return false
  const isTool = (name: unknown) => tools.some((tool) => tool.name === name)
  if (MARKUP.test(text)) return text.split(/[^\w-]+/).some(isTool)

  const [, name] = CODE.exec(text) ?? []
  if (name) return isTool(name) && !hasWordsAfterCall(text)
  const [, tag] = TAG.exec(text) ?? []
  if (tag) return isTool(tag) && (text.endsWith(`</${tag}>`) || text.endsWith('/>'))
  return /^[{[]/.test(text) && isJsonCall(parseJson(text), isTool)
}

function hasWordsAfterCall(code: string): boolean {
  const withoutStrings = code.replace(/"[^"]*"|'[^']*'/g, '')
  return /\)[^\w()]*\w+[\s:]/.test(withoutStrings)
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
