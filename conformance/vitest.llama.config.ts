import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  ssr: { resolve: { conditions: ['@forerun/source'] } },
  test: { include: ['llama/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
})
