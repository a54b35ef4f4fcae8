import * as z from 'zod';
import type { TimeRange } from '../../log/time/buckets.ts';

export const STYLES = ['line', 'step', 'points'] as const;
export const GLYPHS = ['circle', 'triangleUp', 'triangleDown', 'square', 'diamond', 'x'] as const;
export const RESOLVES = ['STRICT', 'LOCF'] as const;
export type Style = (typeof STYLES)[number];
export type Glyph = (typeof GLYPHS)[number];

const NAME_CHARS = 120;
/** Each line, band and marker holds a column of the log in memory. */
const MAX_PARTS = 16;
const MAX_NOTES = 100;

const chartName = z
  .string()
  .trim()
  .min(1, 'A chart needs a name.')
  .max(NAME_CHARS, `A chart's name can have ${NAME_CHARS} characters. Shorten it.`)
  .regex(/^[^:"]*$/, 'A chart\'s name cannot hold : or ". Leave them out.');

const text = z.string().optional();
const rightAxis = z.boolean().optional();

export const lineSchema = z.strictObject({
  expr: z.string(),
  label: text,
  /** In the filter language: this line's own records. */
  where: text,
  /** LOCF unless given. */
  resolve: z.enum(RESOLVES).optional(),
  rightAxis,
});
export const guideSchema = z.strictObject({ value: z.number(), label: text, rightAxis });
export const bandSchema = z.strictObject({ expr: z.string(), label: text });
export const markerSchema = z.strictObject({
  label: z.string(),
  /** A bare key fires where it is logged, and a formula where it is true. */
  when: z.string(),
  /** `axis`, a line's label or a formula. */
  y: text,
  glyph: z.enum(GLYPHS).optional(),
  /** A field to show with each mark. */
  payload: text,
});
export const externalSchema = z.strictObject({
  path: z.string(),
  label: z.string(),
  /** The names of two columns. */
  time: z.string(),
  value: z.string(),
  timeFormat: text,
  zone: text,
  offsetMillis: z.number().optional(),
  rightAxis,
});
/** It stands at its time, so that it cannot land on an unrelated record of another log. */
const noteSchema = z.object({ text: z.string(), at: z.number(), recordIndex: z.int().optional(), series: text });

const listOf = <Item>(
  item: z.ZodType<Item>,
  noun: string,
  most = MAX_PARTS,
): z.ZodDefault<z.ZodArray<z.ZodType<Item>>> =>
  z.array(item).max(most, `A chart can have ${most} ${noun}. Put the rest in another.`).default([]);

export const chartSchema = z.object({
  name: chartName,
  lines: listOf(lineSchema, 'lines'),
  external: listOf(externalSchema, 'CSV files'),
  style: z.enum(STYLES).default('line'),
  /** Pins the window, in epoch milliseconds. */
  from: z.number().optional(),
  to: z.number().optional(),
  explanation: text,
  rationale: text,
  notes: listOf(noteSchema, 'notes', MAX_NOTES),
  guides: listOf(guideSchema, 'guides'),
  bands: listOf(bandSchema, 'bands'),
  markers: listOf(markerSchema, 'markers'),
});

/** A chart's definition, as the project file keeps it. It holds no data: that comes from the open log. */
export type Chart = z.infer<typeof chartSchema>;
export type Line = z.infer<typeof lineSchema>;
export type Note = z.infer<typeof noteSchema>;
export type Band = z.infer<typeof bandSchema>;
export type Marker = z.infer<typeof markerSchema>;
export type External = z.infer<typeof externalSchema>;

/** Fills in what is left out, and throws a plain sentence for a mistake. */
export function toChart(draft: Partial<Chart>): Chart {
  const { data: chart, error } = chartSchema.safeParse(draft);
  if (error) throw new Error(error.issues.map(({ message }) => message).join(' '));
  if ((chart.from ?? -Infinity) >= (chart.to ?? Infinity)) {
    throw new Error('The window must start before it ends. Swap from and to, or clear one.');
  }
  const labels = labelsOf(chart);
  const twice = labels.find((label, at) => labels.indexOf(label) !== at);
  if (twice !== undefined) throw new Error(`Two lines are called "${twice}". Give one another label.`);
  return chart;
}

export function labelOf({ label, expr, where }: Line): string {
  const formula = /^`([^`]+)`$/.exec(expr)?.[1] ?? expr;
  return label || (where ? `${formula} (${where})` : formula);
}

export function labelsOf({ lines, external }: Pick<Chart, 'lines' | 'external'>): string[] {
  return [...lines.map(labelOf), ...external.map(({ label }) => label)];
}

/** The time that a chart covers before any zoom: its pinned bounds, else these. It is never empty. */
export function windowOf({ from, to }: Pick<Chart, 'from' | 'to'>, otherwise: TimeRange): TimeRange {
  const fromMs = from ?? Math.min(otherwise.fromMs, to ?? Infinity);
  const toMs = to ?? Math.max(otherwise.toMs, fromMs);
  return toMs > fromMs ? { fromMs, toMs } : { fromMs: fromMs - 500, toMs: fromMs + 500 };
}

type Parts = Omit<Chart, 'name' | 'notes'> & { notes: Pick<Note, 'text'>[] };

/** The kinds of part of which `after` lacks something that `before` has. Style, axes and window are only adjusted. */
export function lostParts(before: Parts, after: Parts): string[] {
  const kept = partsOf(after);
  return Object.entries(partsOf(before)).flatMap(([kind, parts]) =>
    parts.every((part) => kept[kind]?.includes(part)) ? [] : kind,
  );
}

function partsOf(chart: Parts): Record<string, string[]> {
  const identity = (part: object): string =>
    JSON.stringify(
      part,
      Object.keys(part)
        .filter((key) => key !== 'rightAxis')
        .toSorted(),
    );
  return {
    lines: chart.lines.map(identity),
    'CSV files': chart.external.map(identity),
    notes: chart.notes.map((note) => note.text),
    guides: chart.guides.map(identity),
    bands: chart.bands.map(identity),
    markers: chart.markers.map(identity),
    explanation: chart.explanation ? [chart.explanation] : [],
    rationale: chart.rationale ? [chart.rationale] : [],
  };
}
