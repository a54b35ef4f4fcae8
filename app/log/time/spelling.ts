import {
  AT,
  COLON,
  COMMA,
  DASH,
  DOT,
  LOWER_A,
  LOWER_M,
  LOWER_P,
  PLUS,
  SLASH,
  SPACE,
  TAB,
  UNDERSCORE,
  UPPER_T,
  UPPER_Z,
  isDigit,
  isLetter,
  isUpper,
} from './ascii.ts';
import { HOUR_MS, MINUTE_MS } from './calendar.ts';
import { MONTHS, WEEKDAYS, ZONE_WORDS } from './words.ts';

export type DateOrder = 'mdy' | 'dmy' | 'ymd';

const NANOS_PER_DIGIT = [1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1];
export const ABSENT = -1;

const isDateSeparator = (byte: number): boolean => byte === DASH || byte === SLASH || byte === DOT;
const fullYear = (year: number): number => year + (year >= 100 ? 0 : year < 70 ? 2000 : 1900);

/** Takes a written time apart. One instance is reused, and its fields describe the last text that it was given. */
export class Spelling {
  /** Where the text that has been understood ends. */
  at = 0;
  year = ABSENT;
  month = ABSENT;
  day = ABSENT;
  /** Whole seconds since midnight. */
  seconds = ABSENT;
  nanos = 0;
  fractionDigits = 0;
  /** NaN when no zone is stated. */
  offsetMs = NaN;
  /** Every meaning, in hours, of a zone word that has several. */
  zoneMeanings: number[] | undefined;
  /** Whether another order of day, month and year could have given another date. */
  reliesOnOrder = false;

  private bytes: Uint8Array = new Uint8Array();
  private limit = 0;
  /** How many digits the last number had. */
  private digits = 0;
  /** The last number of one or two digits. */
  private small = 0;

  constructor(private readonly order: DateOrder | undefined) {}

  point(bytes: Uint8Array, at: number, limit: number): void {
    this.bytes = bytes;
    this.at = at;
    this.limit = limit;
    this.nanos = this.fractionDigits = 0;
    this.offsetMs = NaN;
    this.zoneMeanings = undefined;
    this.reliesOnOrder = false;
  }

  /** Reads a date, a time of day, or both. What is not written stays `ABSENT`. */
  read(): boolean {
    this.year = this.month = this.day = this.seconds = ABSENT;
    const start = this.at;
    if (this.peek(1) === COLON || this.peek(2) === COLON) return this.clock(false);
    this.skipWeekday();
    if (!(isDigit(this.peek()) ? this.numberFirst() : this.monthFirst())) return false;
    if (this.seconds !== ABSENT) return true;

    const compact = this.at - start === this.digits;
    const dateEnd = this.at;
    if (!(this.skipGap() && this.clock(compact))) {
      this.at = dateEnd;
      return this.year !== ABSENT && !compact;
    }
    // After a date in numbers, four digits are more likely a process id.
    if (this.year === ABSENT && isLetter(this.bytes[start]!)) this.trailingYear();
    return true;
  }

  /** Reads the digits after a decimal mark. */
  fraction(): void {
    const { bytes, limit } = this;
    let { at } = this;
    let nanos = 0;
    let digits = 0;
    for (; at < limit && isDigit(bytes[at]!); at++) {
      if (digits === 9) continue;
      nanos = nanos * 10 + bytes[at]! - 48;
      digits++;
    }
    this.at = at;
    this.nanos = nanos * NANOS_PER_DIGIT[digits]!;
    this.fractionDigits = digits;
  }

  /** Reads what may follow the seconds: a fraction, AM or PM, and a zone. */
  tail(): void {
    const mark = this.peek();
    if ((mark === DOT || mark === COMMA || mark === COLON) && isDigit(this.peek(1))) {
      const markAt = this.at++;
      this.fraction();
      // After a colon the number counts milliseconds, and is not always padded.
      if (mark === COLON && this.fractionDigits < 3) {
        this.nanos /= NANOS_PER_DIGIT[6 + this.fractionDigits]!;
        this.fractionDigits = 3;
      } else if (mark === COMMA && this.peek() === DOT) {
        this.point(this.bytes, markAt, this.limit);
      }
    }
    if (this.peek() === UPPER_Z && !isLetter(this.peek(1))) {
      this.at++;
      this.offsetMs = 0;
      return;
    }
    this.halfDay();
    this.zone();
  }

  private peek(ahead = 0): number {
    return this.at + ahead < this.limit ? this.bytes[this.at + ahead]! : 0;
  }

