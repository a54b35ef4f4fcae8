import * as z from 'zod';
import { bindingSchema } from '../reports/binding.ts';
import { itemName } from '../reports/report.ts';
import { scopeSchema, WHOLE_LOG } from '../scope.ts';
import { TABS } from '../view.ts';
import { MAX_SPOTS, rowOf, spotSchema } from './targets.ts';

export const MAX_STEPS = 50;
export const STEP_CAPTION_CHARS = 600;

/** What a step leaves out stays as the step before had it. */
const stepViewSchema = z.object({
  tab: z.enum(TABS).optional(),
  filter: scopeSchema.optional(),
  record: z.int().nonnegative().nullish(),
  graph: z.string().optional(),
  /** A saved one. Null is the whole graph. */
  focus: z.string().nullish(),
  /** A file under a source root, with `:line` if it has one. */
  source: z.string().optional(),
});

const stepSchema = z.object({
  caption: z.string().max(STEP_CAPTION_CHARS, `A step's caption can have ${STEP_CAPTION_CHARS} characters.`),
  view: stepViewSchema.default({}),
  targets: z.array(spotSchema).max(MAX_SPOTS).default([]),
  /** The id of the last turn of the conversation that is shown with it. */
  conversationThrough: z.string().optional(),
});

/** Words that are only ever displayed. */
export const conversationSchema = z.object({
  version: z.literal(1).default(1),
  kind: z.string().optional(),
  turns: z.array(z.object({ id: z.string(), role: z.enum(['user', 'assistant']), text: z.string() })),
});

export const SPEAKERS = { user: 'Question, as written into the walk', assistant: 'Answer, as written into the walk' };

export const walkSchema = z.object({
  name: itemName,
  title: z.string().default(''),
  log: bindingSchema.optional(),
  steps: z.array(stepSchema).max(MAX_STEPS, `A walk can have ${MAX_STEPS} steps. Start another for the rest.`),
  conversation: conversationSchema.optional(),
});

export type Walk = z.infer<typeof walkSchema>;
export type Step = z.infer<typeof stepSchema>;
export type StepView = z.infer<typeof stepViewSchema>;
export type Turn = z.infer<typeof conversationSchema>['turns'][number];
type WholeView = StepView & Required<Pick<StepView, 'tab' | 'filter' | 'record'>>;

const TABS_IMPLIED = ['charts', 'topology', 'source', 'records'] as const;

/** The view of a step, which is the same from whichever step it is reached. */
export function viewAt({ steps }: Pick<Walk, 'steps'>, position: number): WholeView {
  return steps.slice(0, position + 1).reduce<WholeView>(
    (before, { view: { tab, filter = before.filter, record, graph, focus, source } }) => {
      const shows = { charts: graph, topology: focus, source, records: record };
      const implied = TABS_IMPLIED.find((name) => (shows[name] ?? null) !== null);
      return {
        tab: tab ?? implied ?? before.tab,
        filter,
        record: record === undefined ? before.record : record,
        graph: graph ?? before.graph,
        focus: focus === undefined ? before.focus : focus,
        source: source ?? before.source,
      };
    },
    { tab: 'records', filter: WHOLE_LOG, record: null },
  );
}

/** Each step with its whole view, so that it can be moved or its neighbour removed without changing what it shows. */
export function standingAlone(walk: Walk): Step[] {
  return walk.steps.map((step, position) => ({ ...step, view: viewAt(walk, position) }));
}

/** Whether a target means one record, and so nothing in another log. */
export function isOfRecord(target: string): boolean {
  return rowOf(target) !== undefined || target.startsWith('detail');
}

/** The conversation as far as this step, or the last one before it that says, has reached. */
export function turnsAt({ steps, conversation }: Walk, position: number): Turn[] {
  const through = steps.slice(0, position + 1).findLast((step) => step.conversationThrough)?.conversationThrough;
  const turns = conversation?.turns ?? [];
  if (steps.every((step) => !step.conversationThrough)) return turns;
  return turns.slice(0, turns.findIndex(({ id }) => id === through) + 1);
}
