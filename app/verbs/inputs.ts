// Parameters that several verbs share.
import * as z from 'zod';
import { allOf, type Filter } from '../log/filter/filter.ts';
import type { Anchor } from '../log/log.ts';
import { recordAt } from '../log/records-at.ts';
import type { OpenedLog } from '../workspace/log-slot.ts';
import { resolveScope, type Scope, timeFilter } from '../workspace/scope.ts';
import { timeBound } from '../workspace/time-bound.ts';
import type { VerbContext } from './verb.ts';

/** Epoch milliseconds, an ISO time or an age such as `15m`. */
export const moment = z.union([z.number(), z.string()]);
export const recordIndex = z.int().nonnegative();

export const scopeInput = z.strictObject({
  where: z.string().nullish(),
  from: moment.nullish(),
  to: moment.nullish(),
  dimensions: z.array(z.string()).nullish(),
  text: z.string().nullish(),
});
export type ScopeInput = z.infer<typeof scopeInput>;

/** The records that a query is about. The view's own filter is no part of it. */
export const selectionShape = {
  where: z.string().optional().describe('Filter language, as in analyser_filter'),
  filter: scopeInput.optional().describe('As analyser_filter takes it'),
};

export const anchorShape = {
  recordIndex: recordIndex.optional(),
  byteOffset: z.int().nonnegative().optional(),
  file: z.string().optional().describe('With byteOffset, when the log has several files'),
  at: moment.optional().describe('The last record at or before this time'),
};
type AnchorInput = z.infer<z.ZodObject<typeof anchorShape>>;

/** A whole scope, in which what the input leaves out or clears matches everything. */
export async function toScope(input: ScopeInput, { log, zone }: OpenedLog): Promise<Scope> {
  const from = await timeBound(input.from, log, zone, 'start');
  const to = await timeBound(input.to, log, zone, 'end');
  if (from !== null && to !== null && from > to) throw new Error('`from` is later than `to`. Swap them, or clear one.');
  return { where: input.where ?? '', text: input.text ?? '', dimensions: input.dimensions ?? [], from, to };
}

/** The filter that `where` and `filter` mean together. Time bounds drop records that have no time. */
export async function selectedBy(
  { where, filter }: { where?: string; filter?: ScopeInput },
  { workspace, query }: VerbContext,
  opened: OpenedLog = workspace.logs.require(),
): Promise<Filter> {
  const scopes = await Promise.all([filter ?? {}, { where }].map((part) => toScope(part, opened)));
  const resolved = await Promise.all(scopes.map((scope) => resolveScope(scope, opened, query)));
  return allOf(...resolved.map(({ anyTime }) => anyTime), ...scopes.map((scope) => timeFilter(scope, 'drop')));
}

/** A view's scope as this caller's queries see it, which under a mask can differ from what the user sees. */
export async function shownBy(scope: Scope, { workspace, query }: VerbContext): Promise<Filter> {
  const { anyTime } = await resolveScope(scope, workspace.logs.require(), query);
  return allOf(anyTime, timeFilter(scope, 'keep'));
}

export function hasAnchor({ recordIndex: index, byteOffset, at }: Record<string, unknown>): boolean {
  return index !== undefined || byteOffset !== undefined || at !== undefined;
}

/** The index of the record at the input's one anchor. */
export async function anchoredAt(input: AnchorInput, { workspace, query }: VerbContext): Promise<number> {
  const { recordIndex: index, byteOffset, file, at } = input;
  if ([index, byteOffset, at].filter((given) => given !== undefined).length !== 1) {
    throw new Error('Give exactly one of recordIndex, byteOffset and at.');
  }
  const { log, zone } = workspace.logs.require();
  if (index !== undefined) return (await recordAt(log, index, { ...query, maxTextBytes: 1 })).index;
  const anchor: Anchor =
    byteOffset === undefined
      ? { kind: 'time', timeMs: (await timeBound(at, log, zone, 'start')) ?? 0 }
      : { kind: 'byte', byteOffset, file };
  const found = await log.locate(anchor, query);
  if (found !== null) return found;
  const why = anchor.kind === 'time' ? 'No record has a time' : `No record holds byte ${byteOffset}`;
  throw new Error(`${why}. Use recordIndex instead.`);
}
