import { FileChangedError } from '../bytes.ts';
import { joined } from '../joined.ts';
import { KIB, MIB } from '../limits.ts';
import type { Anchor, FieldInfo, Log, Page, PageQuery, QueryOptions } from '../log.ts';
import { describeFields, sampleIndexes } from '../query/field-survey.ts';
import { groupsOver, patternsOver, statsOver } from '../query/group.ts';
import { histogramOver } from '../query/histogram.ts';
import { rowsBefore, union } from '../query/rows.ts';
import type { Walk } from '../query/walk.ts';
import { columnsOver } from '../query/whole-columns.ts';
import type { LogRecord } from '../record.ts';
import type { ScanApi } from '../scan/serve.ts';
import type { RecordsTask, Rows } from '../scan/tasks.ts';
import { mayRunAway, needsOf } from './answers.ts';
import { Cancellation } from './cancellation.ts';
import type { FileIndex } from './file-index.ts';
import { Memory, Run } from './run.ts';
import { runsUserExpressions, type Segment } from './segment.ts';
import { likelyNeeds, WHOLE_LOG, type Subject } from './subject.ts';
import { recordCount } from './survey.ts';

const MAX_ATTEMPTS = 4;
const RECORDS_PER_TASK = 4096;
const ALL_FIELDS_BYTES = 16 * MIB;
const SAMPLE_TEXT_BYTES = 4 * KIB;

interface Picked {
  segment: Segment;
  rows: Rows;
}

/** For each record: its index, and its start and end in the file. */
function placesOf(picks: Picked[]): Float64Array {
  const places = new Float64Array(picks.reduce((count, { rows }) => count + rows.length * 3, 0));
  let at = 0;
  for (const { segment, rows } of picks) {
    if (rows.length === 0) continue;
    const { origin } = segment.index.bounds;
    const { starts, ends } = segment.places();
    for (const row of rows) {
      places[at++] = segment.base + row;
      places[at++] = origin + starts[row]!;
      places[at++] = origin + ends[row]!;
    }
  }
  return places;
}

/** Shares the records out among the workers. */
function inTasks<T>(
  run: Run,
  picks: Picked[],
  call: (api: ScanApi, task: RecordsTask) => Promise<T>,
  urgent: boolean,
): Promise<T[]> {
  const file = picks[0]?.segment.file;
  const all = placesOf(picks);
  const tasks: Promise<T>[] = [];
  for (let at = 0; file && at < all.length; at += RECORDS_PER_TASK * 3) {
    const task = { file, places: all.slice(at, at + RECORDS_PER_TASK * 3), mask: run.options.mask };
    const place = urgent ? { fileId: file.id, byteOffset: all[at + 1]! } : undefined;
    const options = { life: run.life, urgent, place, mayRunAway: runsUserExpressions(file) };
    tasks.push(run.index.engine.pool.run((api) => call(api, task), options));
  }
  return Promise.all(tasks);
}

async function readRecords(run: Run, picks: Picked[], maxTextBytes?: number): Promise<LogRecord[]> {
  const records = (await inTasks(run, picks, (api, task) => api.records({ ...task, maxTextBytes }), true)).flat();
  // Crossing between threads gives the object a prototype again.
  for (const { fields } of records) Object.setPrototypeOf(fields, null);
  return records;
}

async function pageOf(
  run: Run,
  walk: Walk,
  { offset, limit, maxTextBytes, uncounted, rendering }: PageQuery,
): Promise<Page> {
  const picks: Picked[] = [];
  let total = 0;
  for await (const { segment, rows } of walk) {
    const picked = rows.subarray(Math.max(0, offset - total), Math.max(0, offset + limit - total));
    if (picked.length > 0) picks.push({ segment, rows: picked });
    total += rows.length;
    if (uncounted && total >= offset + limit) break;
  }
  // A merged log has to put its files' records in order and number them anew.
  if (!rendering || run.memory.oneOfMany) return { total, records: await readRecords(run, picks, maxTextBytes) };
  const pieces = await inTasks(run, picks, (api, task) => api.render({ ...task, rendering }), false);
  return { total, records: [], rendered: pieces.length === 1 ? pieces[0] : joined(Uint8Array, pieces) };
}

function sampleOf(segments: readonly Segment[]): Picked[] {
  const indexes = Uint32Array.from(sampleIndexes(recordCount(segments)));
  return segments.map((segment) => {
    const { base, rows } = segment;
    const within = indexes.subarray(rowsBefore(indexes, base), rowsBefore(indexes, base + rows));
    return { segment, rows: within.map((index) => index - base) };
  });
}

/** A sample that, in a small log, leaves out no field. */
async function fieldsOf(run: Run): Promise<FieldInfo[]> {
  const { index, segments, life, options } = run;
  const last = segments.at(-1);
  if (!last) return [];
  const key = `fields ${JSON.stringify(options.mask)}`;
  const known = index.engine.cache.get(last, key) as FieldInfo[] | undefined;
  if (known) return known;
  const picks = sampleOf(segments);
  const isSmall = index.state.get().totalBytes <= ALL_FIELDS_BYTES;
  const completed = picks.map(async ({ segment, rows }) => {
    if (!isSmall || rows.length === segment.rows) return { segment, rows };
    const [novelties] = (await index.answers.get(segment, needsOf({ kind: 'novelties' }), life)).values();
    return { segment, rows: union(rows, novelties as Rows) };
  });
  const fields = describeFields(await readRecords(run, await Promise.all(completed), SAMPLE_TEXT_BYTES));
  index.engine.cache.set(last, key, fields, fields.length * KIB);
  return fields;
}

