import { exportBytes, type ExportForm, type ExportQuery, pagesOf, renderRecords } from '../log/export.ts';
import { allOf } from '../log/filter/filter.ts';
import type { Log } from '../log/log.ts';
import { type Paint, type TableRendering, tableRow } from '../log/rendering.ts';
import { stopProgress } from './progress.ts';
import { hint, paint, paintLevel, usesColour, write } from './terminal.ts';
import { type CommandLog, explainNoMatch } from './with-log.ts';

interface Printing {
  form: ExportForm | 'table';
  limit?: number;
}

export async function printRecords({ log, filter, query }: CommandLog, { form, limit }: Printing): Promise<void> {
  // Asking at once lets the filter be answered while the log is read.
  await Promise.all([log.ready, log.page({ filter, offset: 0, limit: 0, uncounted: true }, query)]);
  await print(log, { filter, limit }, form, true);
  if (!process.stderr.isTTY) return;
  const total = await log.count({ filter });
  if (total === 0) explainNoMatch(log);
  else if (total > (limit ?? total)) hint(`Showing ${limit} of ${total} records.`);
}

/** Prints what matches now and then what is added, until the limit or the end of a pipe. */
export async function followRecords(
  { log, filter, ended }: CommandLog,
  { form, limit = Infinity }: Printing,
): Promise<void> {
  await log.ready;
  stopProgress();
  if (log.state.get().snapshot !== undefined) return followByTime(log, { filter, limit }, form);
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

/** A record that reaches a cluster late moves the indexes after it, so what has been printed is known by time. */
async function followByTime(log: Log, { filter, limit }: Required<ExportQuery>, form: Printing['form']): Promise<void> {
  let fromMs: number | undefined;
  for (let left = limit, header = true; left > 0; header = false) {
    // The log holds still while its pages are printed.
    await log.follow(false);
    const { lastMs, revision } = log.state.get();
    const added = allOf({ kind: 'during', fromMs }, filter);
    await print(log, { filter: added, limit: left }, form, header);
    left -= await log.count({ filter: added });
    if (lastMs !== null) fromMs = Math.max(fromMs ?? -Infinity, lastMs + 1);
    if (left <= 0) return;
    await log.follow(true);
    await new Promise<void>((resolve) => {
      const stop = log.state.listen((now) => now.revision !== revision && (stop(), resolve()));
    });
  }
}

async function print(log: Log, query: ExportQuery, form: Printing['form'], header: boolean): Promise<void> {
  if (form !== 'table') {
    for await (const piece of exportBytes(log, { ...query, form, header })) await write(piece);
    return;
  }
  const { files, records: total } = log.state.get();
  const fileWidth = files.length > 1 ? Math.max(...files.map(({ name }) => name.length)) : 0;
  const rendering: TableRendering = { form, indexWidth: String(total).length, fileWidth };
  if (!usesColour) {
    for await (const piece of renderRecords(log, { ...query, rendering })) await write(piece);
    return;
  }
  for await (const { records } of pagesOf(log, query)) {
    await write(records.map((record) => `${tableRow(record, rendering, inColour)}\n`).join(''));
  }
}

const inColour: Paint = (part, text) => {
  if (part === 'aside' || part === 'file') return paint(part === 'file' ? 'magenta' : 'dim', text);
  return paintLevel(part, text);
};
