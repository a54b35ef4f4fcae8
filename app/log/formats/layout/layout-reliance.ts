import { MONTHS, WEEKDAYS } from '../../time/words.ts';
import type { Span } from '../format.ts';
import { Kind } from './layout.ts';
import type { TriedStep } from './layout-matcher.ts';
import { NO_FIT, afterDigits, afterLetters, afterLiteral, afterOpeners } from './line-scan.ts';

export const LOOKAHEAD = 2;
export const GAPS = ' \t';

const encoder = new TextEncoder();

export const isPlain = (character = ''): boolean => /[A-Za-z\d]/.test(character);

/** A stretch that a step passed with no regard to its length or its text, as long as that fits the extent. */
export interface Run extends Span {
  /** Undefined for digits. */
  stops?: string;
}

/**
 * What the steps that were tried on a line relied on, the failed ones included. Another line takes the same way through
 * the layout if it has the same pinned bytes, and something else in place of the runs.
 *
 * Beyond that, a step tells one space from several, and looks at up to `LOOKAHEAD` marks past a cut or a stop. Unless it is
 * pinned, it does not tell one letter or digit there from another.
 */
export class Reliance {
  readonly pinned = new Set<number>();
  /** Where some step starts or ends. No value spans one. */
  readonly cuts = new Set<number>();
  readonly runs: Run[] = [];
  time: TriedStep | undefined;

  constructor(
    private readonly line: string,
    private readonly messageStart: number,
  ) {}

  /** False when what the step relied on cannot be put in these terms. */
  add(tried: TriedStep): boolean {
    this.cuts.add(tried.from).add(tried.to);
    return tried.to === NO_FIT ? this.addFailed(tried) : this.addPassed(tried);
  }

  private pin(from: number, to: number): true {
    for (let at = from; at < Math.min(to, this.line.length); at++) {
      this.pinned.add(at);
      this.cuts.add(at).add(at + 1);
    }
    return true;
  }

  private run(start: number, end: number, stops?: string): true {
    this.runs.push({ start, end, stops });
    return true;
  }

  private addPassed(tried: TriedStep): boolean {
    const { line } = this;
    const { step, from, to } = tried;
    switch (step.kind) {
      case Kind.word:
      case Kind.text: {
        const follower = String.fromCharCode(...step.literal);
        const stop = follower.slice(0, 1);
        // A step looks further than usual to tell such a follower from a false start.
        if ((follower.length > LOOKAHEAD || isPlain(follower)) && line.slice(from, to).includes(stop)) return false;
        return this.run(from, to, stop + (step.kind === Kind.word ? GAPS : stop === '"' ? '\\' : ''));
      }
      case Kind.number:
        return this.run(from, to);
      case Kind.bracketed:
        return this.run(from, to, '[]');
      case Kind.prefix:
        return !isPlain(line[to - 1]) && this.run(from, to, ': ') && this.pin(to, line.indexOf(':  ', to) + 3);
      case Kind.time:
      case Kind.clock:
      case Kind.epoch:
        this.time ??= tried;
        return this.time.from === from && this.time.to === to;
      case Kind.level:
      case Kind.label:
      case Kind.status:
      case Kind.priority:
        return this.pinWord(from, to);
      case Kind.seek:
      case Kind.seekEpoch:
        return false;
      default:
        return this.pin(from, to);
    }
  }

  /** With what shows that the word ends there, and is not the start of a dotted name. */
  private pinWord(from: number, to: number): true {
    return this.pin(from, to + (this.line[to] === '.' ? 2 : 1));
  }

  /** The words of a header are few, but not those that start a message. */
  private pinHeaderWord(from: number, to: number): boolean {
    return to < this.messageStart && this.pinWord(from, to);
  }

  private addFailed({ step: { kind, literal }, from }: TriedStep): boolean {
    const { line } = this;
    const [bytes, end] = [encoder.encode(line), line.length];
    switch (kind) {
      case Kind.literal: {
        const after = (length: number): number => afterLiteral(bytes, from, end, literal.subarray(0, length));
        const fitting = literal.findIndex((_, at) => after(at + 1) === NO_FIT);
        return this.pin(from, after(fitting) + Number(isPlain(String.fromCharCode(literal[fitting]!))));
      }
      case Kind.bracketed:
        return line[from] !== '[';
      case Kind.level:
        return this.pinHeaderWord(
          from,
          afterDigits(bytes, afterLetters(bytes, afterOpeners(bytes, from, end), end), end),
        );
      case Kind.number:
      case Kind.letter:
      case Kind.label:
      case Kind.status:
      case Kind.priority:
        return this.pin(from, from + 1);
      case Kind.word:
        return !isPlain(line[from]);
      case Kind.time:
      case Kind.clock:
      case Kind.epoch: {
        const to = afterLetters(bytes, from, end);
        const isDateWord = [MONTHS, WEEKDAYS].some((words) => words.get(bytes, from, to));
        return !isPlain(line[from]) || (to > from && !isDateWord && this.pinHeaderWord(from, to));
      }
      default:
        return false;
    }
  }
}
