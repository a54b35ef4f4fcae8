import {
  AT,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DASH,
  DOT,
  LOWER_A,
  LOWER_T,
  OPEN_BRACKET,
  PIPE,
  SEMICOLON,
  SLASH,
  SPACE,
  TAB,
  UNDERSCORE,
  UPPER_M,
  UPPER_T,
  isDigit,
  isLetter,
  isUpper,
} from './ascii.ts';
import { TimeCursor } from './time-cursor.ts';
import { MONTHS, WEEKDAYS } from './words.ts';

export type DateOrder = 'mdy' | 'dmy' | 'ymd';

export const ABSENT = -1;

const GAP_MARKS = new Set([UPPER_T, LOWER_T, COMMA, COLON, SEMICOLON, DASH, UNDERSCORE, TAB, PIPE, CLOSE_BRACKET]);

const decoder = new TextDecoder();

const isDateSeparator = (byte: number): boolean => byte === DASH || byte === SLASH || byte === DOT;
const fullYear = (year: number): number => year + (year >= 100 ? 0 : year < 70 ? 2000 : 1900);

/** Takes a written time apart. One instance is reused, and its fields describe the last text that it was given. */
export class Spelling extends TimeCursor {
  year = ABSENT;
  month = ABSENT;
  day = ABSENT;
  /** Whether another order of day, month and year could have given another date. */
  reliesOnOrder = false;

  /** The last number of one or two digits. */
  private small = 0;

  constructor(private readonly order: DateOrder | undefined) {
    super();
  }

  /** Reads a date, a time of day, or both. What is not written stays `ABSENT`. */
  read(): boolean {
    this.year = this.month = this.day = this.seconds = ABSENT;
    this.reliesOnOrder = false;
    const start = this.at;
    if (this.peek(1) === COLON || this.peek(2) === COLON) return this.clockFirst();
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

  /** A date may follow, unless it has a time of day of its own: then it starts another program's header. */
  private clockFirst(): boolean {
    if (!this.clock(false)) return false;
    const clockEnd = this.at;
    if (!this.take(SPACE) || !isDigit(this.peek()) || !this.numericDate() || this.startsClock()) {
      this.at = clockEnd;
      this.year = this.month = this.day = ABSENT;
      this.reliesOnOrder = false;
    }
    return true;
  }

  /** Only with a year of four digits, which a version number lacks. */
  private numericDate(): boolean {
    const date = /^(?:20\d\d([-/.])[01]?\d\1[0-3]?\d|[0-3]?\d([-/.])[0-3]?\d\2(?:20\d\d))(?![\w.-])/;
    if (!isDateSeparator(this.peek(1)) && !isDateSeparator(this.peek(2)) && !isDateSeparator(this.peek(4)))
      return false;
    return (
      date.test(decoder.decode(this.bytes.slice(this.at, Math.min(this.limit, this.at + 11)))) && this.numberFirst()
    );
  }

  private startsClock(): boolean {
    return isDigit(this.peek(1)) && (this.peek(2) === COLON || this.peek(3) === COLON);
  }

  private wordEnd(start: number): number {
    let end = start;
    while (end < this.limit && end < start + 10 && (isLetter(this.bytes[end]!) || this.bytes[end]! >= 0x80)) end++;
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
    this.at = this.bytes[end] === DOT && this.bytes[end + 1] === SPACE && end + 1 < this.limit ? end + 1 : end;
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
    if (firstDigits <= 2) this.skipOrdinal();
    const separator = this.peek();
    if (firstDigits === 4 && separator >= 0x80) return this.eastAsianDate(first);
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

  /** `1st Mar`, `1. Mär` */
  private skipOrdinal(): void {
    const length = this.peek() === DOT ? 1 : isLetter(this.peek()) && isLetter(this.peek(1)) ? 2 : 0;
    if (length > 0 && this.peek(length) === SPACE && isLetter(this.peek(length + 1))) this.at += length;
  }

  /** `2024年3月1日`, `2024년 3월 1일`, from the year's unit on. */
  private eastAsianDate(year: number): boolean {
    const rest = decoder.decode(this.bytes.slice(this.at, Math.min(this.limit, this.at + 15)));
    const [written, month, day] = /^[年년] ?(\d\d?)[月월] ?(\d\d?)[日일]/.exec(rest) ?? [];
    if (written === undefined) return false;
    // Each of the three units takes three bytes.
    this.at += written.length + 6;
    return this.setDate(year, Number(month), Number(day));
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
    if (gap !== SPACE && GAP_MARKS.has(gap)) this.at++;
    if (gap === COLON) this.take(COLON);
    while (this.at < start + 3 && this.take(SPACE));
    if (gap === CLOSE_BRACKET && !this.take(OPEN_BRACKET)) return false;
    if (this.peek() === LOWER_A && this.peek(1) === LOWER_T && this.peek(2) === SPACE) this.at += 3;
    else if ((this.peek() === AT || this.peek() === DASH || this.peek() === PIPE) && this.peek(1) === SPACE)
      this.at += 2;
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
    // With no date and no seconds, only `3:04PM` is surely a time.
    const sure = this.month !== ABSENT || (this.peek(1) === UPPER_M && isUpper(this.peek()) && !isLetter(this.peek(2)));
    if (!hasSeconds) return !dotted && this.digits === 2 && sure && this.setClock(hour, minute, 0);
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
}
