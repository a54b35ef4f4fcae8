import { existsSync } from 'node:fs';
import { allOf, type Filter } from '../log/filter/filter.ts';
import { resolveFilter } from '../log/filter/resolve.ts';
import { isoOrNull } from '../log/iso-or-null.ts';
import type { Log, QueryOptions } from '../log/log.ts';
import { openLog } from '../log/open.ts';
import { UsageError } from '../log/usage-error.ts';
import { findLogFiles } from '../workspace/log-request.ts';
import { timeBound } from '../workspace/time-bound.ts';
import { nodePlatform } from './engine/node-platform.ts';
import type { Host } from './host.ts';
import { type LogFlags, machineZone, readOptionsOf, type ScopeFlags } from './log-options.ts';
import { sourcesNamed } from './pipes.ts';
import { showProgressOf, stopProgress } from './progress.ts';
import { exitOnSignals, hint, warn } from './terminal.ts';
import { asUsage, refuseFilterAsLog } from './usage.ts';

export interface CommandLog {
  log: Log;
  /** What `--where`, `--since` and `--until` select. */
  filter: Filter;
  /** Pass it to a query that may be slow, to show its progress. */
  query: QueryOptions;
  /** When following: settles once no more can come. Null for files, which may always grow. */
  ended: Promise<unknown> | null;
}

type Flags = LogFlags & ScopeFlags & { follow?: boolean };

/**
 * Opens the log that a command's arguments name, for as long as `use` runs. Its notices go to stderr. It may not be
 * ready yet, since a query made meanwhile is answered in the same pass.
 */
export async function withLog<Value>(
  host: Host,
  names: string[],
  flags: Flags,
  use: (opened: CommandLog) => Promise<Value>,
): Promise<Value> {
  const { clocks = [], zone = machineZone(), ...options } = readOptionsOf(flags);
  exitOnSignals();
  refuseFilterAsLog(names);
  const isOneFolder = names.length === 1 && existsSync(`${names[0]}/`);
  const project = isOneFolder ? await (await import('./project-logs.ts')).logsOfProject(host, names[0]!) : undefined;
  const named = await sourcesNamed(project?.names ?? names, flags.follow);
  let log: Log | undefined;
  try {
    const notices: string[] = [];
    const files = await findLogFiles(named.sources, clocks, host.disk, notices);
    const reading = { ...options, zone, notices, customFormats: project?.customFormats, follow: flags.follow };
    const clusters = named.sources.filter((source) => source.kind === 'cluster');
    const openFiles = (): Log => openLog(files, reading, nodePlatform);
    log =
      clusters.length > 0
        ? await (
            await import('./clusters.ts')
          ).openNamed(host, clusters, reading, files.length > 0 ? openFiles : undefined)
        : openFiles();
    const query = showProgressOf(log);
    reportNotices(log);
    return await use({ log, query, filter: await selectedBy(flags, log, zone), ended: named.ended });
  } finally {
    stopProgress();
    await log?.close();
    await named.dispose();
  }
}

export function explainNoMatch(log: Log): void {
  const { records, firstMs, lastMs } = log.state.get();
  const times = firstMs === null ? 'with no times' : `from ${isoOrNull(firstMs)} to ${isoOrNull(lastMs)}`;
  hint(`No record matches. The log has ${records}, ${times}.`);
}

function reportNotices(log: Log): void {
  const told = new Set<string>();
  log.state.subscribe(({ phase, notices }) => {
    if (phase !== 'ready') return;
    for (const notice of notices.filter((text) => !told.has(text))) warn(notice);
    for (const notice of notices) told.add(notice);
  });
}

async function selectedBy({ where = '', since, until }: ScopeFlags, log: Log, zone: string): Promise<Filter> {
  const { filter, searchedAsText } = await resolveFilter(where, log, { zone });
  if (searchedAsText) hint('That is not filter syntax, so it was searched for as text.');
  if (since === undefined && until === undefined) return filter;
  const fromMs = (await asUsage(timeBound(since, log, zone, 'start'))) ?? undefined;
  const toMs = (await asUsage(timeBound(until, log, zone, 'end'))) ?? undefined;
  if (fromMs !== undefined && toMs !== undefined && fromMs > toMs)
    throw new UsageError(
      `--since (${isoOrNull(fromMs)}) is later than --until (${isoOrNull(toMs)}). Swap them, or give their dates.`,
    );
  return allOf({ kind: 'during', fromMs, toMs }, filter);
}
