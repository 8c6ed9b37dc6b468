// An app can end up with two installed copies of a package. Here each copy is a fresh module graph.
import { beforeAll, expect, test, vi } from 'vitest'
import { packagesOf } from '../src/workspace.js'

const entries = packagesOf().flatMap(({ manifest }) =>
  Object.keys(manifest.exports).map((path) => manifest.name + path.slice(1)),
)
let first, second

async function loadCopy() {
  vi.resetModules()
  const exported = {}
  for (const entry of entries) Object.assign(exported, await import(entry))
  return exported
}

beforeAll(async () => {
  first = await loadCopy()
  second = await loadCopy()
}, 180_000)

test('an error is an instance of the same classes in both copies', () => {
  const names = Object.keys(first).filter((name) => first[name]?.prototype instanceof Error)
  expect(names).toEqual(
    expect.arrayContaining(['ForerunError', 'ProgressiveJsonError', 'ModelError']),
  )
  for (const name of names) {
    expect(second[name]).not.toBe(first[name])
    const error = new first[name]('a', 'b', 'c')
    const ancestors = names.filter((other) =>
      Object.prototype.isPrototypeOf.call(first[other].prototype, error),
    )
    for (const copy of [first, second]) {
      expect(
        names.filter((other) => error instanceof copy[other]),
        name,
      ).toEqual(ancestors)
    }
  }
})

test("an app's own subclass keeps its meaning, and a lookalike does not pass", () => {
  class QuotaError extends first.ModelError {}
  expect(new QuotaError('model_http', 'No')).toBeInstanceOf(QuotaError)
  expect(new QuotaError('model_http', 'No')).toBeInstanceOf(second.ModelError)
  expect(new first.ModelError('model_http', 'No')).not.toBeInstanceOf(QuotaError)
  const lookalike = Object.assign(new Error('No'), { name: 'ForerunError', code: 'aborted' })
  for (const value of [
    lookalike,
    { ...new first.ForerunError('aborted', 'No') },
    null,
    undefined,
    'text',
  ]) {
    expect(value instanceof first.ForerunError).toBe(false)
  }
})

test("a runner retries and reports the other copy's model errors", async () => {
  const cut = new second.ModelError('model_stream_cut', 'Cut', { retryable: true, retryAfterMs: 0 })
  const refused = new second.ModelError('model_http', 'No key', { reason: 'auth' })
  const model = second.scriptedModel([[cut], [refused]])
  const running = first.run(first.defineAgent({ name: 'a', model }), 'Go')
  await expect(running).rejects.toMatchObject({ code: 'model_http', reason: 'auth' })
  expect(model.requests).toHaveLength(2)
})

test("each failure of the other copy's combined hooks is reported by itself", async () => {
  const failing = (message) => ({ onAgentStart: () => Promise.reject(new Error(message)) })
  const reported = []
  await first.run(first.defineAgent({ name: 'a', model: first.scriptedModel(['Hi']) }), 'Go', {
    hooks: second.combineHooks(failing('one'), failing('two')),
    onHookError: (error) => reported.push(error.message),
  })
  expect(reported).toEqual(['one', 'two'])
})