  private take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  private number(): number {
    const { bytes, limit } = this;
    let { at } = this;
    let value = 0;
    for (; at < limit && isDigit(bytes[at]!); at++) value = value * 10 + bytes[at]! - 48;
    this.digits = at - this.at;
    this.at = at;
    return value;
  }

  private wordEnd(start: number): number {
    let end = start;
    while (end < this.limit && end < start + 10 && isLetter(this.bytes[end]!)) end++;
    return end;
  }

  private skipWeekday(): void {
    const end = this.wordEnd(this.at);
    if (!WEEKDAYS.get(this.bytes, this.at, end)) return;
    this.at = end;
    this.take(COMMA);
    this.take(SPACE);
  }

  private monthName(): boolean {
    const end = this.wordEnd(this.at);
    this.month = MONTHS.get(this.bytes, this.at, end) ?? ABSENT;
    this.at = end;
    return this.month !== ABSENT;
  }

  /** `Mar  1`, `March 1st, 2024`, `Mar-01-2024` */
  private monthFirst(): boolean {
    if (!this.monthName()) return false;
    if (isDateSeparator(this.peek())) this.at++;
    while (this.take(SPACE));
    this.day = this.number();
    if (this.digits === 0 || this.digits > 2) return false;
    if (this.wordEnd(this.at) === this.at + 2) this.at += 2;
    this.optionalYear();
    return true;
  }

  private optionalYear(): void {
    const before = this.at;
    this.take(COMMA);
    const separator = this.peek();
    this.at++;
    const year = this.number();
    const isYear = this.digits === 4 || (this.digits === 2 && separator !== SPACE && this.peek() !== COLON);
    if (isYear && (separator === SPACE || isDateSeparator(separator))) this.year = fullYear(year);
    else this.at = before;
  }

  private trailingYear(): void {
    const before = this.at;
    const year = this.take(SPACE) ? this.number() : 0;
    if (this.digits === 4 && year >= 1970 && year < 2100 && !isLetter(this.peek())) {
      this.year = year;
      if (Number.isNaN(this.offsetMs)) this.zone();
    } else this.at = before;
  }

  private numberFirst(): boolean {
    const first = this.number();
    const firstDigits = this.digits;
    const separator = this.peek();
    const named = isLetter(this.peek(1)) && (separator === SPACE || isDateSeparator(separator));
    if (firstDigits > 4 || (firstDigits === 4 && separator === SPACE && !named)) return this.compactDate(first);
    if (firstDigits === 3 || !(named || isDateSeparator(separator))) return false;
    this.at++;
    if (named ? !this.monthName() : !this.smallNumber()) return false;
    const second = named ? this.month : this.small;

    if (firstDigits === 4) {
      if (!this.take(separator)) return false;
      if (separator === SPACE) this.take(SPACE);
      return this.smallNumber() && this.setDate(first, second, this.small);
    }
    if (named) {
      this.day = first;
      this.optionalYear();
      return true;
    }
    if (!this.take(separator)) return this.dayAndMonth(ABSENT, first, second, 'mdy');
    const third = this.number();
    if (this.digits === 4) return this.dayAndMonth(third, first, second, separator === DOT ? 'dmy' : 'mdy');
    if (this.digits !== 2) return false;
    if (this.order === 'ymd') this.setDate(fullYear(first), second, third);
    else this.dayAndMonth(fullYear(third), first, second, separator === DOT ? 'dmy' : 'mdy');
    this.reliesOnOrder = true;
    return true;
  }

  private smallNumber(): boolean {
    this.small = this.number();
    return this.digits === 1 || this.digits === 2;
  }

  private setDate(year: number, month: number, day: number): true {
    this.year = year;
    this.month = month;
    this.day = day;
    return true;
  }

  private dayAndMonth(year: number, first: number, second: number, usual: DateOrder): true {
    this.reliesOnOrder = true;
    const dayFirst = this.order ? this.order === 'dmy' : first > 12 || (second <= 12 && usual === 'dmy');
    return dayFirst ? this.setDate(year, second, first) : this.setDate(year, first, second);
  }

  /** `0301`, `240301`, `20240301`, `20240301120000` */
  private compactDate(digits: number): boolean {
    let date = digits;
    if (this.digits === 14) {
      date = Math.floor(digits / 1e6);
      if (!this.compactClock(digits % 1e6)) return false;
    } else if (this.digits !== 4 && this.digits !== 6 && this.digits !== 8) return false;
    const year = this.digits === 4 ? ABSENT : fullYear((date / 1e4) | 0);
    return (
      (year === ABSENT || (year >= 1970 && year < 2100)) && this.setDate(year, ((date / 100) | 0) % 100, date % 100)
    );
  }

