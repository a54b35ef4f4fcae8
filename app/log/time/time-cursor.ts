import {
  CLOSE_PARENTHESIS,
  COLON,
  COMMA,
  DASH,
  DOT,
  LOWER_A,
  LOWER_M,
  LOWER_P,
  LOWER_Z,
  OPEN_PARENTHESIS,
  PLUS,
  SLASH,
  SPACE,
  UNDERSCORE,
  isDigit,
  isLetter,
  isUpper,
} from './ascii.ts';
import { HOUR_MS, MINUTE_MS } from './calendar.ts';
import { ZONE_AREAS, ZONE_WORDS } from './words.ts';
import { zoneOf, type Zone } from './zone.ts';

const NANOS_PER_DIGIT = [1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1];

const MAX_ZONE_BYTES = 40;
const MAX_ZONE_NAMES = 1000;

const decoder = new TextDecoder();
/** Null for a name that is no zone's. */
const namedZones = new Map<string, Zone | null>();

function zoneNamed(name: string): Zone | undefined {
  if (!namedZones.has(name) && namedZones.size < MAX_ZONE_NAMES) {
    try {
      namedZones.set(name, zoneOf(name));
    } catch {
      namedZones.set(name, null);
    }
  }
  return namedZones.get(name) ?? undefined;
}

/** A cursor over a written time, which reads what may follow its seconds. Its fields describe the last text given. */
export class TimeCursor {
  /** Where the text that has been understood ends. */
  at = 0;
  /** Whole seconds since midnight. */
  seconds = 0;
  nanos = 0;
  fractionDigits = 0;
  /** NaN when no zone is stated. */
  offsetMs = NaN;
  /** Every meaning, in hours, of a zone word that has several. */
  zoneMeanings: number[] | undefined;
  namedZone: Zone | undefined;

  protected bytes: Uint8Array = new Uint8Array();
  protected limit = 0;
  /** How many digits the last number had. */
  protected digits = 0;

  point(bytes: Uint8Array, at: number, limit: number): void {
    this.bytes = bytes;
    this.at = at;
    this.limit = limit;
    this.nanos = this.fractionDigits = 0;
    this.offsetMs = NaN;
    this.zoneMeanings = this.namedZone = undefined;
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
    if ((this.peek() | 32) === LOWER_Z && !isLetter(this.peek(1))) {
      this.at++;
      this.offsetMs = 0;
      return;
    }
    this.halfDay();
    this.zone();
  }

  protected peek(ahead = 0): number {
    return this.at + ahead < this.limit ? this.bytes[this.at + ahead]! : 0;
  }

  protected take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.at++;
    return true;
  }

  protected number(): number {
    const { bytes, limit } = this;
    let { at } = this;
    let value = 0;
    for (; at < limit && isDigit(bytes[at]!); at++) value = value * 10 + bytes[at]! - 48;
    this.digits = at - this.at;
    this.at = at;
    return value;
  }

  private halfDay(): void {
    const gap = this.spaceBytes(0);
    const half = this.peek(gap) | 32;
    if ((half !== LOWER_A && half !== LOWER_P) || this.seconds >= 13 * 3600) return;
    // `PM`, `p.m.` or `p. m.`
    const isDotted = this.peek(gap + 1) === DOT;
    const m = isDotted ? gap + 2 + this.spaceBytes(gap + 2) : gap + 1;
    if ((this.peek(m) | 32) !== LOWER_M || isLetter(this.peek(m + 1))) return;
    this.seconds = (this.seconds % 43_200) + (half === LOWER_P ? 43_200 : 0);
    this.at += isDotted && this.peek(m + 1) === DOT ? m + 2 : m + 1;
  }

  /** Recent Java, browsers and Windows write no-break spaces in a time. */
  private spaceBytes(ahead: number): number {
    const byte = this.peek(ahead);
    if (byte === 0xe2) return this.peek(ahead + 2) === 0xaf ? 3 : 0;
    return byte === SPACE ? 1 : byte === 0xc2 && this.peek(ahead + 1) === 0xa0 ? 2 : 0;
  }

  /** `+02:00`, `CEST`, `GMT+2`, `Europe/Berlin`, Go's `+0200 CEST`, or `(UTC+02:00)`. */
  protected zone(): void {
    const before = this.at;
    this.take(SPACE);
    if (this.offset(2)) {
      const afterOffset = this.at;
      if (!(this.take(SPACE) && this.zoneWord())) this.at = afterOffset;
      return;
    }
    const isEnclosed = this.take(OPEN_PARENTHESIS);
    if (this.namedOffset() && (!isEnclosed || this.take(CLOSE_PARENTHESIS))) return;
    this.at = before;
    this.offsetMs = NaN;
    this.zoneMeanings = this.namedZone = undefined;
  }

  private namedOffset(): boolean {
    const meanings = this.zoneWord();
    if (!meanings) return this.zoneName();
    this.offsetMs = meanings[0]! * HOUR_MS;
    if (meanings.length > 1) this.zoneMeanings = meanings;
    else if (this.offsetMs === 0) this.offset(1);
    return true;
  }

  private zoneName(): boolean {
    if (!isUpper(this.peek()) || isUpper(this.peek(1))) return false;
    let length = 1;
    while (length < 11 && isLetter(this.peek(length))) length++;
    if (this.peek(length) !== SLASH || !ZONE_AREAS.get(this.bytes, this.at, this.at + length)) return false;
    const rest = decoder.decode(this.bytes.slice(this.at, Math.min(this.limit, this.at + MAX_ZONE_BYTES)));
    const [name] = /^[\w/+-]+/.exec(rest)!;
    this.namedZone = zoneNamed(name);
    if (this.namedZone) this.at += name.length;
    return this.namedZone !== undefined;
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
