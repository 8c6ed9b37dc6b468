import { execFileSync } from 'node:child_process'
import { existsSync, writeFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { call, chat, edit, gate, KEY, never, NODE, setUp, shell, until } from './chat-helpers.js'
import { listing } from './helpers.js'

const QUESTION = /Run it\?/
const OVERFLOW = { status: 400, text: "This model's maximum context length is 8192 tokens." }
const said = ({ messages }) => messages.slice(1).map(({ content }) => content)

test('the chat can be tried without a key', async () => {
  const args = ['--latency', '0', '--allow', 'node test.mjs']
  const { code, stdout, tmp } = await chat(args, { env: { PATH: process.env.PATH } }).leave(
    'fix it',
  )
  expect(stdout).toMatch(/scripted, not a real model.*6 passed, 0 failed.*Done/s)
  expect(code).toBe(0)
  expect(listing(tmp)).toEqual([])
})

test('a conversation is saved, goes on in the next process, and /new sets it aside', async () => {
  const { chat, requests, saved, cwd } = await setUp(['Hei', 'Again', 'Fresh'])
  expect(await chat().leave('Blåbær 你好\r')).toMatchObject({ code: 0, stderr: '' })
  const { stdout } = await chat().leave('', 'More', '/new', 'Anew', '/exit', 'Unread')
  expect(stdout).toMatch(/You said +Blåbær 你好\n +It said +Hei/)
  expect(requests.map(said)).toEqual([['Blåbær 你好'], ['Blåbær 你好', 'Hei', 'More'], ['Anew']])
  expect(saved()).toEqual(['conversation-1.db', 'conversation-2.db'])
  expect(listing(cwd)).toEqual([])
})

test('a command that only reads starts early, and any other waits for an answer', async () => {
  const end = gate()
  const append = shell('echo x >> log')
  const turns = [{ ...shell('cat a.txt'), endsAfter: end.opened }, ...Array(5).fill(append)]
  const { chat, told, read, cwd } = await setUp([...turns, shell('rm log'), 'Over'], {
    'a.txt': 'tide',
  })
  const user = chat()
  user.type('Go')
  await user.sees(/shell cat a.txt: started early/)
  end.open()
  for (const answer of ['n', 'yes, but later']) {
    await user.sees(QUESTION)
    user.type(answer)
  }
  for (const answer of ['Y', 'always']) {
    await user.sees(QUESTION)
    expect(existsSync(join(cwd, 'log'))).toBe(answer === 'always')
    user.type(answer)
  }
  await user.sees(/\$ rm log\n.*Run it/)
  await user.leave()
  expect(told(1)).toBe('tide\n[exit code 0]')
  expect(told(2)).toContain('The user said no.')
  expect(told(3)).toContain('The user said: yes, but later')
  expect(told(7)).toContain('Nobody is there to approve it.')
  expect(read('log')).toBe('x\nx\nx\n')
})

test('a yes that was typed before the question approves nothing', async () => {
  const { chat, cwd } = await setUp([shell('touch made'), 'Denied', 'What?'])
  await chat().leave('Go', 'y')
  expect(listing(cwd)).toEqual([])
})

test('tests run in the background while the model reads, and typing wakes its wait', async () => {
  const tests = `console.log('first passed')
    const timer = setInterval(() => {
      if (!require('fs').existsSync('go')) return
      console.log('all passed')
      clearInterval(timer)
    }, 10)`
  const turns = [call('run_tests'), call('read_files', { paths: ['a.txt'] }), call('wait')]
  const { chat, told, cwd, requests } = await setUp([...turns, call('wait'), 'Green'], {
    'a.txt': 'tide',
    'test.cjs': tests,
  })
  const user = chat('--test', `${NODE} test.cjs`, '--allow', `${NODE} test.cjs`)
  user.type('Test it')
  await user.sees(/wait: started/)
  user.type('Use tabs')
  await user.sees(/The model has your message.*wait: started/s)
  writeFileSync(join(cwd, 'go'), '')
  const { stdout } = await user.leave()
  expect(stdout).toContain('run_tests: first passed')
  expect(told(1)).toContain('still running')
  expect(told(2)).toContain('tide')
  expect(requests[3].messages.at(-1)).toEqual({ role: 'user', content: 'Use tabs' })
  expect(told(4)).toContain('all passed\n[exit code 0]')
})

test('a command that times out hands over its output, and what it started is stopped', async () => {
  const command = 'echo "key: $OPENAI_API_KEY."; sleep 600 > pipe & wait'
  const { chat, told, cwd } = await setUp([shell(command), 'Slow'])
  execFileSync('mkfifo', ['pipe'], { cwd })
  const closed = readFile(join(cwd, 'pipe'), 'utf8')
  await chat('--timeout', '1', '--allow', command).leave('Go')
  expect(told(1)).toMatch(/1000 ms.*key: \./s)
  expect(told(1)).not.toContain(KEY)
  // The pipe ends only when `sleep` does.
  expect(await closed).toBe('')
})

const LONG = `Old question ${'.'.repeat(8000)}`

test('a full context is summarised once, and the next process goes on from the summary', async () => {
  const { chat, requests, told } = await setUp(['Old answer', OVERFLOW, 'The gist', 'New', 'Third'])
  const { stdout, code } = await chat().leave(LONG, 'New question')
  expect(stdout).toMatch(/The context is full.*Summarising.*New/s)
  expect(code).toBe(0)
  expect(told(2)).toContain(LONG)
  await chat().leave('Next')
  expect(said(requests[4])).toEqual([
    expect.stringContaining('The gist'),
    'Old answer',
    'New question',
    'New',
    'Next',
  ])
})

test('a summary counts towards the budget', async () => {
  const { chat, requests } = await setUp(['Old answer', OVERFLOW, 'The gist', 'Not asked for'])
  await chat().leave(LONG)
  const { stdout, code } = await chat('--budget', '2').leave('New question')
  expect(stdout).toMatch(/Summarising.*raise --budget/s)
  expect([requests.length, code]).toEqual([3, 1])
})

test('a message that cannot fit is refused, and the next one gets through', async () => {
  const { chat, requests } = await setUp([OVERFLOW, OVERFLOW, 'Gist', 'Fine'])
  const { stdout } = await chat().leave(LONG, 'Small')
  expect(stdout).toMatch(/does not fit the context.*Fine/s)
  expect(said(requests[3])).not.toContain(LONG)
})

test.each([
  [0, 'Passed.', 2],
  [1, 'a warning\n[exit code 1]', 3],
])('the next turn runs during a check, which exits with %i', async (exitCode, result, asked) => {
  const script = `console.log('a warning')
    setInterval(() => require('fs').existsSync('go') && process.exit(${exitCode}), 10)`
  const echo = ({ messages }) => `It said ${messages.at(-1).content}`
  const { chat, cwd, requests, told } = await setUp([call('run_check'), echo, echo], {
    'check.cjs': script,
  })
  const user = chat('--check', `${NODE} check.cjs`)
  user.type('Check it')
  await user.sees(/check.cjs\n.*Run it/)
  user.type('y')
  await until(() => requests.length === 2)
  writeFileSync(join(cwd, 'go'), '')
  const { stdout } = await user.leave()
  expect([told(-1), requests.length]).toEqual([result, asked])
  expect([/It said Passed/.test(stdout), /ran ahead/.test(stdout)]).toEqual([!exitCode, !exitCode])
})

test('the budget ends a task, and the next message goes on from there', async () => {
  const { chat, requests } = await setUp([shell('pwd'), 'Found it'])
  const user = chat('--budget', '2')
  user.type('Where?')
  await user.sees(/budget/)
  expect(requests).toHaveLength(1)
  expect((await user.leave('go on')).stdout).toContain('Found it')
  expect(requests[1].messages.map(({ role }) => role).slice(1)).toEqual([
    'user',
    'assistant',
    'tool',
    'user',
  ])
})

test('the fallback answers when the first model fails, and the user is told', async () => {
  const { chat, requests } = await setUp([{ status: 429, text: 'Rate limit.' }, 'From the spare'])
  const { stdout, code } = await chat('--fallback', 'spare').leave('Hello')
  expect(requests.map(({ model }) => model)).toEqual(['main', 'spare'])
  expect(stdout).toContain('Now spare is answering.')
  expect(code).toBe(0)
})

test('neither a failed request nor a signal loses a message', async () => {
  const turns = [{ status: 401, text: `Bad key ${KEY}` }, { text: 'Hm', endsAfter: never }, 'Ok']
  const { chat, requests } = await setUp(turns)
  const failed = await chat().leave('One')
  expect(failed).toMatchObject({ code: 1, stdout: expect.stringContaining('401: Bad key') })
  expect(failed.stdout).not.toContain(KEY)

  const user = chat()
  user.type('Two')
  await until(() => requests.length === 2)
  user.type('Three\n/new')
  await user.sees(/\/new waits/)
  expect((await user.kill('SIGTERM')).code).toBe(143)
  await chat().leave('Four')
  expect(said(requests[2]).filter((text) => text !== 'Hm')).toEqual(['One', 'Two', 'Three', 'Four'])
})

test('text from the model, a command or a file stays text', async () => {
  const escapes = '\x1b]0;title\x07\x1b[2J\x9b1m\u202e\r\b'
  const turns = [shell('cat a.txt'), edit('a.txt', 'old', escapes), edit(escapes, 'a', 'b')]
  const { chat } = await setUp([...turns, shell(`echo ${escapes}\nrm x`), `Bye${escapes}`], {
    'a.txt': `old ${escapes}`,
  })
  const first = await chat().leave('Go')
  const second = await chat().leave()
  expect(first.stdout).toMatch(/edit a.txt: \+.*title.*\$ echo .*\n +\$ rm x/s)
  expect(second.stdout).toMatch(/It said +Bye/)
  expect((first.stdout + second.stdout).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
})

test.each([
  [['--budget', 'lots'], '--budget takes a whole number of tokens'],
  [['--timeout', '0'], '--timeout takes a whole number of seconds'],
  [['--record', 'run.json'], '--record does not go with --chat'],
  [['--session', 'chats'], 'The agent could edit a conversation'],
])('%j is refused', async (args, expected) => {
  const { chat, cwd } = await setUp([])
  const { code, stderr } = await chat(...args).leave()
  expect(stderr).toContain(expected)
  expect(code).toBe(1)
  expect(listing(cwd)).toEqual([])
})
