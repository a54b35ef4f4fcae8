import { distance } from 'fastest-levenshtein';

/** A part of a text, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

const CONTEXT_CHARS = 50;

/** A mistake in something typed. `message` draws its place under the text; `reason` is the sentence alone. */
export class Mistake extends Error implements Span {
  readonly reason: string;
  readonly start: number;
  readonly end: number;

  constructor(reason: string, text: string, { start, end }: Span) {
    const from = Math.max(0, start - CONTEXT_CHARS);
    const width = Math.min(Math.max(1, end - start), CONTEXT_CHARS);
    const excerpt = text.slice(from, start + width + CONTEXT_CHARS).replace(/\p{Cc}/gu, ' ');
    super(`${reason}\n  ${excerpt}\n  ${' '.repeat(start - from)}${'^'.repeat(width)}`);
    this.reason = reason;
    this.start = start;
    this.end = end;
  }
}

export class FilterError extends Mistake {}

/** The name that was most likely meant. Case is ignored, and `status` is near `http.status`. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const lower = typed.toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, typed.length / 3) + 1;
  for (const name of names) {
    const whole = name.toLowerCase();
    const leaf = whole.slice(whole.lastIndexOf('.') + 1);
    const abbreviates = lower.length >= 3 && leaf.startsWith(lower);
    const edits = Math.min(distance(lower, whole), distance(lower, leaf) + 0.5, abbreviates ? 1.75 : Infinity);
    if (edits < least && edits < typed.length) [nearest, least] = [name, edits];
  }
  return nearest;
}

/** Says that a log has no such field, and which one was probably meant. */
export function noSuchField(typed: string, names: readonly string[]): string {
  const nearest = nearestName(typed, names);
  if (nearest !== undefined) return `No field "${typed}". Did you mean "${nearest}"?`;
  const rest = names.length > 12 ? ` and ${names.length - 12} more` : '';
  return `No field "${typed}". This log has ${names.slice(0, 12).join(', ')}${rest}.`;
}
