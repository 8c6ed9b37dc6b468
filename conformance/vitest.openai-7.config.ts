import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const openai7 = fileURLToPath(new URL('node_modules/openai-7', import.meta.url))

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  resolve: {
    alias: [
      { find: /^openai$/, replacement: `${openai7}/index.mjs` },
      { find: /^openai\/(.+)$/, replacement: `${openai7}/$1.mjs` },
    ],
  },
  ssr: { resolve: { conditions: ['@forerun/source'] } },
  test: {
    include: ['{packages/adapter-openai,conformance}/test/**/*.test.ts'],
    env: { FORERUN_OPENAI_MAJOR: '7' },
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
})
