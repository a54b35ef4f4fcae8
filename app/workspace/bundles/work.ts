// What a bundle carries besides its log. Only these keys are read from one, so it can name no path and permit nothing.
import * as z from 'zod';
import { chartSchema } from '../charts/chart.ts';
import { flagSchema, MAX_FLAGS } from '../flags.ts';
import { rowOf } from '../pointing/targets.ts';
import { type Step, walkSchema } from '../pointing/walk.ts';
import { customFormatsSchema, savedFiltersSchema } from '../project-file.ts';
import { bindingSchema } from '../reports/binding.ts';
import { reportSchema } from '../reports/report.ts';
import { focusSchema } from '../topology/scene.ts';
import { viewSchema } from '../view.ts';

const placeSchema = z.object({ recordIndex: z.int(), file: z.string(), byteOffset: z.int().nonnegative() });
export type Place = z.infer<typeof placeSchema>;

export const workSchema = z.object({
  /** The log that was packed. Every record index here is one of that log's. */
  origin: bindingSchema,
  /** Where the records that are cited lie in the bundle's own files. */
  places: z.array(placeSchema),
  charts: z.array(chartSchema.transform((chart) => ({ ...chart, external: chart.external.slice(0, 0) }))),
  reports: z.array(reportSchema),
  walks: z.array(walkSchema),
  flags: z.array(flagSchema.omit({ record: true })).max(MAX_FLAGS),
  filters: savedFiltersSchema,
  focuses: z.array(focusSchema),
  formats: customFormatsSchema,
  view: viewSchema.omit({ panes: true }),
});
export type Work = z.infer<typeof workSchema>;

const citing = z.looseObject({ recordIndex: z.int() });
const calling = z.looseObject({ call: z.looseObject({}) });

/** Gives each cited record its new index. What cites a record that has none is left out, and named. */
export function renumber(
  work: Work,
  indexOf: (recordIndex: number) => number | undefined,
): { work: Work; leftOut: string[] } {
  const leftOut: string[] = [];

  function moved<Item extends { recordIndex: number }>(item: Item): Item | undefined {
    const recordIndex = indexOf(item.recordIndex);
    return recordIndex === undefined ? undefined : { ...item, recordIndex };
  }

  function movedSection(section: unknown): unknown {
    const own = citing.safeParse(section).data;
    if (own) return moved(own);
    const { call, ...rest } = calling.safeParse(section).data ?? {};
    // Masking and excerpts both move bytes.
    if (call && 'byteOffset' in call) return undefined;
    const anchored = citing.safeParse(call).data;
    if (!anchored) return section;
    const movedCall = moved(anchored);
    return movedCall && { ...rest, call: movedCall };
  }

  function movedStep(step: Step, name: string): Step {
    const { record } = step.view;
    const selected = typeof record === 'number' ? (indexOf(record) ?? null) : record;
    const targets = step.targets.flatMap((spot) => {
      const row = rowOf(spot.target);
      if (row === undefined) return spot;
      return indexOf(row) === undefined ? [] : { ...spot, target: `records:row:${indexOf(row)}` };
    });
    if (targets.length < step.targets.length || typeof selected !== typeof record) leftOut.push(`a record of ${name}`);
    return { ...step, targets, view: { ...step.view, record: selected } };
  }

  function keptOr<Item>(item: Item | undefined, name: string): Item[] {
    if (item === undefined) leftOut.push(name);
    return item === undefined ? [] : [item];
  }

  const { charts, reports, walks, flags, view } = work;
  const renumbered: Work = {
    ...work,
    view: { ...view, selected: view.selected === null ? null : (indexOf(view.selected) ?? null) },
    flags: flags.flatMap((flag) => keptOr(moved(flag), `the flag on record ${flag.recordIndex}`)),
    charts: charts.map((chart) => ({
      ...chart,
      notes: chart.notes.map((note) => ({
        ...note,
        recordIndex: note.recordIndex === undefined ? undefined : indexOf(note.recordIndex),
      })),
    })),
    reports: reports.map((report) => ({
      ...report,
      sections: report.sections.flatMap((section, at) =>
        keptOr(movedSection(section), `section ${at + 1} of the report "${report.name}"`),
      ),
    })),
    walks: walks.map((walk) => ({
      ...walk,
      steps: walk.steps.map((step, at) => movedStep(step, `step ${at + 1} of the walk "${walk.name}"`)),
    })),
  };
  return { work: renumbered, leftOut };
}

export function citedIn(work: Work): Set<number> {
  const cited = new Set<number>();
  renumber(work, (recordIndex) => {
    cited.add(recordIndex);
    return recordIndex;
  });
  return cited;
}
