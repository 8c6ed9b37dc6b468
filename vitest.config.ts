import { defineConfig } from 'vitest/config'

const TESTS = '{packages/*,examples/*,bench,conformance,scripts,simulation}/test/**'

/** Files that take more than a few seconds, or need the packages built. */
const SLOW = [
  `${TESTS}/*.slow.test.ts`,
  `${TESTS}/simulation.test.ts`,
  'conformance/test/any-history.test.ts',
  'examples/recipes/test/*.test.ts',
]

/** Files that replace modules, which would reach the other files of a shared process. */
const ALONE = `${TESTS}/*.alone.test.ts`

export default defineConfig({
  ssr: { resolve: { conditions: ['@forerun/source'] } },
  test: {
    // The default leaves one core idle, which on two cores is half of them.
    maxWorkers: '100%',
    testTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: [`${TESTS}/*.test.ts`],
          exclude: [...SLOW, ALONE],
          // Loading the packages and SDKs anew for each file took as long as the tests.
          isolate: false,
          restoreMocks: true,
          unstubEnvs: true,
          unstubGlobals: true,
        },
      },
      { extends: true, test: { name: 'quick-alone', include: [ALONE] } },
      {
        extends: true,
        test: {
          name: 'slow',
          include: SLOW,
          typecheck: {
            enabled: true,
            include: ['packages/*/test/**/*.test-d.ts'],
            tsconfig: 'tsconfig.type-tests.json',
          },
        },
      },
    ],
  },
})
