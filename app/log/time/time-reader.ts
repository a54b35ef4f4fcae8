import {
  BACKSLASH,
  COLON,
  DASH,
  DOT,
  LOWER_E,
  OPEN_PARENTHESIS,
  SLASH,
  SPACE,
  UPPER_T,
  UPPER_Z,
  isDigit,
} from './ascii.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, dayStartMs, latestDayStartMs } from './calendar.ts';
import { ABSENT, Spelling, type DateOrder } from './spelling.ts';
import { zoneOf, type Zone } from './zone.ts';

/** Plain data, so that each worker reads any part of a file the same way. */
export interface TimeSettings {
  /** The zone of times that state none. */
  zone: string;
  /** When the file was last written; now, if that is not known. A time with no year or no date comes before it. */
  modifiedMs?: number;
  /** The time of the file's last record, once known: a closer guide than `modifiedMs`, which copying changes. */
  lastMs?: number;
  /** How far to move `lastMs` for the records from each byte offset on, in a file that spans more than a year or a day. */
  shifts?: [byteOffset: number, shiftMs: number][];
  /** How to read `01/02/03`. Without it the month comes first where it can, except between dots. */
  dateOrder?: DateOrder;
}

/** What a time left unsaid, as bits. */
export const Assumed = { zone: 1, year: 2, date: 4, order: 8, zoneWord: 16 } as const;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Reads times from bytes as epoch milliseconds, with microseconds in the fraction, or NaN. */
export class TimeReader {
  /** Where the last time that was read ended. */
  end = 0;
  /** The `Assumed` bits of the last time that was read. */
  assumed = 0;

  private readonly zoneName: string;
  private knownZone: Zone | undefined;
  private readonly spelling: Spelling;
  private readonly yearLimitMs: number;
  private readonly dayLimitMs: number;
  private readonly shifts: [number, number][];
  private stretch = { from: 0, to: 0 };
  private shiftMs = 0;
  private dayKey = 0;
  private dayMs = NaN;

  constructor({ zone, modifiedMs = Date.now(), lastMs, shifts = [], dateOrder }: TimeSettings) {
    this.shifts = shifts;
    this.zoneName = zone;
    this.spelling = new Spelling(dateOrder);
    // The slack keeps a record that is a little out of order in the same year, or day, as its neighbours.
    this.yearLimitMs = lastMs === undefined ? modifiedMs + 2 * DAY_MS : lastMs + 31 * DAY_MS;
    this.dayLimitMs = lastMs === undefined ? modifiedMs + MINUTE_MS : lastMs + HOUR_MS;
  }

  /** Looking a zone up takes milliseconds in each thread, and most logs never need it. */
  private get zone(): Zone {
    return (this.knownZone ??= zoneOf(this.zoneName));
  }

  /** Says where in the file the next times are. Gives the offset back. */
  moveTo(byteOffset: number): number {
    if (byteOffset >= this.stretch.from && byteOffset < this.stretch.to) return byteOffset;
    const at = this.shifts.findLastIndex(([from]) => from <= byteOffset);
    this.stretch = { from: this.shifts[at]?.[0] ?? 0, to: this.shifts[at + 1]?.[0] ?? Infinity };
    this.shift(this.shifts[at]?.[1] ?? 0);
    return byteOffset;
  }

  /** Moves the year or the day within which incomplete times fall, from where the settings put it. */
  shift(shiftMs: number): void {
    this.shiftMs = shiftMs;
    this.dayKey = 0;
  }

  /** Reads the written time that starts at `start`, in any spelling, and stops where it ends. */
  read(bytes: Uint8Array, start: number, limit: number): number {
    const timeMs = limit - start >= 19 && bytes[start + 4] === DASH ? this.readIso(bytes, start, limit) : NaN;
    return Number.isNaN(timeMs) ? this.readSpelled(bytes, start, limit, false) : timeMs;
  }

