import * as z from 'zod';
import { compare, type Comparison, setApart } from '../../log/compare/compare.ts';
import { type ScopeInput, scopeInput, selectedBy } from '../inputs.ts';
import { shortened } from '../outputs.ts';
import { type Result, type VerbContext, withinBudget } from '../verb.ts';

const DEFAULT_LIMIT = 15;
const MAX_SUBJECT_CHARS = 300;

export const compareInput = z
  .union([z.enum(['rest', 'baseline']), scopeInput])
  .describe(
    'Instead of groups, what differs, most telling first: from the rest of the log, from the baseline log, or from another filter (an earlier time range)',
  );

interface Input {
  compare: z.infer<typeof compareInput>;
  where?: string;
  filter?: ScopeInput;
  limit?: number;
}

/** How the selected records differ from those that `compare` names. */
export async function describeComparison(input: Input, context: VerbContext): Promise<Result> {
  const { totals, changes, skippedFields } = await runComparison(input, context);
  const first = changes.slice(0, input.limit ?? DEFAULT_LIMIT).map(({ subject, filter, side, ...change }) => ({
    ...change,
    subject: shortened(subject, MAX_SUBJECT_CHARS),
    where: filter === subject || (side === 'before' && input.compare === 'baseline') ? undefined : filter,
  }));
  const listed = withinBudget(first, context.budgetChars);
  const leftOut = changes.length - listed.length;
  return {
    totals,
    changes: listed,
    skippedFields: skippedFields.length > 0 ? skippedFields.length : undefined,
    note: `after is the selection; before is what it was compared with. A value's subject is its filter.${leftOut > 0 ? ` ${leftOut} lesser changes were left out: raise limit.` : ''}`,
  };
}

async function runComparison(input: Input, context: VerbContext): Promise<Comparison> {
  const { logs, baseline } = context.workspace;
  const { log } = logs.require();
  const after = { log, filter: await selectedBy(input, context) };
  if (input.compare === 'rest') return setApart(log, { selection: after.filter }, context.query);
  if (input.compare !== 'baseline') {
    return compare({ log, filter: await selectedBy({ filter: input.compare }, context) }, after, context.query);
  }
  const other = baseline.current.get();
  if (!other) throw new Error('No baseline log is open. Call open with baseline first.');
  const { from: _from, to: _to, ...anyTime } = input.filter ?? {};
  const filter = await selectedBy({ where: input.where, filter: anyTime }, context, other);
  return compare({ log: other.log, filter }, after, context.query);
}
