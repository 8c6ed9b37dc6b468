import type { ChatRequest, ScriptedTurn } from '@forerun/scripted-server'

export const FIX_REQUEST = 'Some tests fail. Fix that.'

const FIXED = `  const words = title.trim().toLowerCase().split(/\\s+/)
  return words.join('-')`

/** Stands in for a model that mends the sample project. It reports what the tools really gave. */
export function fixTurn({ messages, tools }: ChatRequest): ScriptedTurn {
  const last = messages.at(-1)
  const said = String(last?.content)
  const results = messages.flatMap(({ role, content }) =>
    role === 'tool' ? [String(content)] : [],
  )
  const calls = messages.flatMap(({ tool_calls }) => (tool_calls ?? []) as WireCall[])
  const made = (name: string) => calls.filter((call) => call.function.name === name).length
  const got = (pattern: RegExp) => results.filter((result) => pattern.test(result)).length
  const isTesting = got(/^Call \S+ is still running/) > got(/^Background call/)

  const command = last?.role === 'user' && /^run (.+)/s.exec(said)?.[1]
  if (command) return turn('', 'shell', { command, reason: 'You asked me to run this command.' })
  if (calls.at(-1)?.function.name === 'shell' && last?.role === 'tool') return { text: said }

  const ack =
    last?.role === 'user' && calls.length > 0 ? `You said "${said}", but I am a script. ` : ''
  const step = (text: string, name: string, args = {}) => turn(ack + text, name, args)
  if (made('run_tests') === 0) return step('I will start the tests.', 'run_tests')
  if (made('read_files') === 0) {
    return step('Meanwhile I will read the code.', 'read_files', { paths: ['slug.mjs'] })
  }
  const edit = (old_text: string) => ({ path: 'slug.mjs', old_text, new_text: FIXED })
  if (made('edit') === 0) {
    const misquoted = '  return title.toLowerCase().replace(" ", "-")'
    return step(
      'Only the first space is replaced. I will misquote that line.',
      'edit',
      edit(misquoted),
    )
  }
  if (isTesting) return step('I will wait for the tests.', 'wait')
  if (made('edit') === 1) {
    const quoted = "  return title.toLowerCase().replace(' ', '-')"
    return step(`${verdict(results)} Now I will quote the line as it is.`, 'edit', edit(quoted))
  }
  if (made('run_tests') === 1) return step('I will run the tests again.', 'run_tests')
  if (ack) return { text: `${ack}Try "run ls", or --model NAME.` }
  const hasCheck = (tools as WireCall[]).some((tool) => tool.function.name === 'run_check')
  if (hasCheck && made('run_check') === 0) return step('Last, I will run the check.', 'run_check')
  const checked = hasCheck ? ` The check says: ${said}` : ''
  return { text: `I changed slug.mjs. ${verdict(results)}${checked}` }
}

interface WireCall {
  function: { name: string }
}

function turn(text: string, name: string, args: object): ScriptedTurn {
  return { text, toolCalls: [{ name, arguments: JSON.stringify(args) }] }
}

function verdict(results: string[]): string {
  const sinceEdit = results.slice(
    results.findLastIndex((result) => result.startsWith('Edited')) + 1,
  )
  const counts = /\d+ passed, \d+ failed/.exec(sinceEdit.join('\n'))?.[0]
  return counts ? `The tests say: ${counts}.` : 'The tests gave no result.'
}
