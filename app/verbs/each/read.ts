import * as z from 'zod';
import type { Filter } from '../../log/filter/filter.ts';
import { requireFields } from '../../log/require-fields.ts';
import type { LogRecord } from '../../log/record.ts';
import { addressOf } from '../record-address.ts';
import { valuesOf } from '../record-values.ts';
import { anchoredAt, anchorShape, hasAnchor, selectedBy, selectionShape } from '../inputs.ts';
import { defineVerb, withinBudget } from '../verb.ts';

const AROUND = { usual: 5, most: 25 };
const MATCHES = { usual: 5, most: 200 };
/** Escapes and the record's other keys take the rest of its share of the budget. */
const TEXT_SHARE = 0.4;

const input = z.strictObject({
  ...anchorShape,
  ...selectionShape,
  count: z.int().positive().optional(),
  before: z.int().nonnegative().optional(),
  after: z.int().nonnegative().optional(),
  offset: z.int().optional().describe('Matches to skip; negative counts from the end'),
  fields: z.array(z.string()).min(1).optional().describe('Return these values instead of the text; node.* works'),
});
type Input = z.infer<typeof input>;

export const read = defineVerb({
  name: 'read',
  description: `Read records without moving the view. With recordIndex, byteOffset or at: that record and its neighbours (count=${AROUND.usual}, at most ${AROUND.most}). Without: the records that match, paged (count=${MATCHES.usual}, at most ${MATCHES.most}).`,
  input,
  effect: () => 'read',
  async run(given, context) {
    const { log } = context.workspace.logs.require();
    const selected = await selectedBy(given, context);
    await requireFields(log, given.fields?.filter((name) => !name.endsWith('*')) ?? [], context.query);
    const total = await log.count({ filter: selected }, context.query);
    const anchor = hasAnchor(given) ? await anchoredAt(given, context) : undefined;
    const filter = anchor === undefined || (!given.where && !given.filter) ? selected : orRecord(selected, anchor);
    const { offset, limit, note } =
      anchor === undefined
        ? matchesWindow(given, total)
        : aroundWindow(given, await log.rank({ filter, index: anchor }, context.query));
    const maxTextBytes = Math.floor((context.budgetChars * TEXT_SHARE) / Math.min(limit, AROUND.most));
    const page = await log.page({ filter, offset, limit, maxTextBytes }, context.query);
    const values =
      given.fields && (await valuesOf(page.records, given.fields, log, { ...context.query, maxChars: maxTextBytes }));
    const severalFiles = log.state.get().files.length > 1;
    const described = page.records.map((record, at) => describe(record, values?.[at], severalFiles));
    const records = withinBudget(described, context.budgetChars);
    const left = total - offset - records.length;
    const notes = [
      note,
      anchor === undefined && left > 0 && `${left} more match. Call again with offset: ${offset + records.length}.`,
      records.some((record) => 'clippedBytes' in record) &&
        'Long records were clipped. Read one with count: 1, or name its fields.',
    ];
    return {
      total,
      anchor,
      from: records[0]?.recordIndex,
      to: records.at(-1)?.recordIndex,
      records,
      note: notes.filter(Boolean).join(' ') || undefined,
    };
  },
});

function orRecord(filter: Filter, index: number): Filter {
  return { kind: 'or', filters: [filter, { kind: 'indexes', first: index, last: index }] };
}

interface Window {
  offset: number;
  limit: number;
  note?: string;
}

function matchesWindow({ count = MATCHES.usual, offset = 0, before, after }: Input, total: number): Window {
  if (before !== undefined || after !== undefined)
    throw new Error('before and after need recordIndex, byteOffset or at.');
  return {
    offset: offset < 0 ? Math.max(0, total + offset) : offset,
    limit: Math.min(count, MATCHES.most),
    note: count > MATCHES.most ? `One call returns at most ${MATCHES.most} records.` : undefined,
  };
}

function aroundWindow({ count = AROUND.usual, before, after }: Input, row: number): Window {
  const sided = before !== undefined || after !== undefined;
  const wantedBefore = sided ? (before ?? 0) : Math.floor((count - 1) / 2);
  const wantedAfter = sided ? (after ?? 0) : count - 1 - wantedBefore;
  const room = AROUND.most - 1;
  const earlier = Math.min(wantedBefore, row, Math.max(room / 2, room - wantedAfter));
  const later = Math.min(wantedAfter, room - earlier);
  return {
    offset: row - earlier,
    limit: earlier + 1 + later,
    note:
      wantedBefore + wantedAfter > room ? `At most ${AROUND.most} records are returned around an anchor.` : undefined,
  };
}

function describe(record: LogRecord, values: object | undefined, severalFiles: boolean): { recordIndex: number } {
  const { index, file, time, level, event, text, clippedBytes, problem } = record;
  const body = values
    ? { level: level ?? undefined, event: event ?? undefined, values }
    : { text, ...(clippedBytes ? { clippedBytes } : {}) };
  const place = { recordIndex: index, file: severalFiles ? file : undefined, ...addressOf(record), time };
  return { ...place, ...body, ...(problem ? { problem } : {}) };
}
