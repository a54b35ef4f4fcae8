import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { JSONRPCMessageSchema, isJSONRPCRequest, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';

/** Claude Code expects a response even to a notification. */
const ACKNOWLEDGED: JSONRPCMessage = { jsonrpc: '2.0', id: 0, result: {} };

/** MCP inside the process's own pipes: each message comes in a control request, whose response carries the reply. */
export function openBridge(server: Server): (message: unknown) => Promise<JSONRPCMessage> {
  const waiting = new Map<unknown, (reply: JSONRPCMessage) => void>();
  const [ours, servers] = InMemoryTransport.createLinkedPair();
  ours.onmessage = (reply) => 'id' in reply && waiting.get(reply.id)?.(reply);
  void server.connect(servers);

  return async (received) => {
    const message = JSONRPCMessageSchema.parse(received);
    const replied = isJSONRPCRequest(message)
      ? new Promise<JSONRPCMessage>((resolve) => waiting.set(message.id, resolve)).finally(() =>
          waiting.delete(message.id),
        )
      : ACKNOWLEDGED;
    await ours.send(message);
    // The server never replies to a request that was cancelled.
    if ('method' in message && message.method === 'notifications/cancelled')
      waiting.get(message.params?.requestId)?.(ACKNOWLEDGED);
    return replied;
  };
}
