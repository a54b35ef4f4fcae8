const WHOLE = new Intl.NumberFormat('en-US');
const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const ROUNDED = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 4 });

export const formatCount = (count: number): string => WHOLE.format(count);
export const formatCompact = (count: number): string => (count < 10_000 ? WHOLE.format(count) : COMPACT.format(count));
export const formatNumber = (value: number): string =>
  Math.abs(value) < 1000 ? ROUNDED.format(value) : WHOLE.format(Math.round(value));
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Never rounds some to none, or most to all. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.01) return '<1%';
  return share > 0.99 && share < 1 ? '>99%' : `${Math.round(share * 100)}%`;
}

function inUnits(value: number, units: [size: number, name: string][]): string {
  const [size, name] = units.findLast(([least]) => Math.abs(value) >= least) ?? units[0]!;
  return `${formatNumber(Number((value / size).toPrecision(3)))} ${name}`;
}

export const formatBytes = (bytes: number): string =>
  inUnits(bytes, [
    [1, 'B'],
    [1e3, 'KB'],
    [1e6, 'MB'],
    [1e9, 'GB'],
  ]);
export const formatDuration = (ms: number): string =>
  inUnits(ms, [
    [1, 'ms'],
    [1e3, 's'],
    [6e4, 'min'],
    [36e5, 'h'],
    [864e5, 'd'],
  ]);
