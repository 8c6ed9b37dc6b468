packages:
  - packages/*
  - examples/*
  - bench
  - conformance
  - scripts
  - simulation

allowBuilds:
  '@swc/core': false
  esbuild: true
  protobufjs: false

catalog:
  '@ag-ui/client': ^1.0.5
  '@ag-ui/core': ^1.0.5
  '@ag-ui/encoder': ^1.0.5
  '@ai-sdk/openai': ^4.0.0
  '@ai-sdk/react': ^4.0.192
  '@anthropic-ai/sdk': ^1.25.0
  '@hono/node-server': ^1.19.0
  '@modelcontextprotocol/client': ^2.6.0
  '@modelcontextprotocol/sdk': ^1.30.0
  '@modelcontextprotocol/server': ^2.6.0
  '@modelcontextprotocol/server-filesystem': ^2026.8.31
  '@openai/agents': 0.20.0
  '@opentelemetry/api': ~1.9.0
  '@opentelemetry/sdk-trace-base': ^2.12.0
  '@sinonjs/fake-timers': ^15.0.0
  '@temporalio/activity': ^1.28.0
  '@temporalio/client': ^1.28.0
  '@temporalio/worker': ^1.28.0
  '@temporalio/workflow': ^1.28.0
  '@types/pg': ^8.15.0
  '@types/react': ^19.2.0
  '@types/ws': ^8.18.0
  '@valibot/to-json-schema': ^1.5.0
  ai: ^7.1.5
  arktype: ^2.1.28
  clarinet: 0.12.6
  esbuild: '>=0.27.0 <1'
  fast-check: ^4.11.1
  get-port: ^7.2.0
  jsonriver: 1.1.1
  libsql: ^0.5.29
  openai: ^6.49.0
  pg: ^8.16.0
  # 1.66 opens a page with a BiDi command that Firefox ESR 153 does not know.
  playwright-core: ~1.64.1
  react: ^19.2.1
  react-dom: ^19.2.1
  valibot: ^1.2.0
  vite: ^8.3.0
  ws: ^8.18.0
  zod: ^4.6.0
