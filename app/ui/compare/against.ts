import * as z from 'zod';
import type { Pane, Viewer } from '../../workspace/viewer.ts';

const againstSchema = z.object({
  against: z.enum(['rest', 'range', 'baseline']),
  range: z.object({ from: z.number().nullable(), to: z.number().nullable() }).optional(),
});

/** What the view is compared with. `range` is the other stretch of the same log. */
export type Against = z.infer<typeof againstSchema>;

export const comparePane = (view: Viewer): Pane<Against> =>
  view.pane('compare', againstSchema.catch({ against: 'rest' }));

export const showComparison = (view: Viewer, against: Against['against']): Promise<void> =>
  comparePane(view).show({ against }, { tab: 'compare' });
