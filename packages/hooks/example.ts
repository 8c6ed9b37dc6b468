import { combineHooks, dispatchHook, type RunHooks } from '@forerun/hooks'

const log: RunHooks = { onToolProgress: ({ tool, data }) => console.log(tool.name, data) }
const metrics: RunHooks = {
  onToolProgress: () => Promise.reject(new Error('The collector is down.')),
}

await dispatchHook(
  [combineHooks(log, metrics)],
  'onToolProgress',
  {
    context: undefined,
    agent: { name: 'docs' },
    runId: 'run_1',
    time: Date.now(),
    tool: { name: 'search' },
    callId: 'call_1',
    attempt: 1,
    data: { found: 3 },
  },
  (error, { hook }) => console.log(`${hook} threw, and nothing broke:`, String(error)),
)
