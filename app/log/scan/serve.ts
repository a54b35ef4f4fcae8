import { expose, transfer, type Endpoint } from 'comlink';
import type { ScanHost } from '../platform.ts';
import { Scanner } from './scanner.ts';

export type ScanApi = Pick<Scanner, 'index' | 'answer' | 'records' | 'render' | 'detect' | 'forget'>;

function buffersIn(value: unknown, buffers: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof ArrayBuffer && value.byteLength > 0) buffers.add(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const part of Object.values(value)) buffersIn(part, buffers);
  }
  return buffers;
}

function moved<T>(result: T): T {
  return result === undefined ? result : transfer(result, [...buffersIn(result, new Set())]);
}

/** The whole life of a worker. */
export function serveScans(host: ScanHost, endpoint?: Endpoint): void {
  const scanner = new Scanner(host);
  const api: ScanApi = {
    index: async (task) => moved(await scanner.index(task)),
    answer: async (task) => moved(await scanner.answer(task)),
    records: (task) => scanner.records(task),
    render: async (task) => moved(await scanner.render(task)),
    detect: (address, stat, options) => scanner.detect(address, stat, options),
    forget: (fileId) => scanner.forget(fileId),
  };
  expose(api, endpoint);
}
