import * as z from 'zod';
import { scopeSchema, WHOLE_LOG } from './scope.ts';

export const TABS = ['records', 'patterns', 'charts', 'topology', 'source', 'compare', 'reports'] as const;
export type Tab = (typeof TABS)[number];

export const viewSchema = z.object({
  scope: scopeSchema.catch(WHOLE_LOG),
  /** The selected record's index. */
  selected: z.int().nonnegative().nullable().catch(null),
  tab: z.enum(TABS).catch('records'),
  /** Fields shown as columns, besides time, level and message. */
  columns: z.array(z.string()).catch([]),
  /** Each pane's own part of the view, such as the chart that is shown. */
  panes: z.record(z.string(), z.unknown()).catch({}),
});

/** What is shown, as plain data: back and forward, undo, links and reloads all restore one of these. */
export type View = z.infer<typeof viewSchema>;
export const FIRST_VIEW: View = viewSchema.parse({});

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
