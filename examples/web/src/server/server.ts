import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { Hono, type MiddlewareHandler } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import { createApi } from './api.js'
import { startBackend } from './backend.js'
import { createPage } from './page.js'

const DEFAULT_PORT = '5173'

/** Loopback alone does not keep out other sites, whose scripts run on this machine too. */
const ownPageOnly: MiddlewareHandler = async (c, next) => {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = c.req.header()
  // Any other name may be a site that has pointed its DNS record here.
  const local = /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host)
  const ownOrigin = origin === undefined || origin === `http://${host}`
  // A link from elsewhere may open the page.
  const ownSite = site === 'none' || site === 'same-origin' || c.req.path === '/'
  if (local && ownOrigin && ownSite) return next()
  return c.text('This server answers only its own page.', 403)
}

/** Starts the example on 127.0.0.1, with the settings in `env`. */
export async function startWebServer(env: NodeJS.ProcessEnv) {
  const page = await createPage()
  const backend = await startBackend(env)
  const contentSecurityPolicy = { defaultSrc: [`'self'`], imgSrc: [`'self'`, 'data:'] }
  const app = new Hono()
    .use(ownPageOnly, secureHeaders({ contentSecurityPolicy, strictTransportSecurity: false }))
    .route('/api', createApi(backend))
    .route('/', page)

  const listener = getRequestListener(app.fetch)
  const server = createServer({ noDelay: true }, (...exchange) => void listener(...exchange))
  async function close(): Promise<void> {
    server.close()
    server.closeAllConnections()
    await backend.close?.()
  }
  const port = env.PORT || DEFAULT_PORT
  try {
    await once(server.listen(Number(port), '127.0.0.1'), 'listening')
  } catch (cause) {
    await close()
    throw new Error(`Cannot listen on port ${port}. Set PORT to another. ${String(cause)}`, {
      cause,
    })
  }
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return { url, setup: backend.setup, close }
}
