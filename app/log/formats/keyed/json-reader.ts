import type { TimeReader } from '../../time/time-reader.ts';
import { hintingLevel, withCarriedJson } from './carried-lines.ts';
import type { JsonPlan } from '../choice.ts';
import type { RecordReader } from '../format.ts';
import { JSON_DIALECTS } from './json-dialects.ts';
import { nextObject } from './json-framing.ts';
import { jsonLinesReader } from './json-lines.ts';
import { joiningTime, refinedReader } from './refined-reader.ts';

/** Reads JSON records as a dialect writes them, one to a line or not. */
export function jsonReader(plan: JsonPlan, times: TimeReader): RecordReader {
  const { keys, dialect, braced, enclosed = false } = plan;
  const refinement = JSON_DIALECTS.find(({ name }) => name === dialect)?.refine ?? joiningTime(plan, times);
  const refined = refinedReader(jsonLinesReader(times, keys, plan.prefixed), refinement);
  const hinted = refinedReader(refined, plan.hinted ? hintingLevel(keys) : undefined);
  const reader = withCarriedJson(hinted, plan.carriedKeys, times);
  if (!braced) return reader;
  return {
    ...reader,
    framing: {
      kind: 'custom',
      next: (bytes, from, to, atEnd, out) => nextObject(bytes, from, to, atEnd, out, enclosed),
    },
    parse(text, byteOffset) {
      const record = reader.parse(text, byteOffset);
      return enclosed && text[0] === ']' ? { ...record, problem: undefined, aside: true } : record;
    },
  };
}
