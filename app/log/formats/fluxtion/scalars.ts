import type { Span } from '../format.ts';

/** An integer too large for a double stays text. */
export type AuditValue = string | number | boolean | null;

const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?$/;
const WORDS = new Map<string, AuditValue>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['NaN', NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
]);
const ESCAPES: Record<string, string> = { '\\': '\\', '"': '"', n: '\n', r: '\r', t: '\t', 0: '\0' };

const isWordCharacter = (character = ''): boolean => /[\p{L}\p{N}]/u.test(character);

function isWhollyQuoted(text: string): boolean {
  return text[0] === '"' && new Quotes(text, true).closing(0) === text.length - 1;
}

/** `declared` says that the record declares quoted scalars, so that one wholly in quotes is decoded. */
export function textOf(raw: string, declared: boolean): string {
  const text = raw.trim();
  if (!declared || !isWhollyQuoted(text)) return text;
  return text
    .slice(1, -1)
    .replace(
      /\\(?:([\\"nrt0])|x([\da-fA-F]{2})|u([\da-fA-F]{4}))/g,
      (_, letter?: string, byte?: string, unit?: string) =>
        letter ? ESCAPES[letter]! : String.fromCharCode(Number.parseInt((byte ?? unit)!, 16)),
    );
}

export function valueOf(raw: string, declared: boolean): AuditValue {
  const text = raw.trim();
  if (WORDS.has(text)) return WORDS.get(text) as AuditValue;
  if (!NUMBER.test(text)) return textOf(text, declared);
  return /^[+-]?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? text : Number(text);
}

/** Finds which quotes in a text enclose something. An apostrophe, and a quote that never closes, do not. */
export class Quotes {
  private readonly exhausted = new Set<string>();

  constructor(
    private readonly text: string,
    private readonly declared: boolean,
  ) {}

  /** Where the quote at a position closes, or -1 when it opens nothing. */
  closing(open: number): number {
    const { text } = this;
    const quote = text[open]!;
    if ((quote !== '"' && quote !== "'") || this.exhausted.has(quote) || isWordCharacter(text[open - 1])) return -1;
    let crossedLine = false;
    for (let at = open + 1; at < text.length; at++) {
      const character = text[at];
      if (character === '\n') crossedLine = true;
      else if (character === '\\' && this.declared && quote === '"') at++;
      else if (character === quote) {
        if (!isWordCharacter(text[at + 1]) || (quote === '"' && !crossedLine)) return at;
        // On a later line, this is the start of another value.
        if (crossedLine && !isWordCharacter(text[at - 1])) return -1;
      }
    }
    this.exhausted.add(quote);
    return -1;
  }

  /** The first `mark` in a span that is outside brackets and quotes, or -1. */
  find(mark: string, { start, end }: Span): number {
    const { text } = this;
    for (let at = start, depth = 0; at < end; at++) {
      const character = text[at]!;
      if (depth === 0 && character === mark[0] && text.startsWith(mark, at)) return at;
      if (character === '(' || character === '[' || character === '{') depth++;
      else if (character === ')' || character === ']' || character === '}') depth = Math.max(0, depth - 1);
      else at = Math.max(at, this.closing(at));
    }
    return -1;
  }
}

export function trimmed(text: string, start: number, end: number): Span {
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return { start, end };
}
