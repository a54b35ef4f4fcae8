import { z } from 'zod';
import { allOf, type Filter } from '../log/filter/filter.ts';

export const TABS = ['records', 'patterns', 'charts', 'topology', 'source', 'compare', 'reports'] as const;
export type Tab = (typeof TABS)[number];

/** Which records are meant. The parts are kept apart because a verb can change one and keep the others. */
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
export type Scope = z.infer<typeof scopeSchema>;
export const WHOLE_LOG: Scope = scopeSchema.parse({});

export const viewSchema = z.object({
  scope: scopeSchema.catch(WHOLE_LOG),
  /** The selected record's index. */
  selected: z.int().nullable().catch(null),
  tab: z.enum(TABS).catch('records'),
  /** Fields shown as columns, besides time, level and message. */
  columns: z.array(z.string()).catch([]),
  /** Each pane's own part of the view, such as the chart that is shown. */
  panes: z.record(z.string(), z.unknown()).catch({}),
});

/** What is shown, as plain data: back and forward, undo, links and reloads all restore one of these. */
export type View = z.infer<typeof viewSchema>;
export const FIRST_VIEW: View = viewSchema.parse({});

/** A scope's time bounds as a filter. */
export function timeFilter({ from, to }: Scope, untimed: 'keep' | 'drop'): Filter {
  if (from === null && to === null) return allOf();
  const during: Filter = { kind: 'during', fromMs: from ?? undefined, toMs: to ?? undefined };
  if (untimed === 'drop') return during;
  return { kind: 'or', filters: [during, { kind: 'not', filter: { kind: 'during' } }] };
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
