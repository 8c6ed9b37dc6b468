import { createProgressiveArgParser } from '@forerun/progressive-json'

// A tool call's arguments, cut the way a model streams them.
const chunks = [
  '{"path":"no',
  'tes.md","te',
  'xt":"High tide',
  ' at 6\\',
  'nLow at 12","mode":4',
  '20}',
]

const parser = createProgressiveArgParser({
  onText(path, delta) {
    if (path[0] === 'text') console.log(`  text grew by ${JSON.stringify(delta)}`)
  },
})

for (const chunk of chunks) {
  console.log(`push ${chunk}`)
  for (const { field, value } of parser.push(chunk)) {
    console.log(`  ${field} is complete: ${JSON.stringify(value)}`)
  }
}
parser.end()
console.log(parser.value)
