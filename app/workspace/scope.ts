import * as z from 'zod';
import { allOf, type Filter } from '../log/filter/filter.ts';
import { resolveFilter } from '../log/filter/resolve.ts';
import { addTerm, quote, termFor } from '../log/filter/write.ts';
import type { QueryOptions } from '../log/log.ts';
import type { OpenedLog } from './log-slot.ts';

export const scopeSchema = z.object({
  /** In the filter language. */
  where: z.string().catch(''),
  /** Text that the raw record contains, ignoring case. */
  text: z.string().catch(''),
  /** Events, any of which may match. */
  dimensions: z.array(z.string()).catch([]),
  /** Inclusive bounds in epoch milliseconds. */
  from: z.number().nullable().catch(null),
  to: z.number().nullable().catch(null),
});

/** Which records are meant. The parts are kept apart because a verb can change one and keep the others. */
export type Scope = z.infer<typeof scopeSchema>;
export const WHOLE_LOG: Scope = scopeSchema.parse({});

export interface ResolvedScope {
  /** All of the scope but its time bounds. */
  anyTime: Filter;
  /** The same in the filter language. */
  text: string;
  /** Something that looked like syntax, such as a URL, was searched for as it stands. */
  searchedAsText: boolean;
}

export async function resolveScope(scope: Scope, opened: OpenedLog, options: QueryOptions): Promise<ResolvedScope> {
  const where = await resolveFilter(scope.where, opened.log, { ...options, zone: opened.zone });
  const filters = [where.filter];
  let { text } = where;
  if (scope.text !== '') {
    filters.push({ kind: 'text', text: scope.text });
    text = addTerm(text, quote(scope.text));
  }
  if (scope.dimensions.length > 0) {
    filters.push({ kind: 'or', filters: scope.dimensions.map((value) => ({ kind: 'equals', field: 'event', value })) });
    text = addTerm(text, scope.dimensions.map((value) => termFor('event', value)).join(' OR '));
  }
  return { anyTime: allOf(...filters), text, searchedAsText: where.searchedAsText };
}

/** A scope's time bounds. The view keeps records that have no time; figures about a period drop them. */
export function timeFilter({ from, to }: Pick<Scope, 'from' | 'to'>, untimed: 'keep' | 'drop'): Filter {
  if (from === null && to === null) return allOf();
  const during: Filter = { kind: 'during', fromMs: from ?? undefined, toMs: to ?? undefined };
  if (untimed === 'drop') return during;
  return { kind: 'or', filters: [during, { kind: 'not', filter: { kind: 'exists', field: 'time' } }] };
}
