import type { JsonObject, Model, ModelEvent, ModelRequest, ModelTool } from '@forerun/runner'

/** A tool as a model is told of it, with string fields. */
export function modelTool(name: string, ...fields: string[]): ModelTool {
  const properties: JsonObject = {}
  for (const field of fields) properties[field] = { type: 'string' }
  return { name, schema: { type: 'object', properties }, early: false }
}

/** A request, with defaults for what a test does not care about. */
export function modelRequest(request: Partial<ModelRequest> = {}): ModelRequest {
  const { signal } = new AbortController()
  return { messages: [{ role: 'user', content: 'Hello' }], tools: [], signal, ...request }
}

/** Streams one turn and joins its events. It fails on events that break the `Model` contract. */
export async function readTurn(model: Model, request: Partial<ModelRequest> = {}) {
  const calls: { id: string; name: string; args: string }[] = []
  let text = ''
  let reasoning = ''
  let finish: Extract<ModelEvent, { type: 'finish' }> | undefined
  let error: unknown
  const events: ModelEvent[] = []
  try {
    for await (const event of model.stream(modelRequest(request))) events.push(event)
  } catch (thrown) {
    error = thrown
  }
  for (const event of events) {
    if (finish) throw new Error(`${event.type} came after finish`)
    if (event.type === 'finish') finish = event
    else if (event.type === 'tool-call-start') {
      if (calls.some(({ id }) => id === event.callId)) throw new Error('An id came twice')
      calls.push({ id: event.callId, name: event.toolName, args: '' })
    } else if (event.type === 'tool-call-delta') {
      const call = calls.find(({ id }) => id === event.callId)
      if (!call) throw new Error('A delta came before its call')
      call.args += event.delta
    } else if (event.type === 'text-delta') text += event.delta
    else reasoning += event.delta
  }
  if (!finish === !error) throw new Error('A turn has to finish or throw', { cause: error })
  const { reason, usage, providerData } = finish ?? {}
  return { text, reasoning, calls, reason, usage, providerData, error }
}
