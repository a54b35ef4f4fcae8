import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { describeFailure } from '../../protocol/failure.ts';
import { tool, toolResult, type Tool, type ToolResult } from '../../protocol/tools.ts';
import { MAX_MESSAGE_BYTES, PROTOCOL_VERSION } from '../../protocol/version.ts';
import { stateFolder } from '../install/folders.ts';
import { requireUnaltered } from '../install/manifest.ts';
import { createToolServer, errorResult, type ToolCall } from '../tool-server.ts';
import { CALL_TIMEOUT_MS, readEndpoint } from './endpoint.ts';

/** Serves tools over MCP on standard input and output, until the input ends and every call has been answered. */
export async function serveOnStdio(tools: Tool[], run: (call: ToolCall) => Promise<ToolResult>): Promise<void> {
  const running = new Set<Promise<ToolResult>>();
  const server = createToolServer(tools, (call) => {
    const result = run(call).catch((error: unknown) => errorResult(describeFailure(error).message));
    running.add(result);
    return result.finally(() => running.delete(result));
  });
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES });
  // The transport closes itself for one reason only.
  const overflowed = new Promise((_, reject) => {
    transport.onclose = () =>
      reject(new Error(`An MCP message is limited to ${MAX_MESSAGE_BYTES / 2 ** 20} MiB. Send less in one call.`));
  });
  await Promise.all([Promise.race([once(process.stdin, 'end'), overflowed]), server.connect(transport)]);
  await new Promise(setImmediate);
  await Promise.all(running);
}

/** Connects afresh each time, since the token changes when the window reloads or the helper restarts. */
async function withWindow<T>(port: number, use: (client: Client) => Promise<T>): Promise<T> {
  const endpoint = await readEndpoint(port);
  if (!endpoint) throw new Error('No Inquest window has external access on. Ask the user to open one and turn it on.');
  const client = new Client({ name: 'inquest mcp', version: String(PROTOCOL_VERSION) });
  const requestInit = { headers: { authorization: `Bearer ${endpoint.token}` } };
  try {
    await client.connect(new StreamableHTTPClientTransport(new URL(endpoint.url), { requestInit }));
    return await use(client);
  } finally {
    await client.close();
  }
}

/** Serves the verbs of a window that has external access on, at this port or any. False if there is none. */
export async function attachToWindow(options: { port?: number } = {}): Promise<boolean> {
  const named = options.port ?? Number(process.env.INQUEST_PORT);
  for (const port of named ? [named] : readdirSync(stateFolder('external')).map((name) => parseInt(name))) {
    if (!(await readEndpoint(port))) continue;
    requireUnaltered('cli/');
    const { tools } = await withWindow(port, (client) => client.listTools());
    await serveOnStdio(tool.strip().array().parse(tools), ({ tool: name, input, cancelled: signal }) =>
      withWindow(port, async (client) => {
        const waiting = { signal, timeout: 2 * CALL_TIMEOUT_MS };
        return toolResult.parse(await client.callTool({ name, arguments: input }, undefined, waiting));
      }),
    );
    return true;
  }
  return false;
}
