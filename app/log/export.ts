import { FileChangedError } from './bytes.ts';
import { toCsv } from './csv-text.ts';
import { inOrder } from './file/in-order.ts';
import type { Filter } from './filter/filter.ts';
import type { Log, Page, QueryOptions } from './log.ts';
import { CSV_FIRST_COLUMNS, writerFor, type Rendering } from './rendering.ts';

export const EXPORT_FORMS = ['raw', 'jsonl', 'csv'] as const;
export type ExportForm = (typeof EXPORT_FORMS)[number];

export interface ExportQuery {
  filter: Filter;
  limit?: number;
}

const PAGE_RECORDS = 4096;
const PAGES_AT_ONCE = 12;

/** The matching records in log order, a page at a time. */
export async function* pagesOf(
  log: Log,
  { filter, limit = Infinity, rendering }: ExportQuery & { rendering?: Rendering },
  options?: QueryOptions,
): AsyncGenerator<Page> {
  const pageAt = (offset: number, end: number): Promise<Page> =>
    log.page({ filter, offset, limit: Math.min(PAGE_RECORDS, end - offset), uncounted: true, rendering }, options);
  if (limit <= PAGE_RECORDS) return yield await pageAt(0, limit);

  const end = Math.min(limit, await log.count({ filter }, options));
  const { generation } = log.state.get();
  const offsets = Array.from({ length: Math.ceil(end / PAGE_RECORDS) }, (_, page) => page * PAGE_RECORDS);
  for await (const page of inOrder(offsets, PAGES_AT_ONCE, (offset) => pageAt(offset, end))) {
    const now = log.state.get();
    // Whoever follows the log goes on with its new records.
    if (now.generation !== generation && now.following) return;
    if (now.generation !== generation) throw new FileChangedError();
    yield page;
  }
}

/** The matching records as UTF-8, a piece at a time. */
export async function* renderRecords(
  log: Log,
  query: ExportQuery & { rendering: Rendering },
  options?: QueryOptions,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for await (const { records, rendered } of pagesOf(log, query, options)) {
    yield rendered ?? new TextEncoder().encode(writerFor(query.rendering)(records));
  }
}

/** The matching records as a file, a piece at a time. `header: false` continues an earlier export. */
export async function* exportBytes(
  log: Log,
  { form, header = true, ...query }: ExportQuery & { form: ExportForm; header?: boolean },
  options?: QueryOptions,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  if (form !== 'csv') {
    const withFile = form === 'jsonl' && (await log.ready.then(() => log.state.get().files.length > 1));
    return yield* renderRecords(log, { ...query, rendering: { form, withFile } }, options);
  }
  const first: readonly string[] = CSV_FIRST_COLUMNS;
  const fields = (await log.fields(options)).map(({ name }) => name).filter((name) => !first.includes(name));
  if (header) yield new TextEncoder().encode(toCsv([[...first, ...fields, 'other_fields']]));
  yield* renderRecords(log, { ...query, rendering: { form, fields } }, options);
}

/** `exportBytes` as text. */
export async function* exportRecords(...request: Parameters<typeof exportBytes>): AsyncGenerator<string> {
  for await (const bytes of exportBytes(...request)) yield new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}
