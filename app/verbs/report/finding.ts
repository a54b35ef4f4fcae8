import type { Report, Section } from '../../workspace/reports/report.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { ReportInput } from './request.ts';

type Finding = Pick<ReportInput, 'title' | 'notes' | 'graph' | 'topology'> & { recordIndex: number };

/** A report of one record: its flag if it has one, the records around it, a chart if one is named, and its path through the GraphML. */
export async function findingReport(finding: Finding, { flags, reports, topology }: Workspace): Promise<Report> {
  const { recordIndex, graph, title, notes } = finding;
  await flags.loaded();
  const isFlagged = flags.all.get().some((flag) => flag.recordIndex === recordIndex);
  const sections: Section[] = [
    { kind: isFlagged ? 'finding' : 'record', recordIndex },
    {
      kind: 'table',
      title: 'Around it',
      call: { verb: 'read', recordIndex, count: 7 },
      rowWhen: `recordIndex == ${recordIndex}`,
      rowWhenLabel: 'this one',
    },
  ];
  if (graph !== undefined) sections.push({ kind: 'chart', graph });
  if (finding.topology ?? Boolean(await topology.graphml.load().catch(() => null)))
    sections.push({ kind: 'topology', recordIndex });
  return reports.draft({
    name: `${isFlagged ? 'Finding at record' : 'Record'} ${recordIndex}`,
    title,
    notes,
    sections,
  });
}
