export const MINUTE_MS = 60_000;
export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;

const MONTH_DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** The start of a day in epoch milliseconds, or NaN when there is no such day. Months count from 1. */
export function dayStartMs(year: number, month: number, day: number): number {
  const leapDay = month === 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 1 : 0;
  if (!(year >= 1 && day >= 1 && day <= (MONTH_DAYS[month - 1] ?? 0) + leapDay)) return NaN;
  // Years that start in March put the leap day last, so the days before a month follow from one division.
  const years = month > 2 ? year : year - 1;
  const months = month > 2 ? month - 3 : month + 9;
  const leapDays = (years >> 2) - ((years / 100) | 0) + ((years / 400) | 0);
  return (years * 365 + leapDays + (((153 * months + 2) / 5) | 0) + day - 719_469) * DAY_MS;
}

/** The start of the last such day that is not after `limitMs`. */
export function latestDayStartMs(month: number, day: number, limitMs: number): number {
  const limitYear = 1971 + Math.floor(limitMs / (365.2425 * DAY_MS));
  // Leap days can be eight years apart.
  for (let year = limitYear; year >= limitYear - 9; year--) {
    const startMs = dayStartMs(year, month, day);
    if (startMs <= limitMs) return startMs;
  }
  return NaN;
}
