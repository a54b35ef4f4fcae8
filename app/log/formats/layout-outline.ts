import { LEVELS } from '../record.ts';
import type { Extent, FoundValue, HeaderOutline, Span } from './format.ts';
import { Kind, TIME_SLOT } from './layout.ts';
import type { LayoutMatcher, TriedStep } from './layout-matcher.ts';
import { NO_FIT, afterLiteral } from './line-scan.ts';

const GAPS = ' \t';
/** After these, a word or a number may be more of a time: its fraction, its zone or its year. */
const OPEN_TO_MORE_TIME = /^ ?[.,:+-]?\w?$/;

const encoder = new TextEncoder();

const isPlain = (character = ''): boolean => /[A-Za-z\d]/.test(character);

/** A stretch that a step passed with no regard to its length or its text, as long as that fits the extent. */
interface Run extends Span {
  /** Undefined for digits. */
  stops?: string;
}

/**
 * What the steps that were tried on a line relied on, the failed ones included. Another line takes the same way through
 * the layout if it has the same pinned bytes, and something else in place of the runs.
 *
 * A step looks past its end only as far as the next letter or digit. So every value starts with one of those, and the
 * punctuation before it is pinned.
 */
class Reliance {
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
        // Telling a false start from the follower would take more than the next letter or digit.
        if (isPlain(follower) && line.slice(from, to).includes(stop)) return false;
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

  private addFailed({ step: { kind, literal }, from }: TriedStep): boolean {
    const { line } = this;
    switch (kind) {
      case Kind.literal: {
        const bytes = encoder.encode(line);
        const after = (length: number): number => afterLiteral(bytes, from, bytes.length, literal.subarray(0, length));
        const fitting = literal.findIndex((_, at) => after(at + 1) === NO_FIT);
        return this.pin(from, after(fitting) + Number(isPlain(String.fromCharCode(literal[fitting]!))));
      }
      case Kind.bracketed:
        return line[from] !== '[';
      case Kind.level: {
        // The words of a header are few, but not those that start a message.
        const to = from + /^[[<("* ]*[A-Za-z]*\d*/.exec(line.slice(from))![0].length;
        return to < this.messageStart && this.pinWord(from, to);
      }
      case Kind.number:
      case Kind.letter:
      case Kind.label:
      case Kind.status:
      case Kind.priority:
        return this.pin(from, from + 1);
      case Kind.word:
      case Kind.time:
      case Kind.clock:
      case Kind.epoch:
        return !isPlain(line[from]);
      default:
        return false;
    }
  }
}

/** The value that starts with a letter or a digit at `start`. Undefined when no extent would end it by `limit`. */
function valueAt(line: string, runs: Run[], start: number, limit: number): (Span & { extent: Extent }) | undefined {
  const own = runs.filter((run) => run.start <= start && start < run.end);
  const atLimit = isPlain(line[limit]) ? '' : (line[limit] ?? '');
  const stops =
    own.length === 0 ? GAPS + atLimit : [...new Set(own.map((run) => run.stops).join('') + atLimit)].join('');
  const isNumber = own.some((run) => run.stops === undefined);
  let end = start;
  while (end < line.length && (isNumber ? /\d/.test(line[end]!) : !stops.includes(line[end]!))) end++;
  if (end === start || end > limit) return undefined;
  return { start, end, extent: isNumber ? { kind: 'digits' } : { kind: 'word', stops } };
}

/** The values up to the first one that no step looked into, or to the end of the line. */
function valuesOf(line: string, { pinned, cuts, runs, time }: Reliance): HeaderOutline['values'] | undefined {
  const ordered = [...cuts].sort((a, b) => a - b);
  if (time && ordered.some((cut) => cut > time.from && cut < time.to)) return undefined;
  const values: HeaderOutline['values'] = [];
  for (let at = 0; at < line.length;) {
    if (at === time?.from) {
      values.push({ start: at, end: time.to, extent: { kind: 'fixed', length: time.to - at } });
      at = time.to;
    } else if (pinned.has(at) || !isPlain(line[at])) at++;
    else {
      const limit = ordered.find((cut) => cut > at);
      const value = valueAt(line, runs, at, limit ?? line.length);
      if (!value) return undefined;
      values.push(value);
      if (limit === undefined) break;
      at = value.end;
    }
  }
  return values;
}

/** Describes the header of a line of ASCII by the way that it takes through the layout. */
export function layoutOutline(
  matcher: LayoutMatcher,
  line: string,
  decode: FoundValue['decode'],
): HeaderOutline | undefined {
  const steps = matcher.trace(encoder.encode(line));
  if (!steps) return undefined;
  const spans = matcher.spans.slice();
  const reliance = new Reliance(line, matcher.end);
  if (!steps.every((tried) => reliance.add(tried))) return undefined;
  const { time, cuts } = reliance;
  const values = valuesOf(line, reliance);
  if (!values || (time?.from ?? -1) !== spans[2 * TIME_SLOT]) return undefined;

  const readTime: FoundValue['readTime'] =
    time && ((bytes, start, end) => matcher.timeAt(time.step, bytes, start, end));
  const next = time && values.find(({ start }) => start >= time.to);
  return {
    values,
    find(field) {
      const slot = matcher.names.indexOf(field);
      return spans[2 * slot]! >= 0
        ? { start: spans[2 * slot]!, end: spans[2 * slot + 1]!, decode, readTime }
        : undefined;
    },
    isOpen: (values.at(-1)?.start ?? -1) >= Math.max(...cuts),
    messageStart: matcher.end,
    level: LEVELS[matcher.level - 1] ?? null,
    afterTime:
      next && OPEN_TO_MORE_TIME.test(line.slice(time.to, next.start)) ? { start: time.to, end: next.end } : undefined,
  };
}
