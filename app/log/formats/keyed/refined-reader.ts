import { BACKSLASH, QUOTE, SPACE } from '../../time/ascii.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import type { KeyedPlan } from '../choice.ts';
import type { Outline, ParsedRecord, RecordReader } from '../format.ts';
import { afterDigits, byteSet } from '../layout/line-scan.ts';
import type { Member } from './structured.ts';

const AFTER_NUMBER = byteSet(',} ');
const MAX_TIME_BYTES = 96;

/** A part of a record that no one key gives. */
export interface Refinement {
  part: 'message' | 'time' | 'level';
  apply(record: ParsedRecord): void;
  /** A shortcut that must agree with `apply`. Without one, the part is always parsed. */
  find?(this: void, outline: Outline): ReturnType<Outline['find']>;
}

/** `reader` is one of named values, with no `head`. */
export function refinedReader(reader: RecordReader, refinement: Refinement | undefined): RecordReader {
  if (!refinement) return reader;
  const { part, find = () => 'parse' } = refinement;
  return {
    ...reader,
    parse(text, byteOffset) {
      const record = reader.parse(text, byteOffset);
      refinement.apply(record);
      return record;
    },
    outline(text) {
      const outline = reader.outline?.(text);
      return outline && { ...outline, find: (field) => (field === part ? find(outline) : outline.find(field)) };
    },
  };
}

/** Two values of which one follows the other, so that in each record of the shape the second starts `gap` after the first. */
function neighbours({ values }: Outline, keys: string[]): { first: Member; second: Member; gap: number } | undefined {
  const members = values as Member[];
  const [at = -1, next] = keys.map((key) => members.findLastIndex(({ name }) => name === key));
  if (at < 0 || next !== at + 1) return undefined;
  const [first, second] = [members[at]!, members[next]!];
  return { first, second, gap: second.start - first.end };
}

/** For a time that is logged as whole seconds, with its nanoseconds under another key. */
export function addingNanos(secondsKey: string, nanosKey: string): Refinement {
  const withNanos = (timeMs: number, nanos: number): number => timeMs + Math.floor(nanos / 1000) / 1000;
  return {
    part: 'time',
    apply(record) {
      const nanos = record.fields[nanosKey];
      if (record.timeMs === null || typeof nanos !== 'number' || !(nanos >= 0 && nanos < 1e9)) return;
      record.timeMs = withNanos(record.timeMs, nanos);
      record.fraction = String(nanos)
        .padStart(9, '0')
        .replace(/(?:000){1,2}$/, '');
    },
    find(outline) {
      const time = outline.find('time');
      const pair = neighbours(outline, [secondsKey, nanosKey]);
      if (typeof time !== 'object' || pair?.second.extent.kind !== 'until')
        return outline.find(nanosKey) ? 'parse' : time;
      return {
        ...time,
        readTime(bytes, start, end, byteOffset) {
          const from = end + pair.gap;
          const to = afterDigits(bytes, from, from + 9);
          let nanos = 0;
          for (let at = from; at < to; at++) nanos = nanos * 10 + bytes[at]! - 48;
          const isPlain = AFTER_NUMBER[bytes[to]!] && (to === from + 1 || (to > from && bytes[from] !== 48));
          return isPlain ? withNanos(time.readTime!(bytes, start, end, byteOffset), nanos) : NaN;
        },
      };
    },
  };
}

/** For a date and a time of day that are logged under two keys. */
export function joiningTime({ splitTime }: KeyedPlan, times: TimeReader): Refinement | undefined {
  if (!splitTime) return undefined;
  const joined = new Uint8Array(MAX_TIME_BYTES);
  return {
    part: 'time',
    apply(record) {
      const timeMs = times.readText(splitTime.map((key) => record.fields[key]).join(' '));
      if (!Number.isNaN(timeMs)) Object.assign(record, { timeMs, fraction: times.fraction() });
    },
    find(outline) {
      const pair = neighbours(outline, splitTime);
      if (!pair) return 'parse';
      const isQuoted = pair.second.extent.kind === 'quoted';
      return {
        ...pair.first,
        readTime(bytes, start, end) {
          let length = 0;
          for (let at = start; at < end; at++) joined[length++] = bytes[at]!;
          joined[length++] = SPACE;
          for (let at = end + pair.gap; length < MAX_TIME_BYTES; at++) {
            const byte = bytes[at]!;
            if (byte === BACKSLASH) break;
            if (byte === QUOTE || byte < SPACE || (byte === SPACE && !isQuoted))
              return times.readValue(joined, 0, length);
            joined[length++] = byte;
          }
          return NaN;
        },
      };
    },
  };
}
