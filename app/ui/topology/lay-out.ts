import { wrap } from 'comlink';
import type { Graph } from '../../workspace/topology/graph.ts';
import type { layOut, Layout } from '../../workspace/topology/layout.ts';
import type { Orientation } from '../../workspace/topology/scene.ts';

const REMEMBERED = 8;
const layouts = new Map<string, Layout>();

/** Lays a graph out in a worker of its own, which ends with the job or the signal. */
export async function layOutAside(graph: Graph, orientation: Orientation, signal: AbortSignal): Promise<Layout> {
  const key = JSON.stringify([graph, orientation]);
  const known = layouts.get(key);
  if (known) return known;
  const worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' });
  const failed = new Promise<never>((_, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason as Error));
    worker.addEventListener('error', () => reject(new Error('The layout stopped. Reload the window to try again.')));
  });
  const layout = await Promise.race([wrap<typeof layOut>(worker)(graph, orientation), failed]).finally(() =>
    worker.terminate(),
  );
  if (layouts.size === REMEMBERED) layouts.delete(layouts.keys().next().value!);
  layouts.set(key, layout);
  return layout;
}
