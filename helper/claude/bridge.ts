import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { JSONRPCMessageSchema, isJSONRPCRequest, type JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';

/** Claude Code expects a response even to a notification. */
const ACKNOWLEDGED: JSONRPCMessage = { jsonrpc: '2.0', id: 0, result: {} };

/** MCP inside the process's own pipes: each message comes in a control request, whose response carries the reply. */
export function openBridge(server: Server): (message: unknown) => Promise<JSONRPCMessage> {
  const waiting = new Map<unknown, (reply: JSONRPCMessage) => void>();
  const reply = (id: unknown, message: JSONRPCMessage): void => {
    waiting.get(id)?.(message);
    waiting.delete(id);
  };
  const transport: Transport = {
    start: async () => {},
    close: async () => {},
    send: async (message) => reply('id' in message ? message.id : undefined, message),
  };
  const connected = server.connect(transport);

  return async (received) => {
    const message = JSONRPCMessageSchema.parse(received);
    await connected;
    if (isJSONRPCRequest(message)) {
      const replied = new Promise<JSONRPCMessage>((resolve) => waiting.set(message.id, resolve));
      transport.onmessage?.(message);
      return replied;
    }
    transport.onmessage?.(message);
    // The server never replies to a request that was cancelled.
    if ('method' in message && message.method === 'notifications/cancelled')
      reply(message.params?.requestId, ACKNOWLEDGED);
    return ACKNOWLEDGED;
  };
}
