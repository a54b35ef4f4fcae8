/** Lengths of time count in milliseconds and sizes in bytes, so that values logged in different units compare. */
const UNITS: Record<string, number> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  μs: 1e-3,
  ms: 1,
  s: 1000,
  sec: 1000,
  min: 60_000,
  h: 3_600_000,
  B: 1,
  kB: 1e3,
  KB: 1e3,
  MB: 1e6,
  GB: 1e9,
  KiB: 2 ** 10,
  MiB: 2 ** 20,
  GiB: 2 ** 30,
};
const UNIT = Object.keys(UNITS).join('|');
/** `1m30s` is one length of time; a lone `5m` could as well be metres or millicores. */
const QUANTITY = String.raw`(?:(?:(\d+)h)?(\d+)m(?=[\d.]+s))?([+-]?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)(?: ?(${UNIT}))?(?![\p{L}\p{N}_]|[.:/,-]\d)`;
const ANY_QUANTITY = new RegExp(String.raw`(?<=^|[\s=([{]|\D:)${QUANTITY}`, 'gu');

function amountOf([, hours = '0', minutes = '0', digits, unit = 'ms']: RegExpMatchArray): number {
  return Number(hours) * 3_600_000 + Number(minutes) * 60_000 + Number(digits) * UNITS[unit]!;
}

/** The number in a text that holds exactly one, such as `34ms`; otherwise NaN. */
export function onlyNumberIn(text: string): number {
  const [first, second] = text.matchAll(ANY_QUANTITY);
  return first && !second ? amountOf(first) : NaN;
}

/** Finds the last number that follows a word, as in `took 34ms` or `Trip(a=1)`; undefined when there is none. */
export function numberAfter(word: string): (text: string) => number | undefined {
  const label = word.replace(/[^\p{L}\p{N}_]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
  const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}_])${label}(?:"? ?[=:] ?| )${QUANTITY}`, 'gu');
  return (text) => {
    const last = [...text.matchAll(pattern)].at(-1);
    return last && amountOf(last);
  };
}
