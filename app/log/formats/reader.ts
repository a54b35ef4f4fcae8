import { TimeReader } from '../time/time-reader.ts';
import type { DetectedFormat, Plan } from './choice.ts';
import type { FoundValue, HeaderOutline, Outline, RecordReader } from './format.ts';
import { logfmtReader } from './keyed/logfmt.ts';
import { patternReader } from './pattern-reader.ts';
import { joiningTime, refinedReader } from './keyed/refined-reader.ts';

export async function createReader({ plan, times: settings }: DetectedFormat): Promise<RecordReader> {
  const times = new TimeReader(settings);
  const reader = await readerFor(plan, times);
  const isLongSpan = settings.shifts?.some(([, shiftMs]) => shiftMs < 0);
  return isLongSpan === undefined ? reader : placedReader(reader, times, isLongSpan);
}

/** Tells `times` where in the file each record is. In a long span, the same written time may mean different days. */
function placedReader(reader: RecordReader, times: TimeReader, isLongSpan: boolean): RecordReader {
  function placedTime<Time extends FoundValue>(time: Time): Time {
    return { ...time, readTime: (bytes, start, end, at) => time.readTime!(bytes, start, end, times.moveTo(at)) };
  }
  function findTime(outline: Outline): ReturnType<Outline['find']> {
    const time = outline.find('time');
    return typeof time === 'object' ? placedTime(time) : time;
  }
  function headerOutline(line: string): HeaderOutline | undefined {
    const outline = reader.headerOutline!(line);
    const time = outline?.find('time');
    return time
      ? { ...outline!, find: (field) => (field === 'time' ? placedTime(time) : outline!.find(field)) }
      : outline;
  }
  return {
    ...refinedReader(reader, reader.outline && { part: 'time', apply() {}, find: isLongSpan ? undefined : findTime }),
    parse: (text, byteOffset) => reader.parse(text, times.moveTo(byteOffset)),
    head:
      reader.head &&
      ((bytes, start, end, out, byteOffset, limit) =>
        reader.head!(bytes, start, end, out, times.moveTo(byteOffset), limit)),
    headerOutline: reader.headerOutline && !isLongSpan ? headerOutline : undefined,
  };
}

/** Loads only the code that the plan needs. */
export async function readerFor(plan: Plan, times: TimeReader): Promise<RecordReader> {
  const reader = await ownReader(plan, times);
  if (!('strays' in plan) || !plan.strays) return reader;
  const { withJsonLines, withTextLines } = await import('./mixed-reader.ts');
  const strays = await readerFor(plan.strays, times);
  return plan.kind === 'layout' ? withJsonLines(reader, strays) : withTextLines(reader, strays, plan.kind === 'json');
}

async function ownReader(plan: Plan, times: TimeReader): Promise<RecordReader> {
  switch (plan.kind) {
    case 'json':
      return (await import('./keyed/json-reader.ts')).jsonReader(plan, times);
    case 'logfmt':
      return refinedReader(logfmtReader(times, plan.keys), joiningTime(plan, times));
    case 'layout':
      return (await import('./layout/layout-reader.ts')).layoutReader(plan, times);
    case 'pattern':
      return patternReader(plan.pattern, times);
    case 'table':
      return (await import('./table/table-reader.ts')).tableReader(plan, times);
    case 'wrapped':
      return (await import('./container/wrapped-reader.ts')).wrappedReader(
        plan,
        await readerFor(plan.inner, times),
        times,
      );
    case 'fluxtion':
      return (await import('./fluxtion/reader.ts')).fluxtionReader();
  }
}
