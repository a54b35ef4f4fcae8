import { isUpper } from '../../time/ascii.ts';
import { Assumed, type TimeReader } from '../../time/time-reader.ts';
import { Kind, TIME_SLOT, compileLayout, type Layout, type Step } from './layout.ts';
import { NO_LEVEL, levelAt, statusLevel } from '../levels.ts';
import {
  NO_FIT,
  afterBrackets,
  afterCapitals,
  seekLabel,
  afterDigits,
  afterLetters,
  afterLiteral,
  afterOpeners,
  afterRule,
  afterText,
  afterWord,
  continuesName,
  isGap,
  readLikelyEpoch,
  seekTime,
} from './line-scan.ts';

/** A time is read with no line's end at hand. A line break stops it, and nothing that belongs to it is further on than this. */
const TIME_LOOKAHEAD_BYTES = 48;

export interface TriedStep {
  step: Step;
  from: number;
  /** `NO_FIT` when it failed. */
  to: number;
}

/** Passes the zeros that a crash or a truncation leaves, and the byte order mark of a file that was joined on. */
function afterLeftovers(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && bytes[at] === 0) at++;
  return at + 3 < end && bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf ? at + 3 : at;
}

/** Fits lines to a layout, in their bytes. Its fields describe the last line that it was given. */
export class LayoutMatcher {
  readonly names: readonly string[];
  /** The start and the end of each named field; the start is -1 for one that is absent. */
  readonly spans: Int32Array;
  timeMs = NaN;
  level = NO_LEVEL;
  /** Where the header ends. */
  end = 0;
  /** False when the line fitted up to its time but not to the end of the layout. */
  complete = false;

  private tried: TriedStep[] | undefined;
  private readonly parts: Step[][][];
  private readonly guests: Step[][][][];

  /** `guests` are the layouts of other programs that write to the same file. A line must fit one of those in full. */
  constructor(
    layout: Layout,
    readonly times: TimeReader,
    guests: Layout[] = [],
  ) {
    const { names, parts } = compileLayout(layout);
    this.guests = guests.map((guest) => compileLayout(guest, names).parts);
    this.names = names;
    this.parts = parts;
    this.spans = new Int32Array(names.length * 2);
  }

  /** Whether the line starts a record. One that has its time in the right place does, whatever follows. */
  match(bytes: Uint8Array, start: number, end: number): boolean {
    if (this.fitAny(bytes, start, end)) return true;
    const after = afterLeftovers(bytes, start, end);
    return after > start && this.fitAny(bytes, after, end);
  }

  private fitAny(bytes: Uint8Array, start: number, end: number): boolean {
    const { guests } = this;
    for (let index = 0; index < guests.length; index++) {
      if (this.fit(guests[index]!, bytes, start, end) && this.complete) return true;
    }
    return this.fit(this.parts, bytes, start, end);
  }

  /** Matches a line, and if it fits in full, gives every step that was tried. */
  trace(line: Uint8Array): TriedStep[] | undefined {
    const tried: TriedStep[] = (this.tried = []);
    const fits = this.fitAny(line, 0, line.length) && this.complete;
    this.tried = undefined;
    return fits ? tried : undefined;
  }

  /** The time that this step reads at `start`, or NaN unless that ends at `end`. */
  timeAt({ kind }: Step, bytes: Uint8Array, start: number, end: number): number {
    return this.time(kind, bytes, start, end + TIME_LOOKAHEAD_BYTES) === end ? this.timeMs : NaN;
  }

  private fit(parts: Step[][][], bytes: Uint8Array, start: number, end: number): boolean {
    const { spans } = this;
    for (let slot = 0; slot < spans.length; slot += 2) spans[slot] = -1;
    this.timeMs = NaN;
    this.level = NO_LEVEL;
    let at = start;
    for (let index = 0; index < parts.length; index++) {
      const alternatives = parts[index]!;
      const { level } = this;
      let next = this.run(alternatives[0]!, bytes, at, end);
      for (let tried = 1; next === NO_FIT && tried < alternatives.length; tried++) {
        this.forget(at, level);
        next = this.run(alternatives[tried]!, bytes, at, end);
      }
      if (next === NO_FIT) return this.salvage(bytes, at, end, level);
      at = next;
    }
    this.end = at;
    return (this.complete = true);
  }

