import { allOf, type Filter } from '../../log/filter/filter.ts';
import { resolveFilter } from '../../log/filter/resolve.ts';
import { MIB } from '../../log/limits.ts';
import type { Log, Pattern, QueryOptions } from '../../log/log.ts';
import { LEVELS } from '../../log/record.ts';
import { shortened } from '../outputs.ts';
import type { Result, VerbContext } from '../verb.ts';
import { withinTokens } from './tokens.ts';

const WHERE = 'level>=warn';
const LISTS_ALL = `aggregate {where: "${WHERE}", groupBy: "pattern"}`;
/** Finding the patterns of a larger log takes seconds, and the first call must answer at once. */
const MAX_BYTES = 256 * MIB;
const MAX_LISTED = 8;
const TEMPLATE_CHARS = 120;

/** The warnings and errors by pattern, most severe first, each with the times between which it was logged. */
export async function problems(
  { workspace, query }: VerbContext,
  tokens: number,
): Promise<Result | string | undefined> {
  const opened = workspace.logs.current.get();
  if (!opened) return undefined;
  const { log, zone } = opened;
  const { phase, levels, totalBytes, snapshot } = log.state.get();
  if (phase === 'failed' || !(levels.warn || levels.error || levels.fatal)) return undefined;
  const isCluster = snapshot !== undefined;
  if (phase === 'loading' || totalBytes > MAX_BYTES || isCluster) return `${LISTS_ALL} lists them.`;

  const { filter } = await resolveFilter(WHERE, log, { ...query, zone });
  const all = await log.patterns({ filter }, query);
  const severity = ({ level }: Pattern): number => LEVELS.indexOf(level ?? 'warn');
  const worst = all.toSorted((a, b) => severity(b) - severity(a)).slice(0, MAX_LISTED);
  const described = await Promise.all(worst.map((pattern) => describe(pattern, filter, log, query)));
  const patterns = withinTokens(described, tokens * 0.3);
  const more = all.length - patterns.length;
  return { patterns, more: more > 0 ? `${more}; ${LISTS_ALL} lists them` : undefined };
}

async function describe(pattern: Pattern, within: Filter, log: Log, query: QueryOptions): Promise<Result> {
  const { id, template, level, count, firstIndex, firstMs } = pattern;
  const filter = allOf(within, { kind: 'equals', field: 'pattern', value: id });
  const [last] = (await log.page({ filter, offset: count - 1, limit: 1, maxTextBytes: 1 }, query)).records;
  return {
    pattern: id,
    template: shortened(template, TEMPLATE_CHARS),
    level,
    count,
    firstRecordIndex: firstIndex,
    during: firstMs === null ? undefined : period(firstMs, last?.timeMs ?? firstMs),
  };
}

/** To the second, as an ISO 8601 interval whose end leaves out a date that is the same. */
function period(fromMs: number, toMs: number): string {
  const [from = '', to = ''] = [fromMs, toMs]
    .toSorted((a, b) => a - b)
    .map((ms) => new Date(ms).toISOString().replace(/\.\d+/, ''));
  if (from === to) return from;
  return `${from}/${to.slice(0, 11) === from.slice(0, 11) ? to.slice(11) : to}`;
}