  /** Reads the value of a field that holds a time: a written one, a date alone, or an epoch number. */
  readValue(bytes: Uint8Array, start: number, end: number): number {
    if (end - start >= 19 && bytes[start + 4] === DASH) {
      const timeMs = this.readIso(bytes, start, end);
      if (!Number.isNaN(timeMs)) return timeMs;
    }
    // .NET and PowerShell write `/Date(1700000000000)/`, and may escape the slashes.
    const open = start + (bytes[start] === BACKSLASH ? 6 : 5);
    if (open < end && bytes[open] === OPEN_PARENTHESIS && bytes[open - 5] === SLASH)
      return this.readEpoch(bytes, open + 1, end);
    const epochMs = this.readEpoch(bytes, start, end);
    return !Number.isNaN(epochMs) && this.end === end ? epochMs : this.readSpelled(bytes, start, end, true);
  }

  /** `readValue` for text. */
  readText(text: string): number {
    const bytes = encoder.encode(text);
    return this.readValue(bytes, 0, bytes.length);
  }

  /** Reads seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by size. */
  readEpoch(bytes: Uint8Array, start: number, limit: number): number {
    let wholeEnd = start;
    while (wholeEnd < limit && isDigit(bytes[wholeEnd]!)) wholeEnd++;
    const digits = wholeEnd - start;
    if (digits === 1 && bytes[wholeEnd] === DOT) return this.readExponent(bytes, start, limit);
    // Fourteen digits are a date and time run together.
    if (digits < 9 || digits > 19 || digits % 3 === 2) return NaN;
    const secondsEnd = start + (digits % 3 === 0 ? 9 : 10);
    let seconds = 0;
    for (let at = start; at < secondsEnd; at++) seconds = seconds * 10 + bytes[at]! - 48;

    const { spelling } = this;
    this.assumed = 0;
    spelling.point(bytes, secondsEnd, limit);
    spelling.fraction();
    if (wholeEnd + 1 < limit && bytes[wholeEnd] === DOT && isDigit(bytes[wholeEnd + 1]!)) {
      const { nanos, fractionDigits } = spelling;
      spelling.at++;
      spelling.fraction();
      spelling.nanos = nanos + Math.floor(spelling.nanos / 10 ** fractionDigits);
      spelling.fractionDigits = Math.min(9, fractionDigits + spelling.fractionDigits);
    }
    return this.withFraction(seconds * 1000);
  }

  /** The digits that the time just read had after its seconds, when there were more than three. */
  fraction(): string | undefined {
    const { nanos, fractionDigits } = this.spelling;
    return fractionDigits > 3 ? String(1e9 + nanos).slice(1, 1 + fractionDigits) : undefined;
  }

  /** `1.7e+09`, as Go writes a large float. */
  private readExponent(bytes: Uint8Array, start: number, limit: number): number {
    let mark = start + 2;
    while (mark < limit && isDigit(bytes[mark]!)) mark++;
    if (mark >= limit || (bytes[mark]! | 32) !== LOWER_E) return NaN;
    const match = /^(\d)\.(\d+)e\+?(0?9|1[258])\b/i.exec(decoder.decode(bytes.slice(start, Math.min(limit, mark + 5))));
    if (!match) return NaN;
    const wholeDigits = Number(match[3]) + 1;
    const digits = `${match[1]}${match[2]}`.padEnd(wholeDigits, '0');
    const plain = encoder.encode(`${digits.slice(0, wholeDigits)}.${digits.slice(wholeDigits)}`);
    const timeMs = this.readEpoch(plain, 0, plain.length);
    this.end = start + match[0].length;
    return timeMs;
  }

