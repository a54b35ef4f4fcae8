// What the page, its workers and the helper hold after garbage collection, asked over the inspector's protocol.
import { on, once } from 'node:events';
import { WebSocket } from 'ws';

export interface Held {
  heapBytes: number;
  /** Typed arrays and WebAssembly memory, which lie outside the heap. */
  bufferBytes: number;
}

export type Sample = Record<'page' | 'workers' | 'helper', Held>;

type Ask = (method: string, params?: object) => Promise<Record<string, any>>;

async function afterCollecting(url: string, measure: (ask: Ask) => Promise<Held>) {
  const socket = new WebSocket(url);
  await once(socket, 'open');
  let lastId = 0;
  const ask: Ask = async (method, params) => {
    const replies = on(socket, 'message');
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    for await (const [data] of replies) {
      const { id, result, error } = JSON.parse(String(data));
      if (error) throw new Error(`${method}: ${error.message}`);
      if (id === lastId) return result;
    }
  };
  try {
    // The first collection only queues the freeing of buffers.
    await ask('HeapProfiler.collectGarbage');
    await ask('HeapProfiler.collectGarbage');
    return await measure(ask);
  } finally {
    socket.close();
  }
}

async function inChromium(port: string, type: 'page' | 'worker'): Promise<Held> {
  const response = await fetch(`http://127.0.0.1:${port}/json/list`);
  const targets = (await response.json()) as { type: string; webSocketDebuggerUrl: string }[];
  const wanted = targets.filter((target) => target.type === type);
  if (wanted.length === 0) throw new Error(`Chromium lists no ${type}.`);
  const total = { heapBytes: 0, bufferBytes: 0 };
  for (const { webSocketDebuggerUrl } of wanted) {
    const held = await afterCollecting(webSocketDebuggerUrl, async (ask) => {
      // Blink's own heap is left out: while a debugger is attached, it keeps a note of every request.
      const { usedSize, backingStorageSize } = await ask('Runtime.getHeapUsage');
      return { heapBytes: usedSize, bufferBytes: backingStorageSize };
    });
    total.heapBytes += held.heapBytes;
    total.bufferBytes += held.bufferBytes;
  }
  return total;
}

function inNode(url: string) {
  return afterCollecting(url, async (ask) => {
    const { result } = await ask('Runtime.evaluate', { expression: 'process.memoryUsage()', returnByValue: true });
    return { heapBytes: result.value.heapUsed, bufferBytes: result.value.external };
  });
}

export async function takeSample(chromiumPort: string, helperUrl: string): Promise<Sample> {
  return {
    page: await inChromium(chromiumPort, 'page'),
    workers: await inChromium(chromiumPort, 'worker'),
    helper: await inNode(helperUrl),
  };
}
