import * as z from 'zod';
import { type Ending, endingOf } from '../../workspace/reports/export/formats.ts';
import { itemName, MAX_SECTIONS } from '../../workspace/reports/report.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { bundleInput } from '../bundle/pack-call.ts';
import { recordIndex } from '../inputs.ts';
import { shelfShape } from '../shelf-calls.ts';

export const reportInput = z.strictObject({
  name: itemName.optional(),
  title: z.string().optional(),
  notes: z.string().optional(),
  sections: z
    .array(z.unknown())
    .min(1)
    .max(MAX_SECTIONS)
    .optional()
    .describe(
      'Each {kind, title?} plus: narrative {text}; finding (a flagged record) or record {recordIndex}; chart {graph}; topology {focus?}; series {call: series input}; table {call: {verb: read|aggregate|series|coverage, ...its input}, columns?: [{key, heading, format: 0.00|percent|time, align}], rowWhen?: formula that marks rows, rowWhenLabel?}',
    ),
  path: z.string().optional().describe('Export to a new .pdf, .html, .md or .csv in the exchange folder'),
  csv: z.int().nonnegative().optional().describe('Index of the section for a .csv'),
  recordIndex: recordIndex
    .optional()
    .describe('With path and no name: export this one finding, with graph and topology'),
  graph: z.string().optional(),
  topology: z.boolean().optional(),
  bundle: bundleInput.optional(),
  ...shelfShape,
});
export type ReportInput = z.infer<typeof reportInput>;

interface File {
  path: string;
  ending: Ending;
}

export type Request =
  | { kind: 'named'; name: string; saves: boolean; file?: File }
  | { kind: 'finding'; recordIndex: number; file: File };

/** What a call means. It throws for one that could not run, so that nobody is asked about it. */
export function requestOf(input: ReportInput, { logs, reports, view }: Workspace): Request {
  const { name, path, sections } = input;
  logs.require();
  const file = path === undefined ? undefined : { path, ending: endingOf(path) };
  if (input.csv !== undefined && file?.ending !== 'csv') throw new Error('csv needs a path that ends in .csv.');
  if (name === undefined) {
    const index = input.recordIndex ?? view.current.get().selected;
    if (sections || !file) throw new Error('Give the report a name. context lists those that there are.');
    if (index === null) throw new Error('Give the name of a report, or the recordIndex of a finding, to export.');
    if (file.ending === 'csv')
      throw new Error('CSV is for a table of a report. Export a finding as .pdf, .html or .md.');
    return { kind: 'finding', recordIndex: index, file };
  }
  const stray = (['recordIndex', 'graph', 'topology'] as const).filter((key) => input[key] !== undefined);
  if (stray.length > 0) throw new Error(`With a name, put ${stray.join(' and ')} in sections instead.`);
  if (!sections) reports.shelf.require(name);
  return { kind: 'named', name, file, saves: [sections, input.title, input.notes].some((part) => part !== undefined) };
}
