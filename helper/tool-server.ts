import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { BRIDGE_NAME, type Tool, type ToolResult } from '../protocol/tools.ts';
import { PROTOCOL_VERSION } from '../protocol/version.ts';

export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
  /** Claude Code's id for the call. */
  toolUseId: string | undefined;
  cancelled: AbortSignal;
}

/** Without these Claude Code hides a tool behind a search, and turns a long result into a file. */
const TOOL_META = { 'anthropic/alwaysLoad': true, 'anthropic/maxResultSizeChars': 300_000 };

export const errorResult = (text: string): ToolResult => ({ content: [{ type: 'text', text }], isError: true });

/** An MCP server that lists a window's verbs and runs none of them itself. */
export function createToolServer(tools: Tool[], relay: (call: ToolCall) => Promise<ToolResult>): Server {
  const server = new Server({ name: BRIDGE_NAME, version: String(PROTOCOL_VERSION) }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map((tool) => ({ ...tool, inputSchema: { ...tool.inputSchema, type: 'object' }, _meta: TOOL_META })),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: input = {}, _meta } }, { signal }) => {
    if (!tools.some((tool) => tool.name === name)) return errorResult(`There is no tool ${name}. List the tools.`);
    const id = _meta?.['claudecode/toolUseId'];
    return relay({ tool: name, input, toolUseId: typeof id === 'string' ? id : undefined, cancelled: signal });
  });
  return server;
}
