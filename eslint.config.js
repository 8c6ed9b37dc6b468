import js from '@eslint/js'
import { defineConfig, globalIgnores } from 'eslint/config'
import tseslint from 'typescript-eslint'

export default defineConfig(
  globalIgnores(['**/dist', '**/.turbo', '**/.tmp']),
  js.configs.recommended,
  tseslint.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-invalid-void-type': ['error', { allowAsThisParameter: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    // Bridges and adapters are written as an outside author would have to write them.
    // A cassette is checked in the core's one way of reading stored data.
    ignores: ['packages/{tool-context,hooks,runner}/**', 'packages/replay/src/read-cassette.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['@forerun/*/internal'] }] },
  },
  { files: ['**/test/**', '**/*.{js,cjs}'], extends: [tseslint.configs.disableTypeChecked] },
  // A type test makes values only to ask for their types.
  { files: ['**/*.test-d.ts'], rules: { '@typescript-eslint/no-unused-vars': 'off' } },
  // Their dependencies are installed only by the test that runs and type-checks them.
  { files: ['examples/recipes/frameworks/**'], extends: [tseslint.configs.disableTypeChecked] },
  { files: ['**/*.cjs'], languageOptions: { sourceType: 'commonjs' } },
)
