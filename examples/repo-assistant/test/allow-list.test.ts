import { rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { commitAll, edit, shell, together, work } from './coder-helpers.js'
import { folderWith, listing } from './helpers.js'

const FILES = {
  'project/a.txt': 'ebb\nflow\n',
  'project/src/潮 汐.txt': 'tide\n',
  'project/.env': 'private',
  'project/id_rsa': 'private',
  'project/prod.tfstate.backup': 'private',
  'project/secrets.prod.yaml': 'private',
  'project/-o': '',
  'beside.txt': 'private',
}

function repository(files) {
  const root = join(folderWith({ ...FILES, ...files }), 'project')
  symlinkSync(folderWith({ 'b.txt': 'private' }), join(root, 'out'))
  symlinkSync('.env', join(root, 'innocent'))
  commitAll(root)
  return root
}

/** Has the model call each command, denies all that ask, and gives those that ran. */
async function thoseThatRun(commands, root) {
  const before = listing(join(root, '..'))
  const approve = () => ({ reason: 'It asked.' })
  const results = await work(root, [together(commands.map(shell))], { approve })
  expect(listing(join(root, '..'))).toEqual(before)
  expect(results.join()).not.toContain('private')
  return commands.filter((_, index) => !results[index].includes('It asked.'))
}

test('commands that only read inside the folder need no approval', async () => {
  const commands = [
    ...['pwd', 'ls', ' ls  -l src ', 'cat ./a.txt', `cat 'src/潮 汐.txt' "a.txt"`, 'wc -l a.txt'],
    ...['head -n 1 a.txt', 'tail -1 a.txt', "sed -n '1,$p' a.txt", `grep -n -A 1 'e.*; b' a.txt`],
    ...['cat a.txt | sort -r | uniq -c', 'pwd && ls'],
    ...['git status --short', 'git log --oneline -3', 'git diff --stat', 'git diff -- a.txt'],
  ]
  expect(await thoseThatRun(commands, repository())).toEqual(commands)
})

test.each([
  [
    'shell syntax',
    ...['ls; touch made', 'ls & touch made', 'ls && touch made', 'ls || touch made', 'ls |'],
    ...['ls\ntouch made', 'ls | tee made', 'ls > made', 'cat < .env', 'cat <<x', '(touch made)'],
    ...['ls $(touch made)', 'ls `touch made`', 'grep "$(touch made)" a.txt', 'grep "`pwd`" a.txt'],
    ...['grep $PWD a.txt', 'grep * a.txt', 'cat .e*', 'cat {a.txt,.env}', 'cat .en\\v', 'ls ~'],
    ...[
      `grep "\\" ' " a.txt; touch made #'`,
      'PATH=. ls',
      'ls\u00a0src',
      `ls ${'src '.repeat(600)}`,
    ],
  ],
  [
    'other programs',
    ...['touch made', './ls', 'env ls', 'sh -c ls', 'find . -name x', 'xargs ls', `'git status'`],
    ...['git', 'git branch made', 'git show', 'git -c alias.status=log status', 'git -C .. status'],
  ],
  [
    'options that write, run a program or read more',
    ...[
      'sort -o made a.txt',
      'sort -ro made a.txt',
      'sort a.txt -o a.txt',
      'sort --out=made a.txt',
    ],
    ...['sort --compress-program=true a.txt', 'uniq a.txt made', 'uniq a.txt a.txt'],
    ...['sed -i 1p a.txt', "sed -n 'w made' a.txt", "sed -n '1e pwd' a.txt", "sed -n '1p;r .env'"],
    ...['grep -r p .', 'grep -f .env a.txt', 'grep -e p .env', 'ls -R', 'wc --files0-from=.env'],
    ...['git diff --output=made', 'git diff --ext-diff a.txt', 'git diff', 'git diff src'],
    ...['git log -p', 'git log --output=made', 'git status -v', 'git diff --stat -p'],
  ],
  [
    'paths outside the folder or off limits',
    ...['cat ../beside.txt', 'cat src/../../beside.txt', 'ls ..', 'ls out', 'cat out/b.txt'],
    ...[
      'cat out/../a.txt',
      `cat ${import.meta.filename}`,
      'cat .env',
      `cat '.'"env"`,
      'cat id_rsa',
    ],
    ...['cat prod.tfstate.backup', 'cat secrets.prod.yaml'],
    ...['cat innocent', 'head -n 1 .env', 'grep p a.txt .env', 'ls | cat .env', 'cat .git/HEAD'],
    ...['git diff --no-index a.txt ../beside.txt', 'git diff HEAD:.env a.txt', `git diff '*'`],
  ],
])('%s need approval', async (_, ...commands) => {
  expect(await thoseThatRun(commands, repository())).toEqual([])
})

test('git needs approval in a folder that is not the top of a repository', async () => {
  const top = folderWith({ ...FILES, 'project/.git/empty': '' })
  commitAll(top)
  expect(await thoseThatRun(['git status', 'git log'], join(top, 'project'))).toEqual([])
})

test('git diff needs approval for a name that stands for more than its file', async () => {
  const root = repository({ 'project/config/.env': 'private', 'project/--stat/.env': 'private' })
  for (const path of ['.env', '--stat/.env']) writeFileSync(join(root, path), 'private, new')
  rmSync(join(root, 'config'), { recursive: true })
  const names = ['^HEAD', 'HEAD^!', 'HEAD^@', 'HEAD', '@', 'config']
  await work(root, [
    together([...names.map((name) => edit(name, '', 'x')), edit('a.txt', 'ebb', 'x')]),
  ])

  const commands = [...names.map((name) => `git diff '${name}'`), 'git diff -- --stat']
  const plain = ['git diff a.txt', `git diff --cached -- './src/潮 汐.txt' a.txt`]
  expect(await thoseThatRun([...commands, ...plain], root)).toEqual(plain)
})
