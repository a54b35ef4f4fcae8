import { TimeReader } from '../time/time-reader.ts';
import type { DetectedFormat, Plan } from './choice.ts';
import type { RecordReader } from './format.ts';
import { logfmtReader } from './logfmt.ts';
import { patternReader } from './pattern-reader.ts';

export function createReader({ plan, times }: DetectedFormat): Promise<RecordReader> {
  return readerFor(plan, new TimeReader(times));
}

/** Loads only the code that the plan needs. */
export async function readerFor(plan: Plan, times: TimeReader): Promise<RecordReader> {
  switch (plan.kind) {
    case 'json':
      return (await import('./json-reader.ts')).jsonReader(plan, times);
    case 'logfmt':
      return logfmtReader(times, plan.keys);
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
