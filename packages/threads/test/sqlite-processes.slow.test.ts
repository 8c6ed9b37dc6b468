import { expect, test } from 'vitest'
import { cluster, contents } from './cluster.js'

test('processes that start at once share one SQLite file, and one takes over after a kill', async () => {
  const { startAll, payments } = cluster()
  const [a, b, c] = await startAll(3)
  await a.send('use pay_slowly')
  await a.reached('write')
  await b.send('And then?')
  await a.kill()
  expect(contents(await c.settled()).slice(2)).toEqual([
    expect.stringMatching(/may have had an effect/),
    'And then?',
    'Got: And then?',
  ])
  expect(payments()).toHaveLength(1)
})
