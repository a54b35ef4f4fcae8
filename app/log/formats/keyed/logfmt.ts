import type { TimeReader } from '../../time/time-reader.ts';
import type { Extent, RecordReader } from '../format.ts';
import { closingQuote, scalarOf, unescaped } from '../scalar.ts';
import { structuredReader, type Member, type Members, type RoleKeys } from './structured.ts';

const QUOTED: Extent = { kind: 'quoted' };
const BARE: Extent = { kind: 'until', stops: ' \t"' };
const WORD = /[ \t]*(?:([^ \t="]+)=|[^ \t]+)/y;
const BARE_RUN = /[^ \t]*/y;

function splitLogfmt(text: string): Members {
  const members: Member[] = [];
  let irregular = false;
  WORD.lastIndex = 0;
  for (let word = WORD.exec(text); word; word = WORD.exec(text)) {
    const [, name] = word;
    const start = WORD.lastIndex;
    if (name === undefined) {
      irregular = true;
    } else if (text[start] === '"') {
      const end = closingQuote(text, start + 1);
      members.push({ name, start: start + 1, end: end < 0 ? text.length : end, extent: QUOTED, decode: unescaped });
      if (end < 0) return { members, problem: 'a quote that is never closed' };
      WORD.lastIndex = end + 1;
    } else {
      BARE_RUN.lastIndex = start;
      BARE_RUN.test(text);
      members.push({ name, start, end: BARE_RUN.lastIndex, extent: BARE, decode: scalarOf });
      WORD.lastIndex = BARE_RUN.lastIndex;
    }
  }
  return members.length === 0 ? { members, problem: 'no key=value pairs' } : { members, irregular };
}

export function logfmtReader(times: TimeReader, keys: RoleKeys): RecordReader {
  return structuredReader(splitLogfmt, times, keys);
}