/** The latest record that is not after the time, which in a log that is in order is also the last. */
function locateTime(segments: readonly Segment[], limitMs: number): number {
  const floorMs = segments.reduce(
    (floor, { index }) => (index.maxMs <= limitMs ? Math.max(floor, index.maxMs) : floor),
    -Infinity,
  );
  let [best, bestMs] = [0, -Infinity];
  for (const segment of segments) {
    if (segment.index.minMs > limitMs || segment.index.maxMs < floorMs) continue;
    const [timesMs, base] = [segment.timesMs(), segment.base];
    for (let row = 0; row < timesMs.length; row++) {
      if (timesMs[row]! <= limitMs && timesMs[row]! >= bestMs) [best, bestMs] = [base + row, timesMs[row]!];
    }
  }
  return best;
}

function locate(segments: readonly Segment[], anchor: Anchor): number | null {
  const records = recordCount(segments);
  if (records === 0 || anchor.kind === 'document') return null;
  if (anchor.kind === 'index')
    return Number.isInteger(anchor.index) && anchor.index >= 0 && anchor.index < records ? anchor.index : null;
  if (anchor.kind === 'time') return locateTime(segments, anchor.timeMs);
  const { byteOffset } = anchor;
  const segment = segments.find(({ index }) => byteOffset < index.next);
  if (!segment || byteOffset < 0) return null;
  return Math.max(
    0,
    segment.base + rowsBefore(segment.places().starts, byteOffset - segment.index.bounds.origin + 1) - 1,
  );
}

/** `oneOfMany` says that it is part of a merged log. It is closed with the engine that it was opened on. */
export function fileLog(index: FileIndex, oneOfMany: boolean): Log {
  const memory = new Memory(oneOfMany);

  async function segmentsFor(subject: Subject, life: Cancellation, options: QueryOptions): Promise<readonly Segment[]> {
    const { partial, mask, onProgress } = options;
    const likely = likelyNeeds(subject).filter((need) => !mayRunAway([need]));
    const needs = needsOf(...likely, ...(mask && likely.length > 0 ? [{ kind: 'secrets', mask } as const] : []));
    index.awaited.add(needs);
    const unlisten = index.state.listen(({ readBytes, totalBytes }) => onProgress?.(readBytes / (totalBytes || 1)));
    try {
      return (await life.race(index.segments(partial))).slice();
    } finally {
      unlisten();
      index.awaited.delete(needs);
    }
  }

  /** An answer counts only if the file still held the same bytes afterwards. */
  async function ask<T>(
    subject: Subject,
    options: QueryOptions = {},
    work: (walk: Walk, run: Run) => Promise<T> | T,
  ): Promise<T> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const life = new Cancellation(index.engine.life, options.signal);
      let segments: readonly Segment[] | undefined;
      try {
        segments = await segmentsFor(subject, life, options);
        const run = new Run(index, memory, segments, life, options);
        const result = await work(run.walk(subject), run);
        if (await index.stillHolds(segments)) return result;
      } catch (error) {
        if (life.ended || !segments || (await index.stillHolds(segments))) throw error;
      } finally {
        life.end();
      }
    }
    throw new FileChangedError();
  }

  async function countBefore(walk: Walk, end: number): Promise<number> {
    let count = 0;
    for await (const { segment, rows } of walk) {
      if (segment.base >= end) break;
      count += rowsBefore(rows, end - segment.base);
    }
    return count;
  }

  const ready = index.segments().then(() => undefined);
  ready.catch(() => undefined);

  return {
    state: index.state,
    ready,
    fields: (options) => ask(WHOLE_LOG, options, (_, run) => fieldsOf(run)),
    count: ({ filter }, options) => ask({ filter, fields: [] }, options, (walk) => countBefore(walk, Infinity)),
    page: (query, options) =>
      ask({ filter: query.filter, fields: [] }, options, (walk, run) => pageOf(run, walk, query)),
    locate: (anchor, options) => ask(WHOLE_LOG, options, (_, { segments }) => locate(segments, anchor)),
    rank: ({ filter, index: end }, options) => ask({ filter, fields: [] }, options, (walk) => countBefore(walk, end)),
    group: (query, options) =>
      ask({ filter: query.filter, fields: query.by.concat(query.stats ?? []) }, options, (walk, { pace }) =>
        groupsOver(walk, query, pace),
      ),
    stats: ({ filter, field }, options) =>
      ask({ filter, fields: [field] }, options, (walk, { pace }) => statsOver(walk, field, pace)),
    histogram: (query, options) =>
      ask({ filter: query.filter, fields: [query.by ?? []].flat() }, options, (walk) => histogramOver(walk, query)),
    columns: (query, options) => ask(query, options, (walk, { pace }) => columnsOver(walk, query.fields.length, pace)),
    patterns: ({ filter }, options) =>
      ask({ filter, fields: ['pattern'] }, options, (walk, run) =>
        patternsOver(walk, (id) => run.mined!.templateOf(id), run.pace),
      ),
    follow: (on) => index.follow(on),
    close: () => Promise.resolve(),
  };
}
