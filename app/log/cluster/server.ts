// The calls in which OpenSearch and Elasticsearch differ, and those that come before a log is chosen.
import { indexPath } from './address.ts';
import { type Client, ClusterError } from './client.ts';
import type { Shards } from './dsl.ts';

/** Short, since a command that is interrupted leaves its point in time open, and a node allows only so many. */
export const KEEP_ALIVE = '3m';
/** The first version of each with points in time, as major and minor. */
const OLDEST = { OpenSearch: [2, 4], Elasticsearch: [7, 10] } as const;

export interface Server {
  product: keyof typeof OLDEST;
  /** Absent when this sign-in may not ask. */
  version?: string;
}

interface Greeting {
  tagline?: string;
  version?: { number: string; distribution?: string };
}

export async function identify(client: Client, signal?: AbortSignal): Promise<Server> {
  let greeting: Greeting;
  try {
    greeting = await client.request<Greeting>('GET', '', undefined, signal);
  } catch (error) {
    // A role that only reads indices may not ask what the cluster is.
    if (!(error instanceof ClusterError) || error.status !== 403) throw error;
    return { product: error.headers?.has('x-elastic-product') ? 'Elasticsearch' : 'OpenSearch' };
  }
  const { version, tagline = '' } = greeting;
  if (typeof version?.number !== 'string') {
    throw new Error(
      `${client.root} is not OpenSearch or Elasticsearch. Give the cluster's address, not a dashboard's.`,
    );
  }
  // In its compatibility mode, OpenSearch gives Elasticsearch's last shared version number.
  if (!version.distribution && tagline.includes('OpenSearch')) return { product: 'OpenSearch' };
  const product = version.distribution === 'opensearch' ? 'OpenSearch' : 'Elasticsearch';
  const [major = 0, minor = 0] = version.number.split('.').map(Number);
  const [oldestMajor, oldestMinor] = OLDEST[product];
  if (major < oldestMajor || (major === oldestMajor && minor < oldestMinor)) {
    throw new Error(
      `${product} ${version.number} has no points in time. It takes ${OLDEST[product].join('.')} or later.`,
    );
  }
  return { product, version: version.number };
}

export interface PointInTime {
  /** Any answer may replace it. */
  id: string;
  shards?: Shards;
  close(): Promise<void>;
}

export async function openPointInTime(client: Client, { product }: Server, index: string): Promise<PointInTime> {
  const isElastic = product === 'Elasticsearch';
  const route = isElastic ? '_pit' : '_search/point_in_time';
  const opened = await client.request<{ id?: string; pit_id?: string; _shards?: Shards }>(
    'POST',
    `${indexPath(index)}/${route}?keep_alive=${KEEP_ALIVE}`,
  );
  const point: PointInTime = {
    id: (isElastic ? opened.id : opened.pit_id) ?? '',
    shards: opened._shards,
    async close() {
      const body = isElastic ? { id: point.id } : { pit_id: [point.id] };
      // One that is not closed expires by itself, so it is not worth a wait.
      await client.request('DELETE', route, body, AbortSignal.timeout(1000)).catch(() => undefined);
    },
  };
  return point;
}

type Resolved = Partial<Record<'indices' | 'aliases' | 'data_streams', { name: string }[]>>;

/** What can be opened: a pattern for each series of dated or numbered indices, then data streams, aliases and indices. */
export async function listIndices(client: Client, signal?: AbortSignal): Promise<string[]> {
  const resolved = await client.request<Resolved>('GET', '_resolve/index/*', undefined, signal);
  const namesOf = (kind: keyof Resolved): string[] =>
    (resolved[kind] ?? []).flatMap(({ name }) => (name.startsWith('.') ? [] : name)).toSorted();
  const indices = namesOf('indices');
  const series = indices.flatMap((name) => /^(.+?[-_.])\d[\d._-]*$/.exec(name)?.[1]?.concat('*') ?? []);
  return [...new Set([...series, ...namesOf('data_streams'), ...namesOf('aliases'), ...indices])];
}
