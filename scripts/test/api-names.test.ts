import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { entryPoints, forgottenNames } from '../src/api-reports.js'
import { docPages } from '../src/doc-pages.js'
import { root } from '../src/workspace.js'

// These only serve to compute other types, which an app can name.
const PLUMBING = {
  'ag-ui': 'OptionsArgument',
  'ai-sdk':
    'ByMajor Callbacks Changes Inferred InputAt Naming OfOutput PartsOf Passed PlainMessage PrepareStep Prepared RuntimeContext SdkOptions ToolPart Types WithoutPrompt',
  'ai-sdk-chat': 'InputAt PartsOf ToolPart Types',
  hooks: 'HOOKS',
  mcp: 'AnyValue Definition MakeContext McpServer',
  'openai-agents': 'AppContext SomeAgent',
  replay: 'FORMAT VERSION',
  runner: 'EVENT_TYPES OptionsArgument outputType ResumeArgument toolsType',
  'runner-adapter': 'Emit',
  'runner-journal': 'outputType toolsType Totals',
  threads: 'OWN_OPTIONS',
  'tool-context':
    'AboutCall Declared FieldHolding FieldValue Fitting Item Literal narrowed ProgressReceived ProgressSent Typed Yielding YieldingProgress',
}

const read = ({ report }) => readFileSync(join(root, 'api', `${report}.api.md`), 'utf8')

test.each(entryPoints())('the manual names each value that $report exports', (entry) => {
  const words = new Set(docPages().flatMap(({ text }) => text.split(/\W+/)))
  const values = [...read(entry).matchAll(/^export (?:function|class|const) (\w+)/gm)]
  expect(values.length).toBeGreaterThan(0)
  expect(values.map(([, name]) => name).filter((name) => !words.has(name))).toEqual([])
})

describe('types in public signatures', () => {
  test.each(entryPoints())('of $report are exported by its package', (entry) => {
    const others = entryPoints().filter(({ folder }) => folder === entry.folder)
    const allowed = PLUMBING[entry.report]?.split(' ') ?? []
    const forgotten = forgottenNames(read(entry), others.map(read))
    expect(
      forgotten.filter((name) => !allowed.includes(name)),
      'Export these, and run: npm run api',
    ).toEqual([])
  })

  test('count as forgotten only if no entry point exports them', () => {
    const report = [
      'interface Lost {\n    type: string;\n}',
      'type Elsewhere = 1;',
      'interface Request_2 {\n}\nexport { Request_2 as Request }',
      'export function f(a: Lost, b: Elsewhere, c: Request_2): void;',
    ].join('\n')
    expect(forgottenNames(report, [report, 'export type Elsewhere = 1;'])).toEqual(['Lost'])
  })
})
