// The hook beside the real `useChat`. The chat example drives both in a browser.

import { useChat } from '@ai-sdk/react'
import { useThread } from '@forerun/ai-sdk/react'
import { DefaultChatTransport } from 'ai'
import { Window } from 'happy-dom'
import { createElement, StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { expect, onTestFinished, test, vi } from 'vitest'
import { agentOf, finish, gate, handlerOf, never, plain, text, tool } from './support.js'

const window = new Window()
vi.stubGlobal('window', window)
vi.stubGlobal('document', window.document)

const poll = (read) => expect.poll(read, { timeout: 30_000 })

/** Renders both hooks. `through(request, next)` stands between them and the handler. */
function mount({ handler }, { through = (_, next) => next(), chatOptions, ...given } = {}) {
  const api = 'http://127.0.0.1/api/chat'
  function fetch(url, init) {
    const request = new Request(url, init)
    request.headers.set('x-user', 'ann')
    return Promise.resolve(through(request, () => handler(request)))
  }
  const transport = new DefaultChatTransport({ api, fetch })
  const page = {
    render: (props) => root.render(createElement(StrictMode, {}, createElement(Chat, props))),
    texts: () => page.chat?.messages.flatMap(({ parts }) => parts.flatMap((p) => p.text ?? [])),
    loaded: () => poll(() => page.thread?.isLoaded).toBe(true),
  }
  function Chat({ id = 'c1', ...options }) {
    page.chat = useChat({ id, transport, ...chatOptions })
    page.thread = useThread(page.chat, { api, fetch, ...given, ...options })
    return null
  }
  const root = createRoot(window.document.createElement('div'))
  onTestFinished(() => root.unmount())
  page.render({})
  return page
}

async function tell({ thread }, message) {
  await thread.send(message)
  await thread.settled()
}

const isLoad = ({ method, url }) => method === 'GET' && !url.endsWith('/stream')
const offline = () => Promise.reject(new TypeError('Failed to fetch'))

test.each([false, true])('it loads a thread and rejoins its run (resume: %s)', async (resume) => {
  const rest = gate()
  const steps = [text('So'), () => rest.opened, text(' far'), finish()]
  const server = handlerOf(agentOf([], { script: (said) => (said === 'Go' ? steps : undefined) }))
  await tell(server, 'Hi')
  await server.thread.send('Go')

  const page = mount(server, { chatOptions: { resume } })
  await poll(page.texts).toEqual(['Hi', 'Heard.', 'Go', 'So'])
  expect(page.thread.isRunning).toBe(true)
  rest.open()
  await poll(() => page.thread.isRunning).toBe(false)
  expect(page.texts()).toEqual(['Hi', 'Heard.', 'Go', 'So far'])
})

test('it catches up on a new updatedAt and on focus, and follows another id', async () => {
  const server = handlerOf(agentOf())
  const page = mount(server)
  await page.loaded()
  await tell(server, 'One')
  page.render({ updatedAt: 1 })
  await poll(page.texts).toEqual(['One', 'Heard.'])
  await server.thread.delete()
  await tell(server, 'Two')
  window.dispatchEvent(new window.Event('focus'))
  await poll(page.texts).toEqual(['Two', 'Heard.'])

  await tell({ thread: server.threads.open({ userId: 'ann', threadId: 'a/b c' }) }, 'Three')
  page.render({ id: 'a/b c' })
  await poll(page.texts).toEqual(['Three', 'Heard.'])
})

test('a message that is sent before the history has come is shown after it', async () => {
  const server = handlerOf(agentOf())
  await tell(server, 'Old')
  const loads = gate()
  const through = (request, next) => (isLoad(request) ? loads.opened.then(next) : next())
  const page = mount(server, { through })
  await poll(page.texts).toEqual([])
  await page.chat.sendMessage({ text: 'New' })
  loads.open()
  await poll(page.texts).toEqual(['Old', 'Heard.', 'New', 'Heard.'])
})

test('an answer counts while another call runs, and stop ends that one', async () => {
  const tools = [tool('hang', never), tool('pay', undefined, { needsApproval: true })]
  const server = handlerOf(agentOf(tools))
  const page = mount(server)
  await page.loaded()
  const call = (id) => page.chat.messages.at(-1)?.parts.find((part) => part.toolCallId === id)
  void page.chat.sendMessage({ text: 'use hang pay' })
  await poll(() => call('pay')?.state).toBe('approval-requested')
  void page.thread.answer({ id: call('pay').approval.id, approved: true })
  await poll(() => call('pay')?.output).toBe('pay done')

  await page.thread.stop()
  await poll(() => page.thread.isRunning).toBe(false)
  expect(call('hang').state).toBe('output-error')
})

const input = [({ input }) => (input.includes('rude') ? { reason: 'No.' } : undefined)]

test('a refused message leaves the page, and its reason stays until the next', async () => {
  const server = handlerOf(agentOf([], { guardrails: { input } }))
  const onUnsent = vi.fn()
  const page = mount(server, { onUnsent })
  await page.loaded()
  await page.chat.sendMessage({ text: 'rude' })
  await poll(page.texts).toEqual([])
  const reloaded = mount(server)
  await reloaded.loaded()
  expect(page.chat.messages).toMatchObject([{ metadata: { status: 'refused', reason: 'No.' } }])
  expect(plain(page.chat.messages)).toEqual(reloaded.chat.messages)

  await page.chat.sendMessage({ text: 'Hi' })
  await poll(() => page.chat.messages.map(({ role }) => role)).toEqual(['user', 'assistant'])
  expect(onUnsent).not.toHaveBeenCalled()
})

test('a refused message that steered a run leaves the page too', async () => {
  const end = gate()
  const server = handlerOf(agentOf([tool('slow', () => end.opened)], { guardrails: { input } }))
  const page = mount(server)
  await page.loaded()
  const sent = [page.chat.sendMessage({ text: 'use slow' })]
  await poll(() => page.chat.messages[1]?.parts.length).toBe(2)
  sent.push(page.chat.sendMessage({ text: 'rude' }))
  await poll(async () => (await server.thread.read()).messages.at(-1).content).toBe('rude')
  end.open('Late')
  await Promise.all(sent)
  const reloaded = mount(server)
  await reloaded.loaded()
  await poll(() => plain(page.chat.messages)).toEqual(reloaded.chat.messages)
  expect(page.chat.messages).toMatchObject([{ role: 'user' }, { metadata: { reason: 'No.' } }])
})

test.each([
  ['goes to onUnsent', vi.fn(), ['Elsewhere', 'Heard.']],
  ['stays without it', undefined, ['Elsewhere', 'Heard.', 'Lost']],
])('a message that did not arrive %s', async (_, onUnsent, texts) => {
  const server = handlerOf(agentOf())
  let isDown = false
  const page = mount(server, { onUnsent, through: (_, next) => (isDown ? offline() : next()) })
  await page.loaded()
  isDown = true
  await page.chat.sendMessage({ text: 'Lost' })
  await poll(() => page.thread.loadError?.message).toBe('Failed to fetch')
  await expect(page.thread.stop()).rejects.toThrow('Failed to fetch')
  await tell(server, 'Elsewhere')
  isDown = false
  await poll(page.texts).toEqual(texts)
  await poll(() => page.thread.loadError).toBe(undefined)
  if (onUnsent) expect(onUnsent.mock.calls).toMatchObject([[{ parts: [{ text: 'Lost' }] }, {}]])
})

test('a message that arrived is not unsent, though its response was lost', async () => {
  const server = handlerOf(agentOf())
  const onUnsent = vi.fn()
  const through = ({ method }, next) => (method === 'POST' ? next().then(offline) : next())
  const page = mount(server, { onUnsent, through })
  await page.loaded()
  await page.chat.sendMessage({ text: 'Hi' })
  await poll(page.texts).toEqual(['Hi', 'Heard.'])
  expect(onUnsent).not.toHaveBeenCalled()
})

test('a response that a proxy has ended early is rejoined', async () => {
  const rest = gate()
  const steps = [text('So'), () => rest.opened, text(' far'), finish()]
  const server = handlerOf(agentOf([], { script: () => steps }))
  async function through({ method }, next) {
    const response = await next()
    if (method !== 'POST') return response
    const cut = new TransformStream({
      transform(chunk, controller) {
        controller.enqueue(chunk)
        if (new TextDecoder().decode(chunk).includes('"So"')) controller.terminate()
      },
    })
    return new Response(response.body.pipeThrough(cut), response)
  }
  const page = mount(server, { through })
  await page.loaded()
  await page.chat.sendMessage({ text: 'Hi' })
  await poll(() => page.thread.isRunning).toBe(true)
  rest.open()
  await poll(page.texts).toEqual(['Hi', 'So far'])
})
