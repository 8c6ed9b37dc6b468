import { expect, it, onTestFinished } from 'vitest'
import { benchmarkDefer } from '../src/waiting/defer.js'
import { countRequests, serveScript } from '../src/waiting/index.js'
import { RUNTIMES, tokensBesideTurns } from '../src/waiting/runtimes.js'
import { GUESSED_MS, IDEAL_MS, PASSED, PATH_MS, SCRIPTS } from '../src/waiting/scripts.js'
import { benchmarkSocket } from '../src/waiting/socket.js'

async function served(script) {
  const server = await serveScript(script)
  onTestFinished(server.close)
  return server
}

it('computes the ideal times from the scripts', () => {
  expect([GUESSED_MS, IDEAL_MS, PATH_MS]).toEqual([340 + 300 + 2000, 340 + 3000 + 320, 300 + 6])
})

it('counts the turn that a model spends on waiting', async () => {
  const { baseURL, requests } = await served('waits')
  const [tests] = SCRIPTS.waits.tools
  // The tests pass only once the model has been asked again.
  const perform = async () => {
    await expect.poll(() => requests[1]?.endedAt, { timeout: 20_000 }).toBeDefined()
    return 'All tests passed.'
  }
  const run = RUNTIMES['Forerun, background: true']()(baseURL, [{ ...tests, perform }])
  expect(await run()).toBe('Done.')
  const once = countRequests('waits', requests)
  expect(once).toMatchObject({ turns: 3, outputTokens: 4 + 1 + 2 })
  expect(countRequests('waits', [...requests, ...requests])).toEqual(once)
})

it.each([
  ['Forerun, right guess', 2, []],
  ['Forerun, wrong guess', 3, [true]],
])('sends the next request during the check: %s', async (runtime, sent, hasSpent) => {
  const { baseURL, requests } = await served('checks')
  const [check] = SCRIPTS.checks.tools
  const perform = async () => {
    await expect.poll(() => requests.length, { timeout: 20_000 }).toBe(2)
    return PASSED
  }
  const results = []
  const run = RUNTIMES[runtime]((result) => results.push(result))(baseURL, [{ ...check, perform }])
  expect(await run()).toMatch(/Done\.$/)
  expect(requests).toHaveLength(sent)
  expect(results.map((result) => tokensBesideTurns(result) > 0)).toEqual(hasSpent)
})

it('finds that deferred tools shrink the first request', async () => {
  const { rows } = await benchmarkDefer()
  expect(rows.map(({ met }) => met)).toEqual([true])
})

it('cuts the doomed write, and fails a run that does not say why', async () => {
  const { baseURL, requests } = await served('doomed')
  const [write] = SCRIPTS.doomed.tools
  expect(await RUNTIMES.Forerun()(baseURL, [write])()).toBe('Done.')
  expect(JSON.stringify(requests[1].body)).not.toContain('lorem')
  const mute = RUNTIMES.Forerun()(baseURL, [{ ...write, perform: async () => 'No.' }])
  await expect(mute()).rejects.toThrow('not told why')
})

it('finds that requests grow over HTTP, and not over the socket', async () => {
  const { rows, tables } = await benchmarkSocket()
  const bytes = (name) =>
    tables[0].cells
      .find(([runtime]) => runtime === name)
      .slice(1, 3)
      .map((cell) => Number(cell.replaceAll(',', '')))
  expect(rows[0].met).toBe(true)
  expect(new Set(bytes('Forerun, socket')).size).toBe(1)
  expect(bytes('Forerun, HTTP')[1]).toBeGreaterThan(49 * 2000)
})
