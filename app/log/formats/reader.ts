import { TimeReader } from '../time/time-reader.ts';
import type { DetectedFormat, Plan } from './choice.ts';
import type { OutlineValue, RecordReader } from './format.ts';
import { logfmtReader } from './logfmt.ts';
import { patternReader } from './pattern-reader.ts';
import { joiningTime, refinedReader } from './refined-reader.ts';

export async function createReader({ plan, times: settings }: DetectedFormat): Promise<RecordReader> {
  const times = new TimeReader(settings);
  const reader = await readerFor(plan, times);
  return settings.shifts ? placedReader(reader, times) : reader;
}

/** Tells `times` where in the file each record is, before it is read. */
function placedReader(reader: RecordReader, times: TimeReader): RecordReader {
  const placed: RecordReader = {
    ...reader,
    parse: (text, byteOffset) => reader.parse(text, times.moveTo(byteOffset)),
  };
  if (reader.head) {
    placed.head = (bytes, start, end, out, byteOffset) =>
      reader.head!(bytes, start, end, out, times.moveTo(byteOffset));
  }
  if (reader.outline) {
    placed.outline = (text) => {
      const outline = reader.outline!(text);
      const time = outline?.find('time');
      if (!outline || typeof time !== 'object' || !time.readTime) return outline;
      const { readTime } = time;
      const placedTime: OutlineValue = {
        ...time,
        readTime: (bytes, start, end, byteOffset) => readTime(bytes, start, end, times.moveTo(byteOffset)),
      };
      return { ...outline, find: (field) => (field === 'time' ? placedTime : outline.find(field)) };
    };
  }
  return placed;
}

/** Loads only the code that the plan needs. */
export async function readerFor(plan: Plan, times: TimeReader): Promise<RecordReader> {
  switch (plan.kind) {
    case 'json':
      return (await import('./json-reader.ts')).jsonReader(plan, times);
    case 'logfmt':
      return refinedReader(logfmtReader(times, plan.keys), joiningTime(plan, times));
    case 'layout':
      return (await import('./layout-reader.ts')).layoutReader(plan, times);
    case 'pattern':
      return patternReader(plan.pattern, times);
    case 'table':
      return (await import('./table-reader.ts')).tableReader(plan, times);
    case 'wrapped':
      return (await import('./wrapped-reader.ts')).wrappedReader(plan, await readerFor(plan.inner, times), times);
    case 'fluxtion':
      return (await import('./fluxtion/reader.ts')).fluxtionReader();
  }
}
