import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url))

export default defineConfig({
  root: here('../..'),
  resolve: {
    alias: [
      { find: /^ai$/, replacement: 'ai-6' },
      { find: /^@ai-sdk\/openai$/, replacement: 'ai-6-openai' },
    ],
  },
  ssr: { resolve: { conditions: ['@forerun/source'] } },
  test: {
    include: ['test/bridge-{order,features,defaults,pages}.test.ts'],
    env: { FORERUN_AI_MAJOR: '6' },
    testTimeout: 60_000,
  },
})
