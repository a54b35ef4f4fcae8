export type SecretKind = 'PRIVATE_KEY' | 'TOKEN' | 'JWT' | 'SECRET' | 'EMAIL' | 'IP' | 'USER';

/** A stretch of text to replace. */
export interface Span {
  start: number;
  end: number;
  /** Left out when the text's own shape should decide, so that a secret has one name wherever it is met. */
  kind?: SecretKind;
  /** What to put on each side of the placeholder: a JSON number has to become a string. */
  quote?: string;
}

/** Every match of a global pattern. Unlike `matchAll`, this does not copy the pattern on each call. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** The span of each match, or of its one capturing group, which must end where the match ends. */
export function spansOf(pattern: RegExp, text: string, kind?: SecretKind): Span[] {
  return matchesOf(pattern, text).map((match) => {
    const end = match.index + match[0].length;
    return { start: end - (match[1] ?? match[0]).length, end, kind };
  });
}

export function shift(span: Span, offset: number): Span {
  return { ...span, start: span.start + offset, end: span.end + offset };
}

/** Sorts spans and joins those that overlap. Of two equal spans the earlier in the list is kept. */
export function joinOverlaps(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push({ ...span });
  }
  return joined;
}
