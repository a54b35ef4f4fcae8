import type { Filter } from './filter.ts';
import type { Span } from './mistake.ts';

const MAX_SPANS = 200;
/** What one regular expression may cost on one text, in its worst case. */
const STEP_BUDGET = 500_000;

/**
 * The parts of a text that a filter's searches match, in order and not overlapping. Name the field that the text is the
 * value of to include the terms on that field.
 * Safe on the main thread: a regular expression is tried only on as much text as its worst case allows.
 */
export function highlights(filter: Filter, text: string, field?: string): Span[] {
  const merged: Span[] = [];
  for (const span of spansOf(filter, text, field).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else merged.push(span);
  }
  return merged;
}

function spansOf(filter: Filter, text: string, field: string | undefined): Span[] {
  if ('field' in filter && filter.field !== field) return [];
  switch (filter.kind) {
    case 'and':
    case 'or':
      return filter.filters.flatMap((part) => spansOf(part, text, field));
    case 'text':
      return find(literal(filter.text, 'giu'), text);
    case 'wildcard':
      return filter.parts.flatMap((part) => find(literal(part, 'g'), text));
    case 'regex':
    case 'matches':
      return find(new RegExp(filter.source, `${filter.flags}g`), text.slice(0, affordableLength(filter.source)));
    default:
      return [];
  }
}

function literal(text: string, flags: string): RegExp {
  return new RegExp(text.slice(0, 2000).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&') || '$^', flags);
}

function find(pattern: RegExp, text: string): Span[] {
  const spans: Span[] = [];
  if (text === '') return spans;
  for (const { index, 0: match } of text.matchAll(pattern)) {
    if (match !== '' && spans.push({ start: index, end: index + match.length }) === MAX_SPANS) break;
  }
  return spans;
}

/**
 * With k open repeats, backtracking over n characters takes up to n^(k+1) / (k+1)! steps, times the ways through the
 * expression's choices. A repeated group or a back-reference has no such bound, and gets no text at all.
 */
function affordableLength(source: string): number {
  const skeleton = source.replace(/\\[^1-9k]|\[(?:[^\\\]]|\\.)*\]/g, 'x').replace(/\(\?(?:[:=!]|<[=!]|<\w+>)/g, '(');
  if (/\\|\)[*+{]/.test(skeleton.replace(/\([^()*+?{|\\]*\)/g, 'x'))) return 0;
  const ways = waysThrough(skeleton) * 2 ** (skeleton.match(/(?<![*+?}])\?/g)?.length ?? 0);
  const power = 1 + (skeleton.match(/[*+]|\{\d+,|\{\d{3,}/g)?.length ?? 0);
  let steps = STEP_BUDGET / ways / Math.max(1, skeleton.length / 20);
  if (steps < 1) return 0;
  for (let factor = 2; factor <= power; factor++) steps *= factor;
  return power > 8 ? 0 : Math.max(0, Math.floor(steps ** (1 / power)) - power);
}

/** Alternatives add up, and groups in a row multiply. */
function waysThrough(skeleton: string): number {
  const open = [{ earlier: 0, current: 1 }];
  for (const char of `${skeleton})`) {
    const group = open.at(-1)!;
    if (char === '(') open.push({ earlier: 0, current: 1 });
    if (char === '|') [group.earlier, group.current] = [group.earlier + group.current, 1];
    if (char !== ')') continue;
    open.pop();
    if (open.length === 0) return group.earlier + group.current;
    open.at(-1)!.current *= group.earlier + group.current;
  }
  return Infinity;
}
