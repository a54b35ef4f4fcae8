import { groupBy } from './group-by.ts';
import type { Outline } from './outline.ts';

/** No program has this many messages that open with the same words and then go separate ways. */
const MOST_WAYS = 150;

/**
 * Finds stretches of free text of any length, such as what users searched for. Gives each outline that has one, with the
 * positions of its words there. All of `outlines` share their first `depth` words.
 */
export function freeText<Item extends Outline>(outlines: Item[], depth = 0): [Item, Set<number>][] {
  if (outlines.length < MOST_WAYS) return [];
  const going = outlines.filter(({ words }) => words.length > depth);
  const ways = groupBy(going, ({ words }) => words[depth]);
  if (depth === 0 || ways.length < MOST_WAYS) return ways.flatMap((way) => freeText(way, depth + 1));
  return withEndings(going, depth, 0);
}

/** Keeps the words after the free text, which many of the outlines end with. They all share their last `kept` words. */
function withEndings<Item extends Outline>(outlines: Item[], depth: number, kept: number): [Item, Set<number>][] {
  const ways = groupBy(outlines, ({ words }) => (words.length > depth + kept + 1 ? words.at(-1 - kept) : undefined));
  return ways.flatMap((way) => {
    const isEnding = way.length >= outlines.length / 4 && way[0]!.words.length > depth + kept + 1;
    if (isEnding && way.length >= MOST_WAYS / 4) return withEndings(way, depth, kept + 1);
    return way.map((outline): [Item, Set<number>] => {
      return [outline, new Set([...outline.words.keys()].slice(depth, outline.words.length - kept))];
    });
  });
}
