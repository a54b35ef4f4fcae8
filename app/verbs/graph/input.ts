import * as z from 'zod';
import {
  bandSchema,
  externalSchema,
  guideSchema,
  lineSchema,
  markerSchema,
  STYLES,
} from '../../workspace/charts/chart.ts';
import { moment, recordIndex } from '../inputs.ts';
import { shelfShape } from '../shelf-calls.ts';

const text = z.string().optional();
const flag = z.boolean().optional();
const note = z.strictObject({
  text: z.string(),
  at: moment.optional(),
  recordIndex: recordIndex.optional(),
  series: text,
});

export const graphInput = z.strictObject({
  name: text.describe('Default: the current chart'),
  series: z.array(z.string()).optional().describe('Numeric fields'),
  exprs: z
    .array(lineSchema.omit({ rightAxis: true }))
    .optional()
    .describe('Formulas, as in analyser_series'),
  style: z.enum(STYLES).optional(),
  rightAxis: z.array(z.string()).optional().describe('Labels'),
  from: moment.nullish(),
  to: moment.nullish(),
  explanation: text,
  rationale: text,
  notes: z.array(note).optional(),
  guides: z.array(guideSchema).optional(),
  bands: z.array(bandSchema).optional().describe('Shaded while true'),
  markers: z.array(markerSchema).optional().describe('when: a field or formula; y: a label'),
  external: z
    .array(externalSchema.omit({ rightAxis: true }))
    .optional()
    .describe('CSV in the exchange folder; time and value name columns'),
  clearNotes: flag,
  newTab: flag,
  refresh: flag,
  close: flag,
  ...shelfShape,
});
export type GraphInput = z.infer<typeof graphInput>;
