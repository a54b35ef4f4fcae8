import * as z from 'zod';
import { proposedItem } from '../../workspace/setup/proposals.ts';
import { outcomesOf } from '../context/setup-sections.ts';
import { defineVerb } from '../verb.ts';

export const propose = defineVerb({
  name: 'propose',
  description:
    'Offer set-up that the user accepts item by item in a banner: paths inside the project, or one starter app alone. It does not wait: context.proposals has the outcome.',
  input: z.strictObject({ summary: z.string().min(1).max(500), items: z.array(proposedItem).min(1).max(10) }),
  hostedOnly: true,
  effect({ items }, { hasWindow }) {
    if (!hasWindow) throw new Error('An offer needs a window, and there is none. Say it in your reply instead.');
    for (const { kind, path, starter } of items) {
      const isStarter = kind === 'starter';
      if (isStarter && items.length > 1) throw new Error('A starter must be the only item. Offer it by itself.');
      if (isStarter === (starter === undefined) || isStarter === (path !== undefined)) {
        throw new Error(`Give a ${kind} item ${isStarter ? 'starter and no path' : 'path and no starter'}.`);
      }
    }
    return 'view';
  },
  async run({ summary, items }, { workspace }) {
    const offered = await workspace.proposals.offer(summary, items);
    return { items: outcomesOf(offered), next: 'Tell the user that the offer waits at the top of the window.' };
  },
});
