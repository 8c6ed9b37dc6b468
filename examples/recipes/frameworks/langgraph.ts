// Forerun tools in a LangGraph graph, with their progress in its `custom` stream.
import type { Tool } from '@forerun/tool-context'
import { portableSchema } from '@forerun/tool-context/schema'
import { AIMessage } from '@langchain/core/messages'
import { tool as langChainTool, type ToolRuntime } from '@langchain/core/tools'
import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph'
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt'
import { callForModel } from './call-for-model.js'
import { scriptedCalls, tools } from './harbour.js'

function forLangGraph<Context>(tool: Tool<Context>) {
  const { name, description } = tool
  return langChainTool(
    (args: unknown, { toolCallId, context, signal, writer }: ToolRuntime) =>
      callForModel(tool, args, {
        callId: toolCallId,
        context: context as Context,
        signal,
        onProgress: ({ callId, data }) => writer?.({ callId, data }),
      }),
    // As JSON Schema, so that the tool's own transforms run once, in `callTool`.
    { name, description, schema: portableSchema(tool.jsonSchema) },
  )
}

function scriptedModel({ messages }: typeof MessagesAnnotation.State) {
  const reply =
    messages.length === 1 ? { content: '', tool_calls: scriptedCalls } : { content: 'Done.' }
  return { messages: [new AIMessage(reply)] }
}

const graph = new StateGraph(MessagesAnnotation)
  .addNode('model', scriptedModel)
  .addNode('tools', new ToolNode(tools.map(forLangGraph)))
  .addEdge(START, 'model')
  .addConditionalEdges('model', toolsCondition)
  .addEdge('tools', 'model')
  .compile()

const stream = await graph.stream(
  { messages: [{ role: 'user', content: 'Plan my stay.' }] },
  { streamMode: ['custom', 'values'], context: { user: 'Ada' } },
)
let history: string[] = []
for await (const [mode, chunk] of stream) {
  if (mode === 'custom') console.log('progress', chunk.callId, chunk.data)
  else history = chunk.messages.filter(({ type }) => type === 'tool').map(({ text }) => text)
}
for (const text of history) console.log('result', JSON.stringify(text))
