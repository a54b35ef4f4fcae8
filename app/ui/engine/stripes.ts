import { MIB } from '../../log/limits.ts';

// A stripe is the part of a file that one worker fetches as one stream, and keeps. Starting a stream costs about as much
// as moving 4 MiB through it, so stripes are long, but for the first few, which share out a small file.

const [SHORT_BYTES, SHORT_STRIPES] = [4 * MIB, 8];
const LONG_BYTES = SHORT_BYTES * SHORT_STRIPES;

export function stripeAt(byteOffset: number): { number: number; end: number } {
  const isShort = byteOffset < LONG_BYTES;
  const bytes = isShort ? SHORT_BYTES : LONG_BYTES;
  const before = Math.floor(byteOffset / bytes);
  return { number: isShort ? before : before + SHORT_STRIPES - 1, end: (before + 1) * bytes };
}
