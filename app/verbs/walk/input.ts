import * as z from 'zod';
import { recordsAt } from '../../log/records-at.ts';
import { isLasting, MAX_SPOTS, rowOf, spotSchema, toTarget } from '../../workspace/pointing/targets.ts';
import { conversationSchema, MAX_STEPS, type Step, STEP_CAPTION_CHARS } from '../../workspace/pointing/walk.ts';
import { itemName, parsePlainly } from '../../workspace/reports/report.ts';
import { TABS } from '../../workspace/view.ts';
import { recordIndex, scopeInput, shownBy, toScope } from '../inputs.ts';
import { shelfShape } from '../shelf-calls.ts';
import type { VerbContext } from '../verb.ts';

/** The tool list describes a step in words, which takes a third of the tokens that this would. */
const stepInput = z.strictObject({
  caption: z.string().max(STEP_CAPTION_CHARS),
  view: z
    .strictObject({
      tab: z
        .preprocess((tab) => (tab === 'graph' ? 'charts' : tab === 'summary' ? 'patterns' : tab), z.enum(TABS))
        .optional(),
      filter: z.union([z.string().transform((where) => ({ where })), scopeInput]).nullish(),
      record: recordIndex.nullish(),
      graph: z.string().optional(),
      focus: z.string().nullish(),
      source: z.string().optional(),
    })
    .default({}),
  targets: z
    .array(z.union([z.string().transform((target) => ({ target })), spotSchema]))
    .max(MAX_SPOTS)
    .default([]),
  conversationThrough: z.string().optional(),
});
type StepInput = z.infer<typeof stepInput>;

export const walkInput = z.strictObject({
  name: itemName.optional(),
  title: z.string().optional(),
  steps: z
    .array(z.looseObject({}))
    .min(1)
    .max(MAX_STEPS)
    .optional()
    .describe(
      'Each {caption, view?: {tab, filter (as analyser_filter takes it), record (index), graph (chart name), focus (topology), source (file:line)}, targets?: [{target, caption}] as in analyser_spotlight, conversationThrough?: turn id}. What a view omits stays from the step before; null clears filter or record',
    ),
  conversation: z.looseObject({}).optional().describe('Only displayed: {turns: [{id, role: user|assistant, text}]}'),
  play: z.literal(true).optional(),
  step: z.int().positive().optional().describe('With play, from 1'),
  end: z.literal(true).optional(),
  reel: z.string().optional().describe('Write a new .html in the exchange folder, with a picture of each step'),
  ...shelfShape,
});
export type WalkInput = z.infer<typeof walkInput>;

const contentsSchema = z.object({ steps: z.array(stepInput), conversation: conversationSchema.optional() });

/** Throws for any mistake that can be seen without the log. */
export function contentsOf(input: WalkInput): z.infer<typeof contentsSchema> {
  const contents = parsePlainly(contentsSchema, input);
  for (const [at, { targets, conversationThrough: id }] of contents.steps.entries()) {
    const passing = targets.find(({ target }) => !isLasting(toTarget(target)));
    if (passing)
      throw new Error(`Step ${at + 1}: a walk cannot point at a menu or a button. Remove ${passing.target}.`);
    if (id !== undefined && !contents.conversation?.turns.some((turn) => turn.id === id)) {
      throw new Error(`Step ${at + 1}: the conversation has no turn "${id}". Add it, or remove conversationThrough.`);
    }
  }
  return contents;
}

/** A step as it is stored. Throws if the log lacks a record that it names, or its filter has a mistake. */
export async function toStep({ view: { filter, ...view }, ...step }: StepInput, context: VerbContext): Promise<Step> {
  const { logs, charts, topology, source } = context.workspace;
  const opened = logs.require();
  const targets = step.targets.map((spot) => ({ ...spot, target: toTarget(spot.target) }));
  const indexes = [view.record ?? [], targets.flatMap(({ target }) => rowOf(target) ?? [])].flat();
  await recordsAt(opened.log, indexes, { ...context.query, maxTextBytes: 1 });
  if (view.graph !== undefined) charts.shelf.require(view.graph);
  if (view.focus) topology.focuses.require(view.focus);
  if (view.source !== undefined) await source.read({ file: view.source });
  const scope = filter === undefined ? undefined : await toScope(filter ?? {}, opened);
  if (scope) await shownBy(scope, context);
  return { ...step, targets, view: { ...view, filter: scope } };
}
