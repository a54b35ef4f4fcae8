import { allOf, type Filter } from '../filter/filter.ts';
import { termFor, writeField } from '../filter/write.ts';
import { EVENT_KEYS, LEVEL_KEYS, MESSAGE_KEYS, TIME_KEYS } from '../formats/keyed/well-known-keys.ts';
import type { FieldInfo, Groups, QueryOptions } from '../log.ts';
import { LEVELS, type FieldValue } from '../record.ts';
import {
  evidence,
  isConvincing,
  isNotable,
  scoreOf,
  severityWeight,
  type Finding,
  type Pair,
  type Side,
} from './change.ts';

/** A field is compared by how often each value occurs, or by its percentiles. */
export interface ComparedField {
  name: string;
  by: 'values' | 'percentiles';
}

/** Their content is compared under another name: as patterns, as `level` or as `event`. */
const RESTATED = new Set<string>([...TIME_KEYS, ...LEVEL_KEYS, ...MESSAGE_KEYS, ...EVENT_KEYS, 'file', 'pattern']);
const NAMES_ONE_THING = /(?:^|[._-])(?:[ptu]?id|uuid|port|seq|sequence|offset|line|time|timestamp|ts|at)$/i;
const NAMES_A_CODE = /(?:status|code|errno|version)$/i;
const FEW_VALUES = 8;
const MOST_VALUES = 400;
const TOP_VALUES = 50;
/** Among more values than `TOP_VALUES`, one must reach this share to be more than noise. */
const LEAST_SHARE = 0.02;
/** An id must have more records than one request usually does. */
const LEAST_COUNT = 20;
const NOTABLE_SHIFT = 1.25;

const wordsOf = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])/g, '_');

/** The fields worth comparing, most common first. Identifiers differ between any two runs, so only one log keeps them. */
export async function comparedFields({ before, after, options }: Pair): Promise<ComparedField[]> {
  const isOneLog = before.log === after.log;
  const known = new Map<string, FieldInfo>();
  for (const field of [...(await before.log.fields(options)), ...(await after.log.fields(options))]) {
    if (field.distinct >= (known.get(field.name)?.distinct ?? 0)) known.set(field.name, field);
  }
  const builtIn = ['level', 'event', ...(isOneLog && before.log.state.get().files.length > 1 ? ['file'] : [])];
  const logged = [...known.values()]
    .filter(({ name, type }) => type !== 'time' && !RESTATED.has(name))
    .sort((a, b) => b.share - a.share)
    .flatMap(({ name, type, distinct, examples }): ComparedField[] => {
      const isEpoch = examples.some((example) => typeof example === 'number' && example > 1e9);
      const words = wordsOf(name);
      const isIdentifier = NAMES_ONE_THING.test(words) && (isEpoch || !/[._-]time$/i.test(words));
      if (isIdentifier && !isOneLog) return [];
      const isMeasure = type === 'number' && !isIdentifier && distinct > FEW_VALUES && !NAMES_A_CODE.test(name);
      if (isMeasure) return [{ name, by: 'percentiles' }];
      const isProse = examples.some((example) => String(example).includes('\n'));
      return distinct <= MOST_VALUES && !isProse ? [{ name, by: 'values' }] : [];
    });
  return [...builtIn.map((name): ComparedField => ({ name, by: 'values' })), ...logged];
}

export async function valueChanges(pair: Pair, field: string): Promise<Finding[]> {
  const { options } = pair;
  const sides = [pair.before, pair.after];
  const tops = await Promise.all(sides.map((side) => groupsOf(side, field, TOP_VALUES, options)));
  const values = [...new Set(tops.flatMap(({ groups }) => groups.map(({ values: [value] }) => value ?? null)))];
  const isCut = tops.some(({ groupCount }) => groupCount > TOP_VALUES);
  const among: Filter = { kind: 'or', filters: values.map((value) => ({ kind: 'equals', field, value: `${value}` })) };
  const recount = ({ log, filter }: Side): Promise<Groups> =>
    groupsOf({ log, filter: allOf(filter, among) }, field, undefined, options);
  const [earlier, later] = (isCut ? await Promise.all(sides.map(recount)) : tops).map(
    ({ groups }) => new Map(groups.map(({ values: [value], count }) => [value, count])),
  );
  const isReplaced = values.every((value) => value === null || !earlier?.has(value) || !later?.has(value));

  return values.flatMap((value): Finding[] => {
    const [before, after] = [earlier?.get(value) ?? 0, later?.get(value) ?? 0];
    const [shareBefore, shareAfter] = [before / pair.before.total, after / pair.after.total];
    const g = evidence(before, pair.before.total, after, pair.after.total);
    if (value === null || !isConvincing(g) || !isNotable(shareAfter / shareBefore)) return [];
    if (isCut && Math.max(shareBefore, shareAfter) < LEAST_SHARE) return [];
    // Each request's records lie together, so any stretch of a log has ids that the rest lacks.
    if (
      (isCut || NAMES_ONE_THING.test(wordsOf(field))) &&
      Math.min(before, after) === 0 &&
      Math.max(before, after) < LEAST_COUNT
    )
      return [];
    const rises = shareAfter > shareBefore;
    // A field that shares no value between two logs, such as a host's name, describes the run more than its fault.
    const weight = isReplaced && pair.before.log !== pair.after.log ? 0.3 : rises ? risingWeight(field, value) : 0.5;
    const subject = termFor(field, value);
    const side = after > 0 ? 'after' : 'before';
    return [{ kind: 'value', subject, before, after, filter: subject, side, score: scoreOf(g, weight), rises }];
  });
}

function risingWeight(field: string, value: FieldValue): number {
  return field === 'level' ? severityWeight(LEVELS.find((level) => level === value) ?? null) ** 0.5 : 0.9;
}

function groupsOf(
  { log, filter }: Side,
  field: string,
  limit: number | undefined,
  options: QueryOptions,
): Promise<Groups> {
  return log.group({ filter, by: [field], limit }, options);
}

/** The figure of a numeric field that moved most convincingly, if any did. */
export async function percentileChanges({ before, after, options }: Pair, field: string): Promise<Finding[]> {
  const earlier = await before.log.stats({ filter: before.filter, field }, options);
  const later = await after.log.stats({ filter: after.filter, field }, options);
  const findings: Finding[] = [];
  for (const figure of ['p50', 'p90', 'p99', 'max'] as const) {
    const [was, is] = [earlier[figure], later[figure]];
    if (was === null || is === null) continue;
    const [low, high] = [Math.min(was, is), Math.max(was, is)];
    if (high - low <= Math.abs(low) * (NOTABLE_SHIFT - 1)) continue;

    // A true shift puts a different share of each side beyond the lower figure.
    const beyond: Filter = { kind: 'compare', field, comparison: '>', value: low };
    const a = await before.log.count({ filter: allOf(before.filter, beyond) }, options);
    const b = await after.log.count({ filter: allOf(after.filter, beyond) }, options);
    const g = evidence(Math.min(a, earlier.count), earlier.count, Math.min(b, later.count), later.count);
    if (!isConvincing(g)) continue;
    const size = low > 0 ? Math.min(1, Math.log2(high / low) / 2) : 0.5;
    findings.push({
      kind: 'percentile',
      subject: `${field} ${figure}`,
      before: was,
      after: is,
      filter: `${writeField(field)}>${low}`,
      side: is > was ? 'after' : 'before',
      score: scoreOf(g, 0.7 + 0.6 * size),
      rises: is > was,
    });
  }
  return findings.sort((x, y) => y.score - x.score).slice(0, 1);
}
