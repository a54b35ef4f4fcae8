import type { LogState } from '../log.ts';
import { levelDimension, readCells, sourcesOf } from './cells.ts';
import type { Level } from '../record.ts';
import type { ClusterAddress } from './address.ts';
import type { Client } from './client.ts';
import { type Dsl, exists, type Metric, not } from './dsl.ts';
import { ALL } from './indexes.ts';
import { between, SEQUENCE } from './keys.ts';
import { readFields, withRoles } from './mapping.ts';
import { figure, missingShards, Run, type Snapshot } from './run.ts';
import { openPointInTime, type Server } from './server.ts';

const MOST_SPELLINGS = 1000;

export interface Cluster {
  client: Client;
  server: Server;
  address: ClusterAddress;
}

/** A snapshot, with what the log's state says about it. */
export interface Surveyed extends Snapshot {
  levels: LogState['levels'];
  notices: string[];
}

/** How many documents match, a sum that tells them from others, and their earliest and latest times. */
export async function takeStock(
  run: Run,
  query: Dsl,
): Promise<Pick<Snapshot, 'records' | 'fingerprint' | 'firstMs' | 'lastMs'>> {
  const field = run.mapping.time.name;
  const aggs = { first: { min: { field } }, last: { max: { field } }, sum: { sum: { field: SEQUENCE } } };
  const { hits, aggregations } = await run.search<Record<keyof typeof aggs, Metric>>({
    query,
    aggs,
    track_total_hits: true,
  });
  const records = hits.total?.value ?? 0;
  const [firstMs, lastMs] = [Math.floor(aggregations.first.value ?? 0), Math.floor(aggregations.last.value ?? 0)];
  const fingerprint = [records, firstMs, lastMs, aggregations.sum.value ?? 0]
    .map((part) => part.toString(36))
    .join('.');
  return { records, firstMs, lastMs, fingerprint };
}

/** Opens a point in time on the documents from one time up to another. */
export async function takeSnapshot(
  { client, server, address }: Cluster,
  { fromMs, endMs }: { fromMs: number; endMs: number },
  signal: AbortSignal,
): Promise<Surveyed> {
  const mapping = withRoles(await readFields(client, address.index, signal), address);
  const point = await openPointInTime(client, server, address.index);
  try {
    const gaps = [missingShards(point.shards) ?? []].flat();
    const bare = { point, mapping, records: 0, firstMs: 0, lastMs: 0, fingerprint: '', spellings: [] };
    const runOver = (scope: Dsl): Run =>
      new Run(
        client,
        { ...bare, scope, kept: new Map() },
        { signal, acceptsLoss: true, onCaveat: (gap) => gaps.push(gap) },
      );
    const scope = between(mapping.time, fromMs, endMs);
    const run = runOver(scope);
    const level = levelDimension(run);
    const [stock, cells, untimed] = await Promise.all([
      takeStock(run, ALL),
      level.fields.length > 0 ? readCells(run, { query: ALL, sources: sourcesOf([level]), most: MOST_SPELLINGS }) : [],
      runOver(not(exists(mapping.time.name))).count(ALL),
    ]);
    // Counts of a part would number the records wrongly, once the rest answers.
    if (gaps.length > Number(missingShards(point.shards) !== undefined))
      throw new Error(`${gaps.at(-1)} Open it again.`);
    if (!cells)
      throw new Error(
        `"${level.fields[0]?.name}" has too many values to be the level. Choose another field when you open it, or add ?level=NAME to its address.`,
      );

    const levels: LogState['levels'] = {};
    for (const { key, doc_count } of cells) {
      const name = level.valueOf(key) as Level | null;
      if (name) levels[name] = (levels[name] ?? 0) + doc_count;
    }
    const notices = [
      untimed > 0 &&
        `${figure(untimed)} documents have no "${mapping.time.name}" and are left out. If they have another time field, choose it when you open the log, or add ?time=NAME to its address.`,
      stock.records === 0 && 'No record is in this time range. Widen it.',
      mapping.level.length === 0 &&
        'No level field was found in the mapping. Choose one when you open the log, or add ?level=NAME to its address.',
    ].filter((notice) => notice !== false);
    const spellings = level.fields.map((_, at) => [...new Set(cells.flatMap(({ key }) => key[at] ?? []))]);
    return { ...bare, ...stock, scope, spellings, levels, notices, missing: gaps[0], kept: new Map() };
  } catch (error) {
    await point.close();
    throw error;
  }
}
