import type { ReadableAtom } from 'nanostores';
import * as z from 'zod';
import type { Core } from '../core.ts';
import { createShelf, type Shelf } from '../shelf.ts';
import { isSame } from '../view.ts';
import { bindingTo, fitOf } from './binding.ts';
import { maskedScope } from './masked-scope.ts';
import { parsePlainly, type Report, reportSchema, sectionOrNone } from './report.ts';

const paneSchema = z
  .object({ kind: z.enum(['report', 'walk']), name: z.string() })
  .optional()
  .catch(undefined);

/** What the Reports tab shows. */
export type Chosen = NonNullable<z.infer<typeof paneSchema>>;

export interface Reports {
  readonly shelf: Shelf<Report>;
  readonly chosen: ReadableAtom<Chosen | undefined>;
  /** Brings it into view, on the Reports tab. */
  show(chosen: Chosen): Promise<void>;
  /** A report on the open log, under the view's filter. It is not stored. */
  draft(parts: Pick<Report, 'name'> & Partial<Report>): Promise<Report>;
  /** Stores and shows it. Its namesake goes to the bin, unless this is only an `adjustment`. */
  save(report: Report, options?: { adjustment?: boolean }): Promise<void>;
}

export function createReports(core: Core): Reports {
  const { view, logs, flags } = core;
  const shelf = createShelf(core, { key: 'reports', noun: 'report', schema: reportSchema });
  const pane = view.pane('reports', paneSchema);
  const show = (chosen: Chosen): Promise<void> => pane.show(chosen, { tab: 'reports' });

  return {
    shelf,
    show,
    chosen: pane.state,
    async draft(parts) {
      const log = await bindingTo(logs.require());
      return parsePlainly(reportSchema, { filter: view.current.get().scope, ...parts, log });
    },
    async save(written, options) {
      const report = parsePlainly(reportSchema, written);
      await flags.loaded();
      const mask = await core.loadProjectMask();
      report.filter = maskedScope(report.filter, mask);
      if ((await fitOf(report.log, logs.require())) !== 'other')
        report.sections = report.sections.map((section) => withCopyOfFlag(section, mask));
      if (!isSame(shelf.find(report.name), report)) await shelf.save(report, options);
      await show({ kind: 'report', name: report.name });
    },
  };

  function withCopyOfFlag(written: unknown, mask: (text: string) => string): unknown {
    const section = sectionOrNone(written);
    if (section?.kind !== 'finding') return written;
    const flag = flags.all.get().find(({ recordIndex }) => recordIndex === section.recordIndex);
    return flag
      ? { ...section, copy: { kind: flag.kind, note: flag.note && mask(flag.note), fix: flag.fix && mask(flag.fix) } }
      : written;
  }
}
