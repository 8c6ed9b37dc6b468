import { runStreamed } from '@forerun/runner'
import { createCoder } from '../coder.js'
import { liveView } from '../display/live.js'
import { plainView } from '../display/plain.js'
import { printFact, printHeading } from '../display/report.js'
import { isTerminal, paint } from '../display/text.js'
import { startScriptedModel } from '../models.js'
import { FIX_REQUEST, fixTurn } from './fix-script.js'
import { withSampleProject } from './sample-project.js'

/** Shows the coding agent on a sample project. */
export async function showFix(latencyMs: number, signal: AbortSignal): Promise<void> {
  const { model, label, close } = await startScriptedModel(fixTurn)
  await withSampleProject(latencyMs, async (project) => {
    printHeading('A coding task: tests in the background, a rejected edit, and a turn run ahead')
    printFact('Model', label)
    printFact(
      'Folder',
      `a temporary sample project, with ${latencyMs} ms added per test and ${4 * latencyMs} ms to its check`,
    )
    printFact('Request', FIX_REQUEST)
    console.log()
    const view = isTerminal() ? liveView({ keep: true, wide: true }) : plainView()
    // This Node, whichever one the PATH holds.
    const node = `"${process.execPath}"`
    const commands = { testCommand: `${node} test.mjs`, checkCommand: `${node} check.mjs` }
    const stream = runStreamed(createCoder(model, { ...project, ...commands }), FIX_REQUEST, {
      approve: ({ toolName }) => toolName === 'run_tests' || toolName === 'run_check',
      signal,
    })
    try {
      for await (const event of stream) view.add(event)
    } finally {
      view.close()
    }
  }).finally(close)
  console.log(paint('dim', '\nTo chat with this agent: npm start -- --chat'))
}
