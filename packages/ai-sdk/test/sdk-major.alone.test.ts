import { fromAiSdk, withForerun } from '@forerun/ai-sdk'
import { expect, it, vi } from 'vitest'

// Version 5 has none of the exports that tell the later ones apart.
vi.mock('ai', () => ({}))

it('names an unsupported major of the SDK', () => {
  expect(() => withForerun({ model: 'm' }, { tools: [] })).toThrow(/6 or 7 .* 5 or older/)
  expect(() => fromAiSdk('m')).toThrow(/version 7 .* 5 or older/)
})
