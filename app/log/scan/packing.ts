import type { Kernels } from '../kernels/kernels.ts';

// Positions and times as steps from the one before, in as few bytes as hold them: about a quarter of the room. They stay
// so between threads, on disk and in memory; a query unpacks one segment at a time.

export const PACKED_KINDS = [Int8Array, Int16Array, Int32Array, Float64Array] as const;

export type Packed = Int8Array | Int16Array | Int32Array | Float64Array;

export interface PackedPlaces {
  firstStart: number;
  lastEnd: number;
  /** From the end of the record before. */
  gaps: Packed;
  lengths: Packed;
}

export interface PackedTimes {
  /** Null where `timeSteps` are the times themselves, since some are missing or not whole milliseconds. */
  firstMs: number | null;
  timeSteps: Packed;
}

/** `bits` has every bit that the magnitude of some value has. */
function narrowed(kernels: Kernels, address: number, count: number, bits: number): Packed {
  return new PACKED_KINDS[bits < 2 ** 7 ? 0 : bits < 2 ** 15 ? 1 : 2](
    new Int32Array(kernels.bytes.buffer, address, count),
  );
}

export function packPlaces(kernels: Kernels, starts: Uint32Array, ends: Uint32Array): PackedPlaces {
  const rows = starts.length;
  const [firstStart, lastEnd] = [starts[0] ?? 0, ends.at(-1) ?? 0];
  const [startsAt, endsAt, stepsAt] = [kernels.addressOf(starts), kernels.addressOf(ends), kernels.allocate(rows * 4)];
  const lengths = narrowed(kernels, stepsAt, rows, kernels.call.subtractWords(endsAt, startsAt, rows, stepsAt));
  kernels.words(stepsAt, 1)[0] = 0;
  const gapBits = kernels.call.subtractWords(startsAt + 4, endsAt, Math.max(0, rows - 1), stepsAt + 4);
  return { firstStart, lastEnd, gaps: narrowed(kernels, stepsAt, rows, gapBits), lengths };
}

export function unpackPlaces(
  { firstStart, gaps, lengths }: PackedPlaces,
  starts: Uint32Array,
  ends: Uint32Array,
): void {
  starts.set(gaps);
  ends.set(lengths);
  for (let row = 0, end = firstStart | 0; row < starts.length; row++) {
    starts[row] = end = (end + starts[row]!) | 0;
    ends[row] = end = (end + ends[row]!) | 0;
  }
}

/** `rising` promises that every time is there, and that none is earlier than the one before. */
export function packTimes(kernels: Kernels, timesMs: Float64Array): PackedTimes & { rising: boolean } {
  const rows = timesMs.length;
  const stepsAt = kernels.allocate(rows * 4);
  const bits = rows > 0 ? kernels.call.stepTimes(kernels.addressOf(timesMs), rows, stepsAt) : -1;
  if (bits === -1) return { firstMs: null, timeSteps: timesMs.slice(), rising: false };
  return { firstMs: timesMs[0]!, timeSteps: narrowed(kernels, stepsAt, rows, bits & 0x7fffffff), rising: bits >= 0 };
}

/** False also where it is not known. */
export const hasEveryTime = ({ firstMs }: PackedTimes): boolean => firstMs !== null;

export function unpackTimes({ firstMs, timeSteps }: PackedTimes, timesMs: Float64Array): Float64Array {
  if (firstMs === null) return timeSteps as Float64Array;
  timesMs.set(timeSteps);
  for (let row = 0, timeMs = firstMs; row < timesMs.length; row++) timesMs[row] = timeMs += timesMs[row]!;
  return timesMs;
}
