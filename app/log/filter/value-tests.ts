import type { Comparison, Filter } from './filter.ts';

export function compares<T>(left: T, comparison: Comparison, right: T): boolean {
  if (comparison === '<') return left < right;
  if (comparison === '<=') return left <= right;
  return comparison === '>' ? left > right : left >= right;
}

/** Too long for a double to tell it from its neighbours, as an id or a time in nanoseconds is. */
export function isLongInteger(text: string): boolean {
  return /^[-+]?\d+$/.test(text) && !Number.isSafeInteger(Number(text));
}

/** Compares a logged number, by its text where it and the bound round to the same double. */
export function comparesNumber(
  number: number,
  textOf: () => string,
  { comparison, value, digits }: Filter & { kind: 'compare' },
): boolean {
  return digits !== undefined && number === value && isLongInteger(textOf())
    ? compares(BigInt(textOf()), comparison, BigInt(digits))
    : compares<number | string>(number, comparison, value);
}

/** Whether the text is these parts, in order, with anything between them. */
export function fitsWildcard(text: string, parts: string[]): boolean {
  const [first, last] = [parts[0] ?? '', parts.at(-1) ?? ''];
  if (parts.length < 2) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (let part = 1; part < parts.length - 1 && at >= 0; part++) {
    const found = text.indexOf(parts[part]!, at);
    at = found < 0 ? -1 : found + parts[part]!.length;
  }
  return at >= 0 && at <= text.length - last.length && text.endsWith(last);
}
