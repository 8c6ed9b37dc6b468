import { benchmarkParser } from './index.js'

function rounded(figures: object, digits: number): unknown {
  return JSON.parse(JSON.stringify(figures), (_key, value: unknown) =>
    typeof value === 'number' ? Number(value.toFixed(digits)) : value,
  )
}

console.log(`Measuring the built parser on Node ${process.version}. This takes about two minutes.`)
const { results, rows } = await benchmarkParser()
console.log('\nCPU nanoseconds for each token-sized chunk')
console.table(rounded(results.speed, 0))
console.log('CPU milliseconds for 100 KB, 1 MB and 10 MB (floor: join, then JSON.parse)')
console.table(rounded(results.scaling, 2))
console.table(rows)
