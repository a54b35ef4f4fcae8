import List from 'lucide-solid/icons/list';
import { createStore } from 'solid-js/store';
import { findingReport } from '../../verbs/report/finding.ts';
import { bindingTo, fitOf } from '../../workspace/reports/binding.ts';
import type { ReportDocument } from '../../workspace/reports/document.ts';
import { type Report, type Section, withoutCopy } from '../../workspace/reports/report.ts';
import { resolveScope, WHOLE_LOG } from '../../workspace/scope.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { askWhich } from '../shell/Palette.tsx';
import { confirmAction, showDialog } from '../widgets/Dialog.tsx';
import { SwitchField, TextField } from '../widgets/Field.tsx';
import { counted } from '../widgets/figures.ts';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { TextArea } from '../widgets/TextArea.tsx';
import { toast } from '../widgets/Toasts.tsx';
import { showExport } from './ExportDialog.tsx';

export function adjustReport(
  { reports }: Workspace,
  name: string,
  change: (report: Report) => Partial<Report>,
): Promise<void> {
  const report = reports.shelf.require(name);
  return reports.save({ ...report, ...change(report) }, { adjustment: true });
}

export async function newReport({ reports, flags, charts }: Workspace): Promise<void> {
  await flags.loaded();
  const findings = flags.all.get().map(({ recordIndex }): Section => ({ kind: 'finding', recordIndex }));
  const drawn = charts.open.get().map(({ name }): Section => ({ kind: 'chart', graph: name }));
  await showDialog((close) => {
    const [form, set] = createStore({ name: '', findings: findings.length > 0, charts: drawn.length > 0 });
    async function create(): Promise<void> {
      const sections = [...(form.findings ? findings : []), ...(form.charts ? drawn : [])];
      const report = await reports.draft({ name: form.name, sections });
      if (reports.shelf.find(report.name))
        throw new Error(`There is already a report “${report.name}”. Choose another name.`);
      await reports.save(report);
    }
    return (
      <FormDialog title="New report" action="Create" close={close} onSubmit={create}>
        <TextField autofocus label="Name" value={form.name} onInput={(name) => set({ name })} />
        <SwitchField
          label="Start from the flags"
          hint={
            findings.length > 0
              ? `${counted(findings.length, 'finding')}, in the log’s order.`
              : 'No record is flagged. Press F on one to flag it.'
          }
          disabled={findings.length === 0}
          checked={form.findings}
          onChange={(checked) => set('findings', checked)}
        />
        <SwitchField
          label="Include the open charts"
          hint={
            drawn.length > 0 ? `${counted(drawn.length, 'chart')}, under the filter now in force.` : 'No chart is open.'
          }
          disabled={drawn.length === 0}
          checked={form.charts}
          onChange={(checked) => set('charts', checked)}
        />
      </FormDialog>
    );
  });
}

export function editDetails(workspace: Workspace, { name, title, notes, filter }: Report): Promise<void> {
  return showDialog((close) => {
    const isSimple = filter.text === '' && filter.dimensions.length === 0 && filter.from === null && filter.to === null;
    const [form, set] = createStore({ title, notes, where: filter.where, keepsRest: !isSimple });
    async function save(): Promise<void> {
      const scope = { ...(form.keepsRest ? filter : WHOLE_LOG), where: form.where };
      await resolveScope(scope, workspace.logs.require(), {});
      await adjustReport(workspace, name, () => ({
        title: form.title.trim(),
        notes: form.notes.trim(),
        filter: scope,
      }));
    }
    return (
      <FormDialog title="Title, notes and filter" action="Save" close={close} onSubmit={save}>
        <TextField
          autofocus
          label="Title"
          placeholder={name}
          value={form.title}
          onInput={(text) => set('title', text)}
        />
        <TextArea
          label="Notes"
          hint="A summary, shown first."
          rows={5}
          value={form.notes}
          onInput={(text) => set('notes', text)}
        />
        <TextField mono label="Filter for its charts" value={form.where} onInput={(where) => set({ where })} />
        {!isSimple && (
          <SwitchField
            label="Keep the time range and search that it was made with"
            checked={form.keepsRest}
            onChange={(keepsRest) => set({ keepsRest })}
          />
        )}
      </FormDialog>
    );
  });
}

/** The report as it was goes to Recently deleted when this can change what its records mean. */
export async function bindToOpenLog({ reports, logs }: Workspace, report: Report): Promise<void> {
  const fit = await fitOf(report.log, logs.require());
  if (fit === 'same') return toast('The report is on this log already.');
  const question = {
    title: 'Make this a report on the open log?',
    text: 'Its findings and records will then show whatever has the same index in this log. The report as it is moves to Recently deleted.',
    action: 'Use this log',
  };
  if (fit === 'other' && !(await confirmAction(question))) return;
  const sections = fit === 'other' ? report.sections.map(withoutCopy) : report.sections;
  await reports.save({ ...report, sections, log: await bindingTo(logs.require()) }, { adjustment: fit !== 'other' });
}

export async function exportFinding(workspace: Workspace): Promise<void> {
  const { selected, tab } = workspace.view.current.get();
  const graph = tab === 'charts' ? workspace.charts.current.get()?.name : undefined;
  await showExport(await findingReport({ recordIndex: selected!, graph }, workspace));
}

/** Offers each record that the report quotes, or that a row of its tables stands for. */
export function goToQuoted({ view }: Workspace, { parts }: ReportDocument): Promise<void> {
  const quoted = parts.flatMap(({ heading, blocks }) =>
    blocks.flatMap((block) => {
      if (block.kind === 'record') return { title: block.place, hint: heading, selected: block.recordIndex };
      return (block.kind === 'table' ? block.rows : []).flatMap(({ cells, recordIndex: selected }) =>
        selected === undefined ? [] : { title: cells.join(' · '), hint: heading, selected },
      );
    }),
  );
  return askWhich(
    'record',
    quoted.map(({ selected, ...words }) => ({
      ...words,
      icon: List,
      run: () => view.show({ selected, tab: 'records' }),
    })),
  );
}
