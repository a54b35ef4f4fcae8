import type { Span } from './span.ts';

const ESCAPE = /\\(?:u[0-9a-fA-F]{4}|["\\/'nrtbf])/g;
const CONTROL: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const MAX_LAYERS = 6;

/** A pattern for a terminal's colour code, which console loggers put between a name and its value. */
export const COLOUR = String.raw`\x1b\[[\d;]{0,16}m`;

/** Lazy, since a pattern that steps over each escape runs out of stack on a record of megabytes. */
const QUOTED_STRING = /(?<![\w\\])"[^\n]*?(?<!\\)(?:\\\\)*"/g;
const AFTER_STRING = /^[\s,:;.>)\]}]?$/;

/** Double-quoted strings as JSON, logfmt and access logs write them. A stray quote, as in `5" disk`, opens none. */
export function quotedStrings(text: string): RegExpExecArray[] {
  const strings = [];
  QUOTED_STRING.lastIndex = 0;
  for (let match = QUOTED_STRING.exec(text); match; match = QUOTED_STRING.exec(text)) {
    if (AFTER_STRING.test(text.charAt(QUOTED_STRING.lastIndex))) strings.push(match);
    else QUOTED_STRING.lastIndex--;
  }
  return strings;
}

function characterOf(escape: string): string {
  if (escape.length === 6) return String.fromCharCode(parseInt(escape.slice(2), 16));
  return CONTROL[escape.charAt(1)] ?? escape.charAt(1);
}

/** Removes one layer of JSON or logfmt escapes. Any other backslash stays. */
function unescapeOnce(text: string): string {
  return text.includes('\\') ? text.replace(ESCAPE, characterOf) : text;
}

/** Removes every layer, so that a value reads the same however often it was quoted. */
export function unescapeFully(text: string): string {
  for (let layer = 0; layer < MAX_LAYERS && text.includes('\\'); layer++) text = unescapeOnce(text);
  return text;
}

/** Maps offsets in `unescapeOnce(escaped)` back to `escaped`. Offsets must be asked for in ascending order. */
function escapedOffsets(escaped: string): (offset: number) => number {
  const escapes = new RegExp(ESCAPE);
  let next = escapes.exec(escaped);
  let extra = 0;
  return (offset) => {
    while (next && next.index < offset + extra) {
      extra += next[0].length - 1;
      next = escapes.exec(escaped);
    }
    return offset + extra;
  };
}

/** Searches the inside of a quoted string as its reader would see it, and gives spans in the string as it is written. */
export function searchEscaped(escaped: string, search: (text: string) => Span[]): Span[] {
  const spans = search(unescapeOnce(escaped));
  if (spans.length === 0) return spans;
  const offsetOf = escapedOffsets(escaped);
  return spans.map(({ start, end, kind, quote }) => ({
    start: offsetOf(start),
    end: offsetOf(end),
    kind,
    quote: quote?.replace(/["\\]/g, '\\$&'),
  }));
}
