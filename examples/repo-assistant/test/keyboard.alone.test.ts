import { PassThrough } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Keyboard } from '../src/chat/keyboard.js'

vi.mock('../src/display/text.js', () => ({ isTerminal: () => true }))

function atTerminal() {
  const input = Object.assign(new PassThrough(), { isTTY: true })
  const stdin = vi.spyOn(process, 'stdin', 'get').mockReturnValue(input)
  vi.stubEnv('TERM', 'xterm')
  const keyboard = new Keyboard({ setInput() {}, echo() {} })
  onTestFinished(() => {
    keyboard.close()
    stdin.mockRestore()
    vi.unstubAllEnvs()
  })
  const heard = []
  keyboard.onLine = (line) => heard.push(line) > 0
  keyboard.onInterrupt = () => heard.push('interrupt')
  return async (...bursts) => {
    for (const keys of bursts) {
      input.write(keys)
      await nextTurn()
      await nextTurn()
    }
    return heard
  }
}

test.each([
  ['typed lines are messages', ['one\r', 'two\r'], ['one', 'two']],
  ['pasted lines are one message', ['one\r\rtwo\r'], ['one\n\ntwo']],
  ['a paste that ends in mid-line waits for Enter', ['one\rtwo', '!', '\r'], ['one\ntwo!']],
  ['Ctrl-C clears what was pasted', ['one\rtwo', '\x03', 'three\r'], ['three']],
  ['Ctrl-C on an empty line interrupts', ['one', '\x03', '\x03'], ['interrupt']],
])('%s', async (_, bursts, expected) => {
  expect(await atTerminal()(...bursts)).toEqual(expected)
})
