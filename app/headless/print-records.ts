import { batchesOf, type ExportForm, type ExportQuery, exportRecords } from '../log/export.ts';
import { allOf } from '../log/filter/filter.ts';
import { LEVEL_KEYS, TIME_KEYS } from '../log/formats/well-known-keys.ts';
import type { Log } from '../log/log.ts';
import type { FieldValue, LogRecord } from '../log/record.ts';
import { paint, paintLevel, printable, warn, write } from './terminal.ts';
import type { CommandLog } from './with-log.ts';

interface Printing {
  form: ExportForm | 'table';
  limit?: number;
}

export async function printRecords({ log, filter }: CommandLog, { form, limit }: Printing): Promise<void> {
  await log.ready;
  await print(log, { filter, limit }, form, true);
  const total = limit === undefined || !process.stderr.isTTY ? 0 : await log.count({ filter });
  if (total > (limit ?? 0)) warn(`Showing ${limit} of ${total} records.`);
}

/** Prints what matches now and then what is added, until the limit or the end of a pipe. */
export async function followRecords(
  { log, filter, ended }: CommandLog,
  { form, limit = Infinity }: Printing,
): Promise<void> {
  await log.ready;
  let wake = (): void => {};
  let isLastRound = false;
  log.state.listen(() => wake());
  const finished = ended?.then(() => log.follow(false)).then(() => (isLastRound = true));
  let printed = { generation: log.state.get().generation, records: 0 };

  for (let left = limit, header = true; left > 0; header = false) {
    const changed = new Promise<void>((resolve) => (wake = resolve));
    const stopsAfter = isLastRound;
    const { generation, records, phase, error } = log.state.get();
    if (phase === 'failed') throw new Error(error);
    const first = generation === printed.generation ? printed.records : 0;
    const added = allOf({ kind: 'indexes', first, last: records - 1 }, filter);
    if (records > first || header) {
      await print(log, { filter: added, limit: left }, form, header);
      if (left !== Infinity) left -= await log.count({ filter: added });
    }
    printed = { generation, records };
    if (stopsAfter) return;
    if (left > 0) await (finished ? Promise.race([changed, finished]) : changed);
  }
}

async function print(log: Log, query: ExportQuery, form: Printing['form'], header: boolean): Promise<void> {
  if (form !== 'table') {
    for await (const piece of exportRecords(log, { ...query, form, header })) await write(piece);
    return;
  }
  const { files, records: total } = log.state.get();
  const widths = {
    index: String(total).length,
    file: files.length > 1 ? Math.max(...files.map(({ name }) => name.length)) : 0,
  };
  for await (const records of batchesOf(log, query))
    await write(records.map((record) => rowOf(record, widths)).join(''));
}

const SHOWN_ALREADY = new Set<string>([...TIME_KEYS, ...LEVEL_KEYS]);

function rowOf(record: LogRecord, widths: { index: number; file: number }): string {
  const { index, file, time, level, message, fields } = record;
  const [firstLine = '', ...laterLines] = message
    .split(/\r?\n/)
    .map((line) => printable(line.replaceAll('\t', '    ')));
  const pairs = Object.entries(fields).flatMap(([name, value]) =>
    SHOWN_ALREADY.has(name) || value === message || message.includes(`${name}=`) ? [] : pairOf(name, value),
  );
  const cells = [
    paint('dim', String(index).padStart(widths.index)),
    time ?? ' '.repeat(24),
    paintLevel(level, (level ?? '').toUpperCase().padEnd(5)),
    ...(widths.file > 0 ? [paint('magenta', printable(file).padEnd(widths.file))] : []),
    firstLine,
    ...(pairs.length > 0 ? [paint('dim', pairs.join(' '))] : []),
  ];
  return `${[cells.join('  '), ...laterLines].join('\n    ')}\n`;
}

function pairOf(name: string, value: FieldValue): string {
  return printable(`${name}=${typeof value === 'string' && /[\s"]/.test(value) ? JSON.stringify(value) : value}`);
}
