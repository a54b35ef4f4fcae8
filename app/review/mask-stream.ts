// Masks text of any length, a piece at a time, as if it had been masked whole.
import type { Masker } from './masker.ts';

const MAX_KEY_LENGTH = 64 * 1024;
const LONG_LINE = 1 << 20;
/** How much text on each side of a cut in a long line is checked for a secret that spans it. */
const CUT_WINDOW = 32 * 1024;
const KEY_EDGE = /-----(?:BEGIN|END) [A-Z0-9 ]{0,24}PRIVATE KEY/g;

function leavesKeyOpen(line: string, wasOpen: boolean): boolean {
  return line.match(KEY_EDGE)?.at(-1)?.includes('BEGIN') ?? wasOpen;
}

/** A place well before the end of a long line where masking the two sides apart changes nothing. */
function cutInLongLine(line: string, mask: Masker['mask']): number | undefined {
  for (let near = line.length - 2 * CUT_WINDOW; near > line.length - 8 * CUT_WINDOW; near -= CUT_WINDOW) {
    const nearby = line.slice(near, near + CUT_WINDOW);
    const cut =
      near +
      (/,(?=\s?["{])/.exec(nearby) ?? /[\s,;]/.exec(nearby) ?? /[^\uDC00-\uDFFF]/.exec(nearby) ?? { index: 0 }).index;
    const [before, after] = [line.slice(cut - CUT_WINDOW, cut), line.slice(cut, cut + CUT_WINDOW)];
    if (mask(before) + mask(after) === mask(before + after)) return cut;
  }
  return undefined;
}

/** Where the piece that starts the text ends: a line, or all the lines of a private key. Undefined until that is known. */
function endOfPiece(text: string, start: number): number | undefined {
  const lineEnd = text.indexOf('\n', start) + 1;
  if (lineEnd === 0) return undefined;
  let end = lineEnd;
  let isInKey = leavesKeyOpen(text.slice(start, end), false);
  while (isInKey && end - lineEnd < MAX_KEY_LENGTH) {
    const next = text.indexOf('\n', end) + 1;
    if (next === 0) return undefined;
    isInKey = leavesKeyOpen(text.slice(end, next), true);
    end = next;
  }
  return end;
}

export async function* maskStream(
  chunks: AsyncIterable<string> | Iterable<string>,
  mask: Masker['mask'],
): AsyncGenerator<string> {
  let held = '';
  let longAt = LONG_LINE;
  for await (const chunk of chunks) {
    held += chunk;
    if (!chunk.includes('\n') && held.length < longAt) continue;
    let masked = '';
    let start = 0;
    for (let end = endOfPiece(held, start); end !== undefined; end = endOfPiece(held, start)) {
      masked += mask(held.slice(start, end));
      start = end;
    }
    held = held.slice(start);
    const cut = held.length >= LONG_LINE ? (cutInLongLine(held, mask) ?? 0) : 0;
    masked += mask(held.slice(0, cut));
    held = held.slice(cut);
    longAt = Math.max(LONG_LINE, 2 * held.length);
    if (masked !== '') yield masked;
  }
  if (held !== '') yield mask(held);
}
