import { expectTypeOf, test } from 'vitest'
import { createJsonParser, createProgressiveArgParser, parseStream } from '../src/index.js'

interface Trip {
  city: 'Oslo' | 'Rome'
  days?: { hours: number }[]
}

test('a snapshot may lack any part, and hold a cut string', async () => {
  for await (const trips of parseStream<Trip[]>(['[]'])) {
    expectTypeOf(trips).toEqualTypeOf<{ city?: string; days?: { hours?: number }[] }[]>()
  }
  expectTypeOf(createJsonParser<Trip>().end()).toEqualTypeOf<Trip>()
})

test('a field tells the type of its value', () => {
  for (const event of createProgressiveArgParser<Trip>().push('')) {
    if (event.field === 'days') expectTypeOf(event.value).toEqualTypeOf<{ hours: number }[]>()
  }
})

test('without a type, nothing is assumed', () => {
  const parser = createProgressiveArgParser()
  expectTypeOf(parser.push('')).toEqualTypeOf<{ field: string; value: unknown }[]>()
  expectTypeOf([parser.value, parser.partial]).toExtend<Record<string, unknown>[]>()
  expectTypeOf(createJsonParser().snapshot()).toBeUnknown()
})