  /** Passes what stands between a date and its time of day. */
  private skipGap(): boolean {
    const start = this.at;
    const gap = this.peek();
    if (gap === UPPER_T || gap === COMMA || gap === COLON || gap === DASH || gap === UNDERSCORE || gap === TAB)
      this.at++;
    while (this.at < start + 3 && this.take(SPACE));
    if ((this.peek() === AT || this.peek() === DASH) && this.peek(1) === SPACE) this.at += 2;
    return this.at > start;
  }

  private clock(afterCompactDate: boolean): boolean {
    const hour = this.number();
    if (this.digits === 6 && afterCompactDate && this.year !== ABSENT) return this.compactClock(hour);
    const separator = this.peek();
    const dotted = (separator === DOT || separator === DASH) && this.year !== ABSENT;
    if (this.digits === 0 || this.digits > 2 || !(separator === COLON || dotted)) return false;
    this.at++;
    if (!this.smallNumber()) return false;
    const minute = this.small;
    const hasSeconds = this.peek() === separator && isDigit(this.peek(1));
    if (!hasSeconds) return !dotted && this.digits === 2 && this.month !== ABSENT && this.setClock(hour, minute, 0);
    this.at++;
    return this.smallNumber() && this.setClock(hour, minute, this.small);
  }

  private compactClock(digits: number): boolean {
    return this.setClock((digits / 1e4) | 0, ((digits / 100) | 0) % 100, digits % 100);
  }

  private setClock(hour: number, minute: number, second: number): boolean {
    if (hour > 23 || minute > 59 || second > 60) return false;
    this.seconds = hour * 3600 + minute * 60 + second;
    this.tail();
    return true;
  }

  private halfDay(): void {
    // Recent Java and browsers put a narrow no-break space here.
    const gap = this.peek() === SPACE ? 1 : this.peek() === 0xe2 && this.peek(2) === 0xaf ? 3 : 0;
    if ((this.peek(gap + 1) | 32) !== LOWER_M || isLetter(this.peek(gap + 2)) || this.seconds >= 13 * 3600) return;
    const half = this.peek(gap) | 32;
    if (half !== LOWER_A && half !== LOWER_P) return;
    this.seconds = (this.seconds % 43_200) + (half === LOWER_P ? 43_200 : 0);
    this.at += gap + 2;
  }

  /** `+02:00`, `CEST`, `GMT+2`, or Go's `+0200 CEST`. */
  private zone(): void {
    const before = this.at;
    this.take(SPACE);
    if (this.offset(2)) {
      const afterOffset = this.at;
      if (!(this.take(SPACE) && this.zoneWord())) this.at = afterOffset;
      return;
    }
    const meanings = this.zoneWord();
    if (!meanings) {
      this.at = before;
      return;
    }
    this.offsetMs = meanings[0]! * HOUR_MS;
    if (meanings.length > 1) this.zoneMeanings = meanings;
    else if (this.offsetMs === 0) this.offset(1);
  }

  private zoneWord(): number[] | undefined {
    let end = this.at;
    while (end < this.limit && end < this.at + 5 && isUpper(this.bytes[end]!)) end++;
    const next = this.peek(end - this.at);
    if (isLetter(next) || isDigit(next) || next === UNDERSCORE) return undefined;
    const meanings = ZONE_WORDS.get(this.bytes, this.at, end);
    if (meanings) this.at = end;
    return meanings;
  }

  private offset(fewestDigits: number): boolean {
    const sign = this.peek();
    if (sign !== PLUS && sign !== DASH) return false;
    const before = this.at++;
    let hours = this.number();
    let minutes = 0;
    let valid = this.digits >= fewestDigits && this.digits <= 2;
    if (this.digits === 4) {
      minutes = hours % 100;
      hours = (hours / 100) | 0;
      valid = true;
    } else if (this.peek() === COLON && isDigit(this.peek(1))) {
      this.at++;
      minutes = this.number();
      valid = this.digits === 2;
    }
    if (!valid || hours > 14 || minutes > 45 || minutes % 15 !== 0 || isLetter(this.peek())) {
      this.at = before;
      return false;
    }
    this.offsetMs = (sign === DASH ? -1 : 1) * (hours * HOUR_MS + minutes * MINUTE_MS);
    return true;
  }
}