  private readIso(bytes: Uint8Array, start: number, limit: number): number {
    const gap = bytes[start + 10];
    if (gap !== UPPER_T && gap !== SPACE) return NaN;
    if (bytes[start + 7] !== DASH || bytes[start + 13] !== COLON || bytes[start + 16] !== COLON) return NaN;
    const century = pair(bytes, start);
    const year = pair(bytes, start + 2);
    const month = pair(bytes, start + 5);
    const day = pair(bytes, start + 8);
    const hour = pair(bytes, start + 11);
    const minute = pair(bytes, start + 14);
    const second = pair(bytes, start + 17);
    if ((century | year | month | day | hour | minute | second) < 0) return NaN;
    if (hour > 23 || minute > 59 || second > 60) return NaN;
    const dayMs = this.dayStart(century * 100 + year, month, day);

    const { spelling } = this;
    this.assumed = 0;
    spelling.point(bytes, start + 19, limit);
    spelling.seconds = hour * 3600 + minute * 60 + second;
    if (limit - start >= 24 && bytes[start + 23] === UPPER_Z && bytes[start + 19] === DOT) {
      const hundredths = pair(bytes, start + 20);
      const last = bytes[start + 22]!;
      if (hundredths >= 0 && isDigit(last)) {
        this.end = start + 24;
        return dayMs + spelling.seconds * 1000 + hundredths * 10 + last - 48;
      }
    }
    spelling.tail();
    return this.instant(dayMs);
  }

  private readSpelled(bytes: Uint8Array, start: number, limit: number, dateAlone: boolean): number {
    const { spelling } = this;
    this.assumed = 0;
    spelling.point(bytes, start, limit);
    if (!spelling.read()) return NaN;
    if (spelling.seconds === ABSENT) {
      if (!dateAlone || spelling.at !== limit) return NaN;
      spelling.seconds = 0;
    }
    if (spelling.reliesOnOrder) this.assumed |= Assumed.order;
    if (spelling.month !== ABSENT) return this.instant(this.dayStart(spelling.year, spelling.month, spelling.day));

    this.assumed |= Assumed.date;
    const limitMs = this.dayLimitMs + this.shiftMs;
    for (let day = Math.floor(limitMs / DAY_MS) + 1; ; day--) {
      const timeMs = this.instant(day * DAY_MS);
      if (!(timeMs > limitMs)) return timeMs;
    }
  }

  private dayStart(year: number, month: number, day: number): number {
    const key = (year * 128 + month) * 128 + day;
    if (key !== this.dayKey) {
      this.dayKey = key;
      this.dayMs =
        year === ABSENT ? latestDayStartMs(month, day, this.yearLimitMs + this.shiftMs) : dayStartMs(year, month, day);
    }
    if (year === ABSENT) this.assumed |= Assumed.year;
    return this.dayMs;
  }

  private instant(dayMs: number): number {
    if (Number.isNaN(dayMs)) return NaN;
    const { seconds, offsetMs, zoneMeanings, namedZone } = this.spelling;
    const wallMs = dayMs + seconds * 1000;
    if (namedZone) return this.withFraction(namedZone.toUtc(wallMs));
    if (Number.isNaN(offsetMs)) {
      this.assumed |= Assumed.zone;
      return this.withFraction(this.zone.toUtc(wallMs));
    }
    if (zoneMeanings) {
      const utcMs = this.zone.toUtc(wallMs);
      if (zoneMeanings.includes((wallMs - utcMs) / HOUR_MS)) return this.withFraction(utcMs);
      this.assumed |= Assumed.zoneWord;
    }
    return this.withFraction(wallMs - offsetMs);
  }

  private withFraction(secondMs: number): number {
    this.end = this.spelling.at;
    // Cut to microseconds: a double would round nanoseconds up into the next millisecond.
    return secondMs + ((this.spelling.nanos / 1000) | 0) / 1000;
  }
}

/** Two digits as a number, or -1. */
function pair(bytes: Uint8Array, at: number): number {
  const tens = bytes[at]! - 48;
  const ones = bytes[at + 1]! - 48;
  return tens >>> 0 > 9 || ones >>> 0 > 9 ? -1 : tens * 10 + ones;
}
