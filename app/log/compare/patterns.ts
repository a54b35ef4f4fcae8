import { EVERYTHING } from '../filter/filter.ts';
import { termFor } from '../filter/write.ts';
import type { Pattern } from '../log.ts';
import { alignPatterns } from '../patterns/align.ts';
import { mostSevere } from '../patterns/severity.ts';
import { evidence, isConvincing, isNotable, scoreOf, severityWeight, type Finding, type Pair } from './change.ts';

/** A pattern that the sides share, with the patterns of each side that belong to it. */
interface Shared {
  template: string;
  before: Pattern[];
  after: Pattern[];
}

/** Being absent says nothing when the other side's rate would not have given even this many records. */
const LEAST_EXPECTED = 0.5;
const KIND_WEIGHTS = { new: 1.4, changed: 1, gone: 0.9 };

const countOf = (patterns: Pattern[]): number => patterns.reduce((sum, { count }) => sum + count, 0);

export async function patternChanges(pair: Pair): Promise<Finding[]> {
  const shared = await sharedPatterns(pair);
  const growth = pair.after.total / pair.before.total;
  const usualGrowth = medianGrowth(shared) ?? growth;

  return shared.flatMap((pattern): Finding[] => {
    const [before, after] = [countOf(pattern.before), countOf(pattern.after)];
    const kind = before === 0 ? 'new' : after === 0 ? 'gone' : 'changed';
    const side = kind === 'gone' ? 'before' : 'after';
    const level = mostSevere(pattern[side].map((own) => own.level));
    const g = evidence(before, pair.before.total, after, pair.after.total);
    const ratio = after / before;
    const isTelling = {
      new: after / growth >= LEAST_EXPECTED || level === 'error' || level === 'fatal',
      gone: before * growth >= LEAST_EXPECTED,
      // A flood of one message lowers the share of every other, though those go on as they did.
      changed: isConvincing(g) && isNotable(ratio / growth) && isNotable(ratio / usualGrowth),
    }[kind];
    if (!isTelling) return [];

    const rises = ratio > growth;
    const score = scoreOf(g, KIND_WEIGHTS[kind] * (rises ? severityWeight(level) : 1));
    const filter = pattern[side].map(({ id }) => termFor('pattern', id)).join(' OR ');
    return [{ kind, subject: pattern.template, before, after, level: level ?? undefined, filter, side, score, rises }];
  });
}

async function sharedPatterns({ before, after, options }: Pair): Promise<Shared[]> {
  const sides = { before, after };
  const wholes = before.log === after.log ? [] : [before.log, after.log];
  const lists = await Promise.all(wholes.map((log) => log.patterns({ filter: EVERYTHING }, options)));
  const alignments = await alignPatterns(lists, options.signal);

  const shared = new Map<string, Shared>();
  for (const [i, name] of (['before', 'after'] as const).entries()) {
    const { log, filter } = sides[name];
    for (const own of await log.patterns({ filter }, options)) {
      const { id, template } = alignments[i]?.get(own.id) ?? own;
      const pattern = shared.get(id) ?? { template, before: [], after: [] };
      pattern[name].push(own);
      shared.set(id, pattern);
    }
  }
  return [...shared.values()];
}

/** By what factor the typical pattern's count grew; undefined when too few patterns are common to tell. */
function medianGrowth(shared: Shared[]): number | undefined {
  const counts = shared.map(({ before, after }) => [countOf(before), countOf(after)] as const);
  const ratios = counts.filter((both) => Math.min(...both) >= 5).map(([before, after]) => after / before);
  return ratios.length >= 3 ? ratios.sort((a, b) => a - b)[ratios.length >> 1] : undefined;
}
