import { numberIn } from '../column.ts';

/** A number and perhaps its unit, that is not part of an address, a date or an id. */
const QUANTITY = String.raw`([+-]?\d+(?:\.\d+)?(?:[eE][+-]\d+)?[\p{L}%]{0,5})(?![\p{L}\p{N}_]|[.:/,-]\d)`;
const ANY_QUANTITY = new RegExp(String.raw`(?<=^|[\s=([{]|\D:)${QUANTITY}`, 'gu');

/** The number in a text that holds exactly one, such as `took 34ms`; otherwise NaN. */
export function onlyNumberIn(text: string): number {
  const whole = numberIn(text);
  if (!Number.isNaN(whole)) return whole;
  const [first, second] = text.matchAll(ANY_QUANTITY);
  return first && !second ? numberIn(first[1]!) : NaN;
}

/** The source of a regular expression for a word that labels a number, as in `took 34ms` or `Trip(a=1)`. */
export function labelSource(word: string): string {
  return String.raw`(?<!\w)${word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}(?:"? ?[=:] ?| )(?=[+-]?\d)`;
}

/** Finds the last number that a word labels; undefined when there is none. */
export function numberAfter(word: string): (text: string) => number | undefined {
  const pattern = new RegExp(labelSource(word) + QUANTITY, 'gu');
  return (text) => {
    const last = [...text.matchAll(pattern)].at(-1);
    return last && numberIn(last[1]!);
  };
}
