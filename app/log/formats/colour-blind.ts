import { ESCAPE, withoutColours } from '../decode/colours.ts';
import type { RecordReader } from './format.ts';

/** Codes further on than this past a header do not hide a level. */
const NEAR_BYTES = 24;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Reads the headers of coloured lines in a file that seemed to have none: a very large one, or one that has grown. */
export function colourBlind(reader: RecordReader & Required<Pick<RecordReader, 'head'>>): RecordReader {
  return {
    ...reader,
    parse: (text, byteOffset) => reader.parse(text.includes('\x1b') ? withoutColours(text) : text, byteOffset),
    head(bytes, start, end, out, byteOffset, limit) {
      const headed = reader.head(bytes, start, end, out, byteOffset, limit);
      if (headed && out.level !== 0) return true;
      const from = headed ? Math.max(start, out.messageStart) : start;
      const to = Math.min(end, from + NEAR_BYTES);
      let at = from;
      while (at < to && bytes[at] !== ESCAPE) at++;
      if (at === to) return headed;
      const plain = encoder.encode(withoutColours(decoder.decode(bytes.slice(start, end))));
      const found = reader.head(plain, 0, plain.length, out, byteOffset);
      out.messageStart = -1;
      out.repeatable = false;
      return found;
    },
  };
}
