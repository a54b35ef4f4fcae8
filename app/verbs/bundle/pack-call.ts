// `report {bundle}`.
import * as z from 'zod';
import { BUNDLE_EXTENSION, isBundleName } from '../../workspace/bundles/file-name.ts';
import { moment, selectedBy } from '../inputs.ts';
import { type Approval, quoted, type Result, type VerbContext, withinBudget } from '../verb.ts';
import { bundleMask } from './mask.ts';

export const bundleInput = z
  .strictObject({
    path: z.string().refine(isBundleName, `End it with ${BUNDLE_EXTENSION}, as in outage${BUNDLE_EXTENSION}.`),
    notes: z.string().optional(),
    where: z.string().optional(),
    from: moment.optional(),
    to: moment.optional(),
  })
  .describe(`Packs the masked log, or part, with all work on it, as a signed NAME${BUNDLE_EXTENSION}`);
type BundleInput = z.infer<typeof bundleInput>;

export function bundleApproval({ path, where, from, to }: BundleInput): Approval {
  const isExcerpt = Boolean(where) || from !== undefined || to !== undefined;
  return {
    action: `pack ${isExcerpt ? 'part of the log' : 'the whole log'} into the evidence bundle ${quoted(path)}`,
    consequence: 'A new file in the exchange folder holds it, with secrets masked, and your charts, reports and flags.',
  };
}

export async function runBundle({ path, notes, ...scope }: BundleInput, context: VerbContext): Promise<Result> {
  const { workspace, query, budgetChars } = context;
  await workspace.exchange.plan(path);
  const filter = await selectedBy({ filter: scope }, context);
  const mask = bundleMask(workspace);
  const { zip, records, leftOut } = await workspace.bundles.pack({ filter, notes, mask, signal: query.signal });
  query.signal.throwIfAborted();
  const listed = withinBudget(leftOut, budgetChars);
  return {
    ...(await workspace.exchange.write(path, zip)),
    records,
    masked: true,
    leftOut: listed.length > 0 ? listed : undefined,
    moreLeftOut: leftOut.length - listed.length || undefined,
  };
}
