import { gzipSync } from 'node:zlib';
import { MAX_RECORD_BYTES, MIB } from '../../app/log/limits.ts';

export const RUNAWAY = '(a+)+$';
export const RUNAWAY_LOG = `${'a'.repeat(60)}!\n`.repeat(3);

export const hugeRecord = () => `a=1 b=2\n${'x'.repeat(MAX_RECORD_BYTES + MIB)}\n`;

/** 4 GiB, in two layers of gzip. */
export const bomb = () => gzipSync(Buffer.concat(Array(512).fill(gzipSync('bomb!!!\n'.repeat(MIB)))));

export function deepLog(depth = 100_000) {
  const values = ['{"a":'.repeat(depth) + '1' + '}'.repeat(depth), '['.repeat(depth) + ']'.repeat(depth)];
  return values.map((value) => `{"level":"info","msg":"nested","a":${value}}\n`).join('');
}
