import { type Accessor, createMemo } from 'solid-js';
import type { Walk } from '../../workspace/pointing/walk.ts';
import type { Report } from '../../workspace/reports/report.ts';
import type { Chosen } from '../../workspace/reports/reports.ts';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';

interface Choice {
  /** Every report, then every walk. */
  all: Accessor<Chosen[]>;
  chosen: Accessor<Chosen | undefined>;
  report: Accessor<Report | undefined>;
  walk: Accessor<Walk | undefined>;
}

/** The one report or walk that the Reports tab shows: the first, unless another has been chosen. */
export function useChoice(): Choice {
  const { reports, walks } = useWorkspace();
  const allReports = useAtom(reports.shelf.all);
  const allWalks = useAtom(walks.shelf.all);
  const wanted = useAtom(reports.chosen);
  const all = createMemo((): Chosen[] => [
    ...allReports().map(({ name }) => ({ kind: 'report' as const, name })),
    ...allWalks().map(({ name }) => ({ kind: 'walk' as const, name })),
  ]);
  const chosen = createMemo(
    () => all().find(({ kind, name }) => kind === wanted()?.kind && name === wanted()?.name) ?? all()[0],
  );
  const isChosen = (kind: Chosen['kind'], name: string): boolean => chosen()?.kind === kind && chosen()?.name === name;
  return {
    all,
    chosen,
    report: () => allReports().find(({ name }) => isChosen('report', name)),
    walk: () => allWalks().find(({ name }) => isChosen('walk', name)),
  };
}
