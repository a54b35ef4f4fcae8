import * as z from 'zod';
import { MAX_SPOTS, type Spot, spotSchema, TARGET_FORMS, toTarget } from '../../workspace/pointing/targets.ts';
import { defineVerb } from '../verb.ts';

const input = z.strictObject({
  ...spotSchema.partial().shape,
  targets: z.array(spotSchema).min(1).max(MAX_SPOTS).optional(),
  add: z.boolean().optional().describe('Keep those lit'),
  clear: z.boolean().optional().describe('All, or target'),
});

export const spotlight = defineVerb({
  name: 'spotlight',
  description: `Dim the user's window and point at things, with numbered captions, until the view changes. Targets: ${TARGET_FORMS}.`,
  input,
  effect(given, { pointing }) {
    pointing.requireStage();
    for (const { target } of spotsOf(given)) toTarget(target);
    return 'view';
  },
  async run(given, { workspace: { pointing }, query }) {
    const spots = spotsOf(given);
    if (!given.clear) await pointing.light(spots, { add: given.add, signal: query.signal });
    else if (spots.length === 0) pointing.clear();
    else for (const { target } of spots) pointing.clear(target);
    return { lit: pointing.lit.get().map(({ target }, at) => ({ n: at + 1, target })) };
  },
});

function spotsOf({ target, caption, targets, clear }: z.infer<typeof input>): Spot[] {
  if (target !== undefined && targets) throw new Error('Give target or targets, not both.');
  if (target === undefined && !targets && !clear) throw new Error('Give a target with its caption, targets, or clear.');
  return targets ?? (target === undefined ? [] : [{ target, caption }]);
}
