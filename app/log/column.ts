import { ValueKind } from './log.ts';
import type { FieldValue } from './record.ts';
import { scratch } from './scratch.ts';

export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** One field of one segment's records: a dictionary of values, and for each record a code into it. Code 0 is no value. */
export interface ColumnChunk extends Dictionary {
  codes: Codes;
}

export interface Dictionary {
  /** A `ValueKind` for each entry. */
  kinds: Uint8Array;
  /** What each entry counts as in sums and comparisons, or NaN; 0 or 1 for a boolean. */
  numbers: Float64Array;
  /** All the entries' texts as one string, which crosses between threads far faster than many. */
  text: string;
  textEnds: Uint32Array;
}

// oxfmt-ignore
const UNITS = new Map(Object.entries({
  '': 1, '%': 1,
  ns: 1e-6, us: 1e-3, µs: 1e-3, μs: 1e-3, ms: 1, msec: 1, msecs: 1, s: 1e3, sec: 1e3, secs: 1e3, seconds: 1e3, min: 6e4,
  B: 1, bytes: 1, kB: 1e3, KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40,
}));
const QUANTITY = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]\d+)?) ?([%µμA-Za-z]*)$/;
const LONG_DURATION = /^(?:(\d+)h)?(\d+)m(\d+\.?\d*)s$/;

/**
 * The number that text such as `200` or `34ms` stands for, or NaN. One field may mix units, so a duration counts in
 * milliseconds and a size in bytes.
 */
export function numberIn(text: string): number {
  const first = text.charCodeAt(0);
  if (!(first >= 43 && first <= 57) || text.length > 40) return NaN;
  const quantity = QUANTITY.exec(text);
  if (quantity) return scaled(Number(quantity[1]), UNITS.get(quantity[2]!) ?? NaN);
  const [, hours = 0, minutes, seconds] = (text.endsWith('s') && LONG_DURATION.exec(text)) || [];
  return scaled((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds), 1e3);
}

/** 1.1 s is 1100 ms, not a hair more. */
function scaled(number: number, unit: number): number {
  return unit === 1 ? number : Number.isNaN(number * unit) ? NaN : Number((number * unit).toPrecision(15));
}

/** `values[0]` is unused; an undefined value is as good as none. */
export function packColumn(codes: Codes, values: readonly (FieldValue | undefined)[]): ColumnChunk {
  const entries = values.length;
  const kinds = new Uint8Array(entries);
  const numbers = new Float64Array(entries).fill(NaN);
  const textEnds = new Uint32Array(entries);
  const texts: string[] = [];
  let textLength = 0;
  for (let entry = 1; entry < entries; entry++) {
    const value = values[entry];
    if (typeof value === 'string') {
      kinds[entry] = ValueKind.text;
      numbers[entry] = numberIn(value);
      texts.push(value);
      textLength += value.length;
    } else if (value === null) {
      kinds[entry] = ValueKind.null;
    } else if (value !== undefined) {
      kinds[entry] = typeof value === 'number' ? ValueKind.number : ValueKind.boolean;
      numbers[entry] = Number(value);
    }
    textEnds[entry] = textLength;
  }
  const Narrow = entries <= 2 ** 8 ? Uint8Array : entries <= 2 ** 16 ? Uint16Array : Uint32Array;
  const narrow = new Narrow(codes.length);
  narrow.set(codes);
  return { codes: narrow, kinds, numbers, text: texts.join(''), textEnds };
}

const wideRoom = scratch(Uint32Array);

/** The codes as words, until the next call. A loop that meets only one kind of array is several times as fast. */
export function widened(codes: Codes): Uint32Array {
  const wide = wideRoom(codes.length);
  wide.set(codes);
  return wide;
}

export function valueAt({ kinds, numbers, text, textEnds }: Dictionary, entry: number): FieldValue | undefined {
  switch (kinds[entry]) {
    case ValueKind.text:
      return text.slice(textEnds[entry - 1], textEnds[entry]);
    case ValueKind.number:
      return numbers[entry];
    case ValueKind.boolean:
      return numbers[entry] === 1;
    case ValueKind.null:
      return null;
    default:
      return undefined;
  }
}

/** The entry as a finite number, or NaN. */
export function quantityAt({ kinds, numbers }: ColumnChunk, entry: number): number {
  return kinds[entry] !== ValueKind.boolean && Number.isFinite(numbers[entry]) ? numbers[entry]! : NaN;
}

export function columnBytes({ codes, kinds, text }: ColumnChunk): number {
  return codes.byteLength + kinds.length * 13 + text.length * 2;
}
