import type { ByteSource } from '../bytes.ts';
import { LINE_FEED } from '../time/ascii.ts';
import { DAY_MS } from '../time/calendar.ts';
import type { DateOrder } from '../time/spelling.ts';
import { Assumed, TimeReader, type TimeSettings } from '../time/time-reader.ts';
import { isoTime } from '../time/time-text.ts';
import type { DetectedFormat } from './choice.ts';
import type { Head } from './format.ts';
import { findShifts, type Probe } from './long-span.ts';
import { readerFor } from './reader.ts';
import { framedRecords, linesOf, readSpread, type SampleLine, type Start } from './sample.ts';

const RECORDS_PROBED = 20;
const WINDOWS = 16;
const ORDERS: Record<DateOrder, string> = { mdy: 'month/day/year', dmy: 'day/month/year', ymd: 'year/month/day' };

interface Reading {
  timesMs: number[];
  assumed: number;
}

/**
 * Settles what a file's times leave unsaid, from the rest of the file where that can be done, and adds a notice of
 * whatever had to be assumed.
 */
export async function settleTimes(
  format: DetectedFormat,
  start: Start,
  source: ByteSource,
  size: number,
): Promise<DetectedFormat> {
  const { plan, dataStart } = format;
  const { framing } = await readerFor(plan, new TimeReader(format.times));
  const recordsOf = (bytes: Uint8Array, whole: boolean, limit = Infinity): SampleLine[] =>
    framing.kind === 'custom' ? framedRecords(framing, bytes, whole, limit) : linesOf(bytes, whole, limit);

  async function probe(settings: TimeSettings): Promise<Probe> {
    const times = new TimeReader(settings);
    const reader = await readerFor(plan, times);
    const head: Head = { timeMs: NaN, level: 0, messageStart: 0 };
    function timeOf(record: SampleLine): number {
      const { bytes } = record;
      if (plan.kind !== 'wrapped' && reader.head?.(bytes, 0, bytes.length, head, 0)) return head.timeMs;
      return framing.kind === 'headed' ? NaN : (reader.parse(record.text, 0).timeMs ?? NaN);
    }
    return { times, recordsOf, timeOf };
  }

  async function read(records: SampleLine[], settings: TimeSettings, limit = Infinity): Promise<Reading> {
    const { times, timeOf } = await probe(settings);
    const reading: Reading = { timesMs: [], assumed: 0 };
    for (const record of records) {
      const timeMs = timeOf(record);
      if (Number.isNaN(timeMs)) continue;
      reading.assumed |= times.assumed;
      if (reading.timesMs.push(timeMs) === limit) break;
    }
    return reading;
  }

  const times = { ...format.times };
  const notices = [...(format.notices ?? [])];
  const { assumed } = await read(
    framing.kind === 'custom' ? recordsOf(start.bytes, start.whole, RECORDS_PROBED) : start.lines,
    times,
    RECORDS_PROBED,
  );
  if (assumed & (Assumed.order | Assumed.year | Assumed.date)) {
    const needsOrder = assumed & Assumed.order && !times.dateOrder;
    const windows = await readSpread(source, size, needsOrder ? WINDOWS : 2);
    const records = windows.flatMap((bytes, at) =>
      recordsOf(
        bytes.subarray(at === 0 ? dataStart : bytes.indexOf(LINE_FEED) + 1),
        at === windows.length - 1,
        Infinity,
      ),
    );
    if (needsOrder) {
      const readings: [DateOrder, Reading][] = [];
      for (const dateOrder of Object.keys(ORDERS) as DateOrder[])
        readings.push([dateOrder, await read(records, { ...times, dateOrder })]);
      const usual = await read(records, times);
      const [best, ...rivals] = likeliestOrders(readings, usual, times.modifiedMs ?? Date.now());
      times.dateOrder = best![0];
      if (rivals[0]) notices.push(ambiguityNotice(best!, rivals[0]));
    }
    if (assumed & (Assumed.year | Assumed.date)) {
      times.lastMs = (await read(records.toReversed(), times, 1)).timesMs[0];
      if (times.lastMs !== undefined) {
        const missing = assumed & Assumed.date ? 'date' : 'year';
        times.shifts = await findShifts(source, size, missing, times.lastMs, await probe(times));
        notices.push({ remark: missingPartNotice(assumed, times.lastMs) });
      }
    }
  }
  if (assumed & Assumed.zoneWord) {
    notices.push(
      'Its times name a zone that has several meanings. CST was read as US Central, IST as India and AST as Atlantic; set the time zone (--tz) if another is meant.',
    );
  }
  const assumedZone = assumed & Assumed.zone ? times.zone : undefined;
  return { ...format, times, notices, assumedZone };
}

/**
 * The different readings under which the most dates exist. The likeliest comes first: the one whose times jump least,
 * then one that is not in the future, then the most recent, then the usual one for its spelling.
 */
function likeliestOrders(readings: [DateOrder, Reading][], usual: Reading, modifiedMs: number): [DateOrder, Reading][] {
  const most = Math.max(...readings.map(([, { timesMs }]) => timesMs.length));
  const equal = (a: Reading, b: Reading): boolean => a.timesMs.every((timeMs, at) => timeMs === b.timesMs[at]);
  const possible = readings.filter(([, reading]) => reading.timesMs.length === most);
  const distinct = possible.filter(
    ([, reading], at) => possible.findIndex(([, other]) => equal(reading, other)) === at,
  );
  const travel = ({ timesMs }: Reading): number =>
    timesMs.reduce((sum, timeMs, at) => sum + Math.abs(timeMs - (timesMs[at - 1] ?? timeMs)), 0);
  const ahead = ({ timesMs }: Reading): number => Number(timesMs[0]! > modifiedMs + 2 * DAY_MS);
  const age = ({ timesMs }: Reading): number => Math.round((modifiedMs - timesMs[0]!) / (2 * 365 * DAY_MS));
  const hasYears = distinct.some(([order]) => order === 'ymd');
  return distinct.sort(
    ([, a], [, b]) =>
      Math.round((travel(a) - travel(b)) / DAY_MS) ||
      ahead(a) - ahead(b) ||
      (hasYears && age(a) - age(b)) ||
      Number(equal(b, usual)) - Number(equal(a, usual)),
  );
}

function ambiguityNotice([order, reading]: [DateOrder, Reading], [rivalOrder, rival]: [DateOrder, Reading]): string {
  const at = reading.timesMs.findIndex((timeMs, index) => timeMs !== rival.timesMs[index]);
  const [taken, other] = [reading, rival].map(({ timesMs }) => isoTime(timesMs[at]!).slice(0, 10));
  return `Its dates are ambiguous. They were read as ${ORDERS[order]}, which gives ${taken}; for ${other}, use --date-order ${rivalOrder}.`;
}

function missingPartNotice(assumed: number, lastMs: number): string {
  const last = isoTime(lastMs);
  return assumed & Assumed.date
    ? `Its times have no date, so the last was placed at ${last}, going by when the file was last written.`
    : `Its times have no year, so the last was placed in ${last.slice(0, 4)}, going by when the file was last written.`;
}
