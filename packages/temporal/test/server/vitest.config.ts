import { defineConfig } from 'vitest/config'

export default defineConfig({
  root: import.meta.dirname,
  ssr: { resolve: { conditions: ['@forerun/source'] } },
  test: {
    include: ['*.server.ts'],
    globalSetup: 'setup.ts',
    // The tests mostly wait, but more than two at once would starve a worker of its heartbeats.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
})
