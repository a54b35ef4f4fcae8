import type { Kernels } from '../kernels/kernels.ts';
import type { FieldValue } from '../record.ts';
import type { Block } from './block.ts';

export type Decode = (raw: string) => FieldValue;

/** Where one field is in each of a block's records: three words a record, for the start, the end and a tag. */
export interface Spans {
  spansAt: number;
  /** By tag, from `FIRST_DECODER_TAG`. */
  decoders: Decode[];
}

export const MISSING_TAG = 0;
/** Only parsing the record can tell. Its span is empty. */
export const PARSE_TAG = 1;
export const FIRST_DECODER_TAG = 2;

export interface Distinct {
  /** For each record, a position in `values`; 0 for none. */
  codes: Uint32Array;
  values: (FieldValue | undefined)[];
  /** The code of the records that have to be parsed, or -1. */
  parseCode: number;
}

/** Most fields have few values, and a small table is quick to clear. */
const FEW_SLOT_BITS = 11;

/** Numbers the different spans from 1. */
export function findDistinct(
  kernels: Kernels,
  spansAt: number,
  rows: number,
): { count: number; codesAt: number; firstRowsAt: number } {
  const codesAt = kernels.allocate(rows * 4);
  const firstRowsAt = kernels.allocate(rows * 4);
  const table = kernels.allocate(16 << slotBitsFor(rows));
  const find = (slotBits: number): number =>
    kernels.call.findDistinct(spansAt, rows, table, slotBits, codesAt, firstRowsAt);
  const few = find(Math.min(FEW_SLOT_BITS, slotBitsFor(rows)));
  return { count: few >= 0 ? few : find(slotBitsFor(rows)), codesAt, firstRowsAt };
}

const slotBitsFor = (rows: number): number => Math.ceil(Math.log2(rows * 1.5 + 4));

/** Decodes each different value once. The spans' memory is released. */
export function distinctValues({ kernels, rows, byteCount }: Block, { spansAt, decoders }: Spans): Distinct {
  const { count, codesAt, firstRowsAt } = findDistinct(kernels, spansAt, rows);
  const gathered = kernels.allocate(byteCount + count);
  const raw = kernels.text(gathered, kernels.call.gatherSpans(spansAt, firstRowsAt, count, gathered));

  const values: Distinct['values'] = [undefined];
  let parseCode = -1;
  for (let entry = 0, start = 0; entry < count; entry++) {
    const end = raw.indexOf('\n', start);
    const tag = kernels.word(spansAt, kernels.word(firstRowsAt, entry) * 3 + 2);
    if (tag === PARSE_TAG) parseCode = values.length;
    values.push(tag === PARSE_TAG ? undefined : decoders[tag - FIRST_DECODER_TAG]!(raw.slice(start, end)));
    start = end + 1;
  }
  const codes = kernels.words(codesAt, rows).slice();
  kernels.release(spansAt);
  return { codes, values, parseCode };
}
