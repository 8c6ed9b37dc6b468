import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { chatHandler } from '@forerun/ai-sdk/chat'
import type { Model } from '@forerun/runner'
import { createThreads } from '@forerun/threads'
import { sqliteStore } from '@forerun/threads/sqlite'
import { serve } from '@hono/node-server'
import { Hono, type MiddlewareHandler } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import Database from 'libsql'
import type { Desk } from '../api.js'
import { createAgent } from './agent.js'
import { createPage } from './page.js'
import { createShop, type Delay } from './shop.js'
import { session, signedIn } from './sign-in.js'

interface Options {
  model: Model
  /** The path of the SQLite file. */
  file: string
  port: number
  delay?: Delay
}

/** Any other name may be a site that has pointed its DNS record at this machine. */
const localNamesOnly: MiddlewareHandler = async (c, next) => {
  if (['127.0.0.1', 'localhost'].includes(new URL(c.req.url).hostname)) return next()
  return c.text('This server answers only to 127.0.0.1 and localhost.', 403)
}

/** Starts the support desk on 127.0.0.1. */
export async function startDesk({ model, file, port, delay }: Options) {
  const page = await createPage()
  const database = new Database(file)
  const store = await sqliteStore(database)
  const shop = createShop(database, delay)
  const threads = createThreads({
    agent: createAgent(model),
    store,
    context: ({ userId }) => ({ userId, shop }),
    // After a crash, the next server takes up a run once its lease has run out.
    leaseMs: 5000,
  })
  const chat = chatHandler(threads, {
    userId: (request) => signedIn(request) ?? new Response('Sign in first.', { status: 401 }),
  })

  const app = new Hono()
    .use(localNamesOnly)
    .use(
      secureHeaders({
        contentSecurityPolicy: { defaultSrc: [`'self'`], imgSrc: [`'self'`, 'data:'] },
        strictTransportSecurity: false,
      }),
    )
    .all('/api/chat/*', (c) => chat(c.req.raw))
    .get('/api/desk', async (c) => {
      const userId = signedIn(c.req.raw)
      return c.json({
        model: model.provider === 'forerun' ? null : (model.modelId ?? 'unnamed'),
        userId,
        conversations: userId ? await threads.list({ userId }) : [],
      } satisfies Desk)
    })
    .route('/api/session', session)
    .route('/', page)

  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port }) as Server
  await once(server, 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Hands the runs over, so that the next server goes on with them at once. */
    async close() {
      server.close()
      server.closeAllConnections()
      await threads.close()
    },
  }
}