  private salvage(bytes: Uint8Array, at: number, end: number, levelBefore: number): boolean {
    if (this.spans[2 * TIME_SLOT]! < 0) return false;
    const timeEnd = this.spans[2 * TIME_SLOT + 1]!;
    this.end = timeEnd > at ? afterRule(bytes, timeEnd, end) : at;
    this.forget(Math.max(at, timeEnd), timeEnd > at ? this.level : levelBefore);
    this.complete = false;
    return true;
  }

  /** Drops the fields that were found from a position on. */
  private forget(from: number, level: number): void {
    const { spans } = this;
    for (let slot = 0; slot < spans.length; slot += 2) if (spans[slot]! >= from) spans[slot] = -1;
    if (spans[2 * TIME_SLOT]! < 0) this.timeMs = NaN;
    this.level = level;
  }

  private run(steps: Step[], bytes: Uint8Array, at: number, end: number): number {
    const { spans } = this;
    for (let index = 0; index < steps.length; index++) {
      const { kind, slot, literal } = steps[index]!;
      const from = at;
      let start = at;
      let trim = 0;
      switch (kind) {
        case Kind.literal:
          at = afterLiteral(bytes, at, end, literal);
          break;
        case Kind.rule:
          at = afterRule(bytes, at, end);
          break;
        case Kind.word:
          at = afterWord(bytes, at, end, literal);
          break;
        case Kind.text:
          at = afterText(bytes, at, end, literal);
          break;
        case Kind.bracketed:
          at = afterBrackets(bytes, at, end);
          trim = 1;
          break;
        case Kind.time:
        case Kind.clock:
        case Kind.epoch:
          at = this.time(kind, bytes, at, end);
          break;
        case Kind.level:
          start = afterOpeners(bytes, at, end);
          at = this.levelWord(bytes, start, end);
          break;
        case Kind.impliedLevel:
          this.level = levelAt(literal, 0, literal.length);
          break;
        case Kind.from:
          break;
        case Kind.to:
          start = spans[2 * slot]!;
          break;
        default:
          at = this.rareStep(kind, bytes, at, end);
      }
      this.tried?.push({ step: steps[index]!, from, to: at });
      if (at === NO_FIT) return NO_FIT;
      if (slot >= 0 && (at > start || kind === Kind.from)) {
        spans[2 * slot] = start + trim;
        spans[2 * slot + 1] = at - trim;
      }
    }
    return at;
  }

  private time(kind: number, bytes: Uint8Array, at: number, end: number): number {
    const { times } = this;
    const timeMs = kind === Kind.epoch ? readLikelyEpoch(times, bytes, at, end) : times.read(bytes, at, end);
    if (Number.isNaN(timeMs) || (kind === Kind.time && times.assumed & Assumed.date)) return NO_FIT;
    this.timeMs = timeMs;
    return times.end;
  }

  private levelWord(bytes: Uint8Array, start: number, end: number): number {
    const at = afterDigits(bytes, afterLetters(bytes, start, end), end);
    const level =
      at - start < 3 || continuesName(bytes, at, end) || bytes[start]! < 65 ? NO_LEVEL : levelAt(bytes, start, at);
    if (level === NO_LEVEL) return NO_FIT;
    this.level = level;
    return at;
  }

  private rareStep(kind: number, bytes: Uint8Array, start: number, end: number): number {
    if (kind === Kind.prefix) return seekLabel(bytes, start, end);
    if (kind === Kind.seek || kind === Kind.seekEpoch) {
      return isGap(bytes[start]!) ? NO_FIT : seekTime(this.times, bytes, start, end, kind === Kind.seekEpoch);
    }
    if (kind === Kind.letter) {
      const level = start < end && isUpper(bytes[start]!) ? levelAt(bytes, start, start + 1) : NO_LEVEL;
      if (level === NO_LEVEL) return NO_FIT;
      this.level = level;
      return start + 1;
    }
    const at = kind === Kind.label ? afterCapitals(bytes, start, end) : afterDigits(bytes, start, end);
    if (at <= start) return NO_FIT;
    if (kind === Kind.label) this.level = levelAt(bytes, start, at);
    else if (kind === Kind.priority) this.level = levelAt(bytes, start, at, 'priority');
    else if (kind === Kind.status) this.level = statusLevel(bytes, start, at);
    return at;
  }
}
