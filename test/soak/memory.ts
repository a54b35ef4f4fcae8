// What the page, its workers and the helper hold after garbage collection.
import { type Ask, evaluate, inspect, targetsOf } from './inspector.ts';

export interface Held {
  heapBytes: number;
  /** Typed arrays, which lie outside the heap, whether or not they have been written. */
  bufferBytes: number;
}

export type Sample = Record<'page' | 'workers' | 'helper', Held>;

type HeapUsage = Record<'usedSize' | 'embedderHeapUsedSize' | 'backingStorageSize', number>;

function afterCollecting<Value>(url: string, measure: (ask: Ask) => Promise<Value>) {
  return inspect(url, async (ask) => {
    // The first collection only queues the freeing of buffers.
    await ask('HeapProfiler.collectGarbage');
    await ask('HeapProfiler.collectGarbage');
    return measure(ask);
  });
}

async function inChromium(urls: string[]): Promise<Held> {
  const total = { heapBytes: 0, bufferBytes: 0 };
  for (const url of urls) {
    const usage = await afterCollecting(url, (ask) => ask<HeapUsage>('Runtime.getHeapUsage'));
    total.heapBytes += usage.usedSize + usage.embedderHeapUsedSize;
    total.bufferBytes += usage.backingStorageSize;
  }
  return total;
}

async function inNode(url: string): Promise<Held> {
  const usage = await afterCollecting(url, (ask) => evaluate<NodeJS.MemoryUsage>(ask, 'process.memoryUsage()'));
  return { heapBytes: usage.heapUsed, bufferBytes: usage.external };
}

export async function takeSample(chromiumPort: string, helperUrl: string): Promise<Sample> {
  return {
    page: await inChromium(await targetsOf(chromiumPort, 'page')),
    workers: await inChromium(await targetsOf(chromiumPort, 'worker')),
    helper: await inNode(helperUrl),
  };
}
