import { afterEach, expect, test, vi } from 'vitest'
import { calling } from './conversation.js'
import { body, delta, eventsOf, finish, gate, init, serve, start, tool } from './helpers.js'
import { serveThreads } from './threads-app.js'

afterEach(() => vi.useRealTimers())

const routes = [
  ['an agent', serve],
  ['threads', serveThreads],
]
const post = ({ handler, url }) => handler(new Request(url, init(body(), { user: 'ann' })))
const sizeOf = (events) => Buffer.byteLength(JSON.stringify(events))

test.each(routes)(
  'for %s, a growing preview of 20 KB in 15 s costs under 2 MB',
  async (_, serve) => {
    async function execute(_, ctx) {
      let text = ''
      for await (const piece of ctx.text('content')) await ctx.sendProgress((text += piece))
      return 'written'
    }
    const content = 'x'.repeat(20_000)
    const pieces = JSON.stringify({ content }).match(/.{1,16}/g)
    const pass = async () => {
      await new Promise(setImmediate)
      vi.advanceTimersByTime(15_000 / pieces.length)
    }
    const turn = [
      start('c', 'write'),
      ...pieces.flatMap((piece) => [delta('c', piece), pass]),
      finish(),
    ]
    const app = await serve(
      [turn, 'Done'],
      [tool('write', execute, { early: { triggerFields: [] } })],
    )
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    const events = await eventsOf(post(app))

    const activities = events.filter(({ type }) => type === 'ACTIVITY_SNAPSHOT')
    expect(sizeOf(events)).toBeLessThan(2_000_000)
    expect(activities.length).toBeGreaterThan(50)
    expect(activities.at(-1).content).toMatchObject({ status: 'ok', data: content })
  },
)

test.each(routes)(
  'for %s, progress that was held back arrives while the tool is silent',
  async (_, serve) => {
    const seen = gate()
    const work = tool('work', async function* () {
      yield* [1, 2, 3]
      await seen.opened
    })
    const app = await serve([calling('work', 'c'), 'Done'], [work])
    const onActivitySnapshotEvent = ({ event }) => void (event.content.data === 3 && seen.open())

    expect((await (app.page ?? app).say('Hi', { onActivitySnapshotEvent })).result).toBe('Done')
  },
)

test.each(routes)(
  'for %s, ten times the turns that leave background calls cost about ten times as much',
  async (_, serve) => {
    async function costOf(turns) {
      const last = gate()
      const job = tool('job', () => last.opened, { background: true })
      const script = ({ messages }) =>
        messages.length <= 2 * turns
          ? calling('job', `c${messages.length}`)
          : (last.open('ok'), 'Done')
      const events = await eventsOf(post(await serve(script, [job], { maxTurns: 3 * turns })))
      expect(events.at(-1).result).toBe('Done')
      return sizeOf(events)
    }

    expect((await costOf(60)) / (await costOf(6))).toBeLessThan(11)
  },
)
