import type { RecordReader } from '../formats/format.ts';
import { unescaped } from '../formats/scalar.ts';
import { difference, intersection, NO_ROWS, rowsBetween, union } from '../query/rows.ts';
import type { Block } from './block.ts';
import { requiredTexts, statelessRegex, type Expression } from './regex.ts';
import type { Rows } from './tasks.ts';

/** Bytes from the most to the least common in logs. Any other is rarer still. */
const COMMON_BYTES = ' "e0t:a1s2,ir3non4c5l6d879m-=.up_fbvgh/ykw';
/** No writer escapes these. */
const PLAIN_RUN = /[a-z\d ._-]+/gi;
const ASCII = /^[\0-\x7f]*$/;

const encoder = new TextEncoder();

function fold(text: string): string {
  const lower = text.toLowerCase();
  return lower.includes('ς') ? lower.replaceAll('ς', 'σ') : lower;
}

function rarity(byte: number): number {
  // The first byte of a character outside ASCII is shared by its whole alphabet.
  if (byte >= 0xc0) return 0;
  const rank = COMMON_BYTES.indexOf(String.fromCharCode(byte));
  return rank < 0 ? COMMON_BYTES.length : rank;
}

/** The bytes of the longest stretch whose cases are equally long, with the bits that differ between the cases. */
function caselessBytes(folded: string): { bytes: number[]; ignored: number[] } {
  let best = { bytes: [] as number[], ignored: [] as number[] };
  let run = best;
  for (const character of folded) {
    const lower = encoder.encode(character);
    const others = [character.toUpperCase(), character === 'σ' ? 'ς' : character].map((form) => encoder.encode(form));
    if (character === 'ß' || others.some((other) => other.length !== lower.length)) {
      run = { bytes: [], ignored: [] };
      continue;
    }
    lower.forEach((byte, at) => {
      const ignored = (byte ^ others[0]![at]!) | (byte ^ others[1]![at]!);
      run.bytes.push(byte | ignored);
      run.ignored.push(ignored);
    });
    if (run.bytes.length > best.bytes.length) best = run;
  }
  return best;
}

/** Exactly the rows that hold ASCII text, ignoring case; for other text, these and perhaps some more. */
export function rowsThatMayHold({ kernels, startsAt, endsAt, rows }: Block, text: string): Rows {
  const { bytes, ignored } = caselessBytes(fold(text));
  if (bytes.length === 0) return rowsBetween(0, rows).slice();
  const [probeA = 0, probeB = 0] = [...bytes.keys()].sort((a, b) => rarity(bytes[b]!) - rarity(bytes[a]!));
  const out = kernels.allocate(rows * 4);
  const needle = kernels.store(Uint8Array.from(bytes));
  const skip = kernels.store(Uint8Array.from(ignored));
  const count = kernels.call.findLiteral(needle, skip, bytes.length, probeA, probeB, startsAt, endsAt, rows, out);
  const found = kernels.words(out, count).slice();
  kernels.release(out);
  return found;
}

/** Says whether a record's raw text holds this text, ignoring case, either as it is written or as it is shown. */
function textTest(text: string, escapes: RecordReader['escapes']): (raw: string) => boolean {
  const folded = fold(text);
  return (raw) => {
    if (fold(raw).includes(folded)) return true;
    if (!escapes) return false;
    const shown = escapes === 'backslash' ? unescaped(raw) : raw.replaceAll('""', '"');
    return shown !== raw && fold(shown).includes(folded);
  };
}

/** The rows in which an escape may hide the text. `plain` is a part of it that none can hide. */
function rowsThatMayEscape(block: Block, text: string, plain: string): Rows {
  const { escapes } = block.reader;
  if (!escapes || plain === text || (escapes === 'doubled-quote' && !text.includes('"'))) return NO_ROWS;
  const escaped = rowsThatMayHold(block, escapes === 'backslash' ? '\\' : '""');
  return escaped.length > 0 && plain ? intersection(escaped, rowsThatMayHold(block, plain)) : escaped;
}

/** The rows in which the text may run from one line to the next, which leaves one half of it whole. */
function rowsThatMaySplit(block: Block, plain: string): Rows {
  const long = block.reader.rejoined ? rowsThatMayHold(block, '\n') : NO_ROWS;
  if (long.length === 0) return long;
  const halves = [plain.slice(0, plain.length >> 1), plain.slice(plain.length >> 1)];
  return intersection(long, halves.map((half) => rowsThatMayHold(block, half)).reduce(union));
}

export function findText(block: Block, text: string): Rows {
  const { reader } = block;
  const holds = textTest(text, reader.escapes);
  const candidates = rowsThatMayHold(block, text);
  const written = ASCII.test(text) ? candidates : candidates.filter((row) => holds(block.text(row)));

  const [plain = ''] = (text.match(PLAIN_RUN) ?? []).sort((a, b) => b.length - a.length);
  const escaped = difference(rowsThatMayEscape(block, text, plain), written).filter((row) => holds(block.text(row)));
  const split = difference(rowsThatMaySplit(block, plain), written).filter((row) =>
    holds(reader.rejoined!(block.text(row))),
  );
  return [written, escaped, split].reduce(union);
}

/** The rows in which a match is worth looking for. */
function rowsThatMayMatch(block: Block, expression: Expression): Rows {
  return (requiredTexts(expression) ?? ['']).map((text) => rowsThatMayHold(block, text)).reduce(union);
}

export function findRegex(block: Block, expression: Expression): Rows {
  const regex = statelessRegex(expression);
  return rowsThatMayMatch(block, expression).filter((row) => regex.test(block.text(row)));
}
