// The inspector's protocol, which Chromium and Node both speak.
import { on, once } from 'node:events';
import { WebSocket } from 'ws';

export type Ask = <Result>(method: string, params?: object) => Promise<Result>;

export async function inspect<Value>(url: string, work: (ask: Ask) => Promise<Value>) {
  const socket = new WebSocket(url);
  await once(socket, 'open');
  let lastId = 0;
  const ask: Ask = async (method, params) => {
    const replies = on(socket, 'message', { close: ['close'] });
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    for await (const [data] of replies) {
      const { id, result, error } = JSON.parse(String(data));
      if (error) throw new Error(`${method}: ${error.message}`);
      if (id === lastId) return result;
    }
    throw new Error(`${method} was not answered.`);
  };
  try {
    return await work(ask);
  } finally {
    socket.close();
  }
}

export async function evaluate<Value>(ask: Ask, expression: string) {
  return (await ask<{ result: { value: Value } }>('Runtime.evaluate', { expression, returnByValue: true })).result
    .value;
}

export async function targetsOf(chromiumPort: string, type: 'page' | 'worker') {
  const response = await fetch(`http://127.0.0.1:${chromiumPort}/json/list`);
  const targets = (await response.json()) as { type: string; webSocketDebuggerUrl: string }[];
  const urls = targets.flatMap((target) => (target.type === type ? target.webSocketDebuggerUrl : []));
  if (urls.length === 0) throw new Error(`Chromium lists no ${type}.`);
  return urls;
}
