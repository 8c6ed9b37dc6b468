import { defineConfig } from 'vitest/config'

export default defineConfig({
  ssr: { resolve: { conditions: ['@forerun/source'] } },
  test: {
    include: [
      'packages/threads/test/{conversation,questions,watching,losses}.test.ts',
      'packages/threads/test/postgres/*.server.ts',
    ],
    globalSetup: 'packages/threads/test/postgres/setup.ts',
    maxWorkers: 2,
    testTimeout: 120_000,
  },
})
