import type { Gap, Outline } from './outline.ts';
import { HOLE } from './shape-table.ts';

const GAP_PART = /<\*>|[\p{L}_-]+|[^]/gu;
const PAIRS = ['()', '[]', '{}'];

/** An outline as a template. */
export function spell({ words, gaps }: Outline): string {
  return tidy(gaps.map((gap, i) => gap.text + (words[i] ?? '')).join(''));
}

/** What two gaps have in common at both ends, with a hole between. */
export function sharedGap(a: Gap, b: Gap): Gap {
  const varies = a.varies || b.varies;
  if (!varies || a.text.replaceAll(' ', '') === b.text.replaceAll(' ', '')) return { text: a.text, varies };
  const [left, right] = [a.text.match(GAP_PART) ?? [], b.text.match(GAP_PART) ?? []];
  const shortest = Math.min(left.length, right.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && left[head] === right[head]) head++;
  while (tail < shortest - head && left.at(-1 - tail) === right.at(-1 - tail)) tail++;
  const { start, end } = wholeBrackets(
    left.slice(0, head).join(''),
    left.slice(head, left.length - tail).join(''),
    left.slice(left.length - tail).join(''),
  );
  // A gap that one side lacks still keeps its words apart.
  const lead = start === '' && (a.text.startsWith(' ') || b.text.startsWith(' ')) ? ' ' : '';
  const trail = end === '' && (a.text.endsWith(' ') || b.text.endsWith(' ')) ? ' ' : '';
  return { text: tidy(lead + start + HOLE + end + trail), varies };
}

/** Widens a hole that would swallow one half of a pair of brackets, so that it takes the other half too. */
function wholeBrackets(start: string, hole: string, end: string): { start: string; end: string } {
  for (const [open = '', close = ''] of PAIRS) {
    const surplus = hole.split(open).length - hole.split(close).length;
    if (surplus > 0) end = end.slice(end.indexOf(close) + 1);
    if (surplus < 0 && start.includes(open)) start = start.slice(0, start.lastIndexOf(open));
  }
  return { start, end };
}

/** One hole for an address, a time, a version or a run of values. */
function tidy(text: string): string {
  return text.replace(/<\*>(?:[.:/@~+ -]*<\*>)+/g, HOLE);
}
