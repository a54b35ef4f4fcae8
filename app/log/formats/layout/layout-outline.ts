import { LEVELS } from '../../record.ts';
import type { Extent, FoundValue, HeaderOutline, Span } from '../format.ts';
import { TIME_SLOT } from './layout.ts';
import type { LayoutMatcher } from './layout-matcher.ts';
import { GAPS, isPlain, LOOKAHEAD, Reliance, type Run } from './layout-reliance.ts';

/** After these, a word or a number may be more of a time: its fraction, its zone or its year. */
const OPEN_TO_MORE_TIME = /^ ?[.,:+(-]?\w?$/;

/** Enough to tell `p. m.` from `p. x`, and a date that follows a clock from one that has a clock of its own. */
const PAST_NEXT_WORD = 4;

const DIGITS: Extent = { kind: 'among', lowest: '0', highest: '9' };
const SPACES: Extent = { kind: 'among', lowest: ' ', highest: ' ' };

const encoder = new TextEncoder();

type Value = HeaderOutline['values'][number];

function valueWhile(line: string, start: number, extent: Extent, goesOn: (character: string) => boolean): Value {
  let end = start;
  while (end < line.length && goesOn(line[end]!)) end++;
  return { start, end, extent };
}

/** The value at `start`, which is empty at a stop. It ends by `limit` if a mark is there. */
function valueAt(line: string, runs: Run[], start: number, limit: number): Value {
  const own = runs.filter((run) => run.start <= start && start < run.end).map(({ stops }) => stops);
  if (own.includes(undefined)) return valueWhile(line, start, DIGITS, (character) => /\d/.test(character));
  const until = (stops: string): Value =>
    valueWhile(line, start, { kind: isPlain(line[start]) ? 'word' : 'until', stops }, (next) => !stops.includes(next));
  const stops = own.length > 0 ? [...new Set(own.join(''))].join('') : GAPS;
  const value = until(stops);
  return value.end > limit && !isPlain(line[limit]) ? until(stops + line[limit]!) : value;
}

/** Cuts a line into text that must be the same and values that may vary, as far as any step looked. */
function valuesOf(
  line: string,
  { pinned, cuts, runs, time }: Reliance,
): Pick<HeaderOutline, 'values' | 'isOpen'> | undefined {
  const ordered = [...cuts].sort((a, b) => a - b);
  if (time && ordered.some((cut) => cut > time.from && cut < time.to)) return undefined;
  const values: Value[] = [];
  const add = (value: Value): number => values[values.push(value) - 1]!.end;
  // The padding of a level varies only with the level, so it is not worth a value.
  const padsPinnedWord = (at: number): boolean => {
    const before = line.slice(0, at).trimEnd().length - 1;
    return pinned.has(before) && isPlain(line[before]);
  };
  for (let at = 0, lookedUntil = 0; at < line.length;) {
    if (cuts.has(at)) lookedUntil = at + LOOKAHEAD;
    const limit = ordered.find((cut) => cut > at);
    const value = valueAt(line, runs, at, limit ?? line.length);
    if (at === time?.from) {
      at = add({ start: at, end: time.to, extent: { kind: 'fixed', length: time.to - at } });
    } else if (limit === undefined && at >= lookedUntil) {
      add({ start: at, end: at, extent: { kind: 'fixed', length: 0 } });
      return { values, isOpen: true };
    } else if (line.startsWith('  ', at) && !padsPinnedWord(at)) {
      at = add(valueWhile(line, at + 1, SPACES, (character) => character === ' '));
      lookedUntil = at + LOOKAHEAD;
    } else if (pinned.has(at) || (!isPlain(line[at]) && (at < lookedUntil || value.end === at))) {
      if (value.end === at++ && limit !== undefined) lookedUntil = at + LOOKAHEAD;
    } else {
      if (value.end === at || value.end > (limit ?? line.length)) return undefined;
      at = add(value);
      if (limit === undefined) return { values, isOpen: true };
    }
  }
  return { values, isOpen: false };
}

function afterTime(line: string, values: Value[], timeEnd: number): Span | undefined {
  const next = values.find(({ start, extent }) => start >= timeEnd && extent !== SPACES);
  return next && OPEN_TO_MORE_TIME.test(line.slice(timeEnd, next.start))
    ? { start: timeEnd, end: next.end + PAST_NEXT_WORD }
    : undefined;
}

/** Describes the header of a line of ASCII by the way that it takes through the layout. */
export function layoutOutline(
  matcher: LayoutMatcher,
  line: string,
  decode: FoundValue['decode'],
): HeaderOutline | undefined {
  const steps = matcher.trace(encoder.encode(line));
  const reliance = new Reliance(line, matcher.end);
  if (!steps?.every((tried) => reliance.add(tried))) return undefined;
  const { time } = reliance;
  const spans = matcher.spans.slice();
  const cut = valuesOf(line, reliance);
  if (!cut || (time?.from ?? -1) !== spans[2 * TIME_SLOT]) return undefined;

  const readTime: FoundValue['readTime'] =
    time && ((bytes, start, end) => matcher.timeAt(time.step, bytes, start, end));
  return {
    ...cut,
    find(field) {
      const at = 2 * matcher.names.indexOf(field);
      return spans[at]! >= 0 ? { start: spans[at]!, end: spans[at + 1]!, decode, readTime } : undefined;
    },
    messageStart: matcher.end,
    level: LEVELS[matcher.level - 1] ?? null,
    afterTime: time && afterTime(line, cut.values, time.to),
  };
}
