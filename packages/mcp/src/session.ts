import { messageOf } from '@forerun/tool-context'
import type { McpClient } from './client.js'

/** The handshake under way, which all the calls that found the session gone wait for. */
const renewals = new WeakMap<McpClient, Promise<void>>()

/**
 * Sends a request. If the server turns it away because it has forgotten the session, this begins a
 * new session, as the protocol demands, and then gives what `afterRenewal` does.
 */
export async function inSession<Result>(
  client: McpClient,
  send: () => Promise<Result>,
  afterRenewal: () => Promise<Result> = send,
): Promise<Result> {
  const sessionId = client.transport?.sessionId
  try {
    return await send()
  } catch (error) {
    if (sessionId === undefined || !isUnknownSession(error)) throw error
  }
  if (!renewals.has(client) && client.transport?.sessionId === sessionId) {
    renewals.set(
      client,
      beginSession(client).finally(() => renewals.delete(client)),
    )
  }
  try {
    await renewals.get(client)
  } catch (cause) {
    const message = `The MCP session has expired, and a new one could not begin: ${messageOf(cause)}`
    throw new Error(message, { cause })
  }
  return afterRenewal()
}

/**
 * The protocol says 404. Many servers say 400 and name the session, as the Python SDK long did:
 * https://github.com/modelcontextprotocol/python-sdk/issues/1004
 */
function isUnknownSession(error: unknown): boolean {
  const { status, text } =
    (error as { data?: { status?: unknown; text?: unknown } } | undefined)?.data ?? {}
  return status === 404 || (status === 400 && /session|not initialized/i.test(String(text)))
}

/**
 * The client has no method for this, and `connect` refuses a transport that has started. But the
 * transport takes its session from any `initialize`, so this repeats the client's own greeting.
 */
async function beginSession(client: McpClient): Promise<void> {
  const { _clientInfo: clientInfo, _capabilities: capabilities } = client as McpClient & {
    _clientInfo?: object
    _capabilities?: object
  }
  const { transport } = client
  if (!clientInfo || !transport || !client.request || !client.notification) {
    throw new Error('Connect the client again.')
  }
  const { protocolVersion } = transport as { protocolVersion?: string }
  const params = { protocolVersion, capabilities, clientInfo }
  const greeting = await client.request({ method: 'initialize', params })
  transport.setProtocolVersion?.(greeting.protocolVersion)
  await client.notification({ method: 'notifications/initialized' })
}
