import * as z from 'zod';
import { scopeSchema, WHOLE_LOG } from '../scope.ts';
import { flagSchema } from '../flags.ts';
import { bindingSchema } from './binding.ts';

export const MAX_SECTIONS = 100;
export const ALIGNS = ['left', 'center', 'right'] as const;

export const itemName = z
  .string()
  .trim()
  .min(1, 'Give it a name.')
  .max(120, 'A name can have 120 characters. Shorten it.');

const title = z.string().optional();
const recordIndex = z.int().nonnegative();
/** A verb's input, with the verb's name beside it. */
const call = z.looseObject({ verb: z.string().optional() });

const columnSchema = z.strictObject({
  key: z.string(),
  heading: z.string().optional(),
  format: z
    .string()
    .regex(/^(?:text|time|percent|0(?:\.0{1,10})?)$/, 'Use text, time, percent, or 0, 0.0, 0.00 and so on.')
    .optional(),
  align: z.enum(ALIGNS).optional(),
});

const sectionSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('narrative'), title, text: z.string().min(1) }),
  z.strictObject({
    kind: z.literal('finding'),
    title,
    recordIndex,
    /** Flags stay on one machine, so the report carries a copy for readers who lack this one. */
    copy: flagSchema.pick({ kind: true, note: true, fix: true }).optional(),
  }),
  z.strictObject({ kind: z.literal('record'), title, recordIndex }),
  z.strictObject({ kind: z.literal('chart'), title, graph: z.string() }),
  z.strictObject({
    kind: z.literal('topology'),
    title,
    focus: z.string().optional(),
    /** Marks the nodes that this record passed through. */
    recordIndex: recordIndex.optional(),
  }),
  z.strictObject({ kind: z.literal('series'), title, call }),
  z.strictObject({
    kind: z.literal('table'),
    title,
    call,
    columns: z.array(columnSchema).min(1).optional(),
    rowWhen: z.string().optional(),
    rowWhenLabel: z.string().optional(),
  }),
]);

export type Section = z.infer<typeof sectionSchema>;
export type SectionOf<Kind extends Section['kind']> = Extract<Section, { kind: Kind }>;
export type TableColumn = z.infer<typeof columnSchema>;

export const reportSchema = z.object({
  name: itemName,
  title: z.string().default(''),
  notes: z.string().default(''),
  log: bindingSchema.optional(),
  /** The view's filter when it was made. Its charts are drawn under it. */
  filter: scopeSchema.default(WHOLE_LOG),
  /** Each is checked when it is used, so that a mistake in one costs only that one. */
  sections: z.array(z.unknown()).max(MAX_SECTIONS, `A report can have ${MAX_SECTIONS} sections. Split it.`).default([]),
});

/** References into a log, as the project file keeps them. It holds no text of the log's. */
export type Report = z.infer<typeof reportSchema>;

/** Throws plain sentences for the mistakes. */
export function parsePlainly<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const sentences = error.issues.map(({ path, message }) =>
    message.endsWith('.') ? message : `${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ''}${message}.`,
  );
  throw new Error(sentences.join(' '));
}

export const toSection = (written: unknown): Section => parsePlainly(sectionSchema, written);
export const sectionOrNone = (written: unknown): Section | undefined => sectionSchema.safeParse(written).data;

export function headingOf(section: Section): string {
  if (section.title) return section.title;
  if (section.kind === 'chart') return section.graph;
  if (section.kind === 'series' && typeof section.call.expr === 'string') return section.call.expr;
  return section.kind.charAt(0).toUpperCase() + section.kind.slice(1);
}

/** A finding's words then come from the open log's flag alone. */
export function withoutCopy(written: unknown): unknown {
  const section = sectionOrNone(written);
  return section?.kind === 'finding' ? { ...section, copy: undefined } : written;
}
