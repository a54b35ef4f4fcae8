import type { Anchor, Page, PageQuery } from '../log.ts';
import type { LogRecord } from '../record.ts';
import { splitAt, totalOf, type Order } from './order.ts';
import { askEach, type Part } from './part.ts';

/** `matches` holds the merged indexes of each part's matching records. */
export async function mergePages(parts: Part[], matches: Order, query: PageQuery): Promise<Page> {
  const [starts, ends] = [splitAt(matches, query.offset), splitAt(matches, query.offset + query.limit)];
  const records = await recordsOf(parts, (i) => ({ ...query, offset: starts[i]!, limit: ends[i]! - starts[i]! }));
  return { total: totalOf(matches), records };
}

/** The first matches of all are among the first of each part, so no part need look further. */
export async function firstPage(parts: Part[], query: PageQuery): Promise<Page> {
  const records = await recordsOf(parts, () => query);
  return { total: records.length, records: records.slice(0, query.limit) };
}

/** A page of each part, in merged order. */
async function recordsOf(parts: Part[], pageOf: (part: number) => PageQuery): Promise<LogRecord[]> {
  const pages = parts.map(async ({ log, filter, options, places }, i) => {
    const query = { ...pageOf(i), filter, rendering: undefined };
    const records = query.limit > 0 ? (await log.page(query, options)).records : [];
    return records.map((record) => ({ ...record, index: places[record.index]! }));
  });
  return (await Promise.all(pages)).flat().sort((a, b) => a.index - b.index);
}

export async function locate(parts: Part[], anchor: Anchor): Promise<number | null> {
  const total = totalOf(parts.map(({ places }) => places));
  if (anchor.kind === 'index') return anchor.index >= 0 && anchor.index < total ? anchor.index : null;

  if (anchor.kind === 'document') {
    const found = await askEach(parts, ({ log, options }) => log.locate(anchor, options));
    return found.flatMap(([{ places }, index]) => (index === null ? [] : (places[index] ?? [])))[0] ?? null;
  }

  if (anchor.kind === 'byte') {
    const namesOf = ({ log }: Part): string[] => log.state.get().files.map(({ name }) => name);
    const part = parts.find((each) => anchor.file !== undefined && namesOf(each).includes(anchor.file));
    if (!part) throw new Error(`Say which file the byte offset is in: ${parts.flatMap(namesOf).join(', ')}.`);
    const index = await part.log.locate(anchor, part.options);
    return index === null ? null : (part.places[index] ?? null);
  }

  // A part that begins later answers with its first record, which does not count.
  const begun = parts.filter(({ log }) => (log.state.get().firstMs ?? Infinity) <= anchor.timeMs);
  const answers = await askEach(begun, ({ log, options }) => log.locate(anchor, options));
  const indexes = answers.map(([{ places }, index]) => places[index ?? 0] ?? places.at(-1) ?? 0);
  return total > 0 ? Math.max(0, ...indexes) : null;
}
