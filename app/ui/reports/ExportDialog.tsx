import { type JSX, onCleanup, Show } from 'solid-js';
import { createStore } from 'solid-js/store';
import { evaluateReport } from '../../verbs/report/evaluate.ts';
import { type Ending, FORMATS } from '../../workspace/reports/export/formats.ts';
import { headingOf, type Report, sectionOrNone } from '../../workspace/reports/report.ts';
import { useWorkspace } from '../state/app.ts';
import { showDialog } from '../widgets/Dialog.tsx';
import { download } from '../widgets/download.ts';
import { Segmented, SelectField, SwitchField } from '../widgets/Field.tsx';
import { FormDialog } from '../widgets/FormDialog.tsx';

const HINTS: Record<Ending, string> = {
  pdf: 'A4 pages, to attach or print.',
  html: 'One page that needs nothing else, and runs no script.',
  md: 'For a wiki or a ticket. Some sites do not show the charts, which are embedded.',
  csv: 'One table, for a spreadsheet.',
};

export function showExport(report: Report): Promise<void> {
  return showDialog((close) => <ExportDialog report={report} close={close} />);
}

function ExportDialog(props: { report: Report; close: () => void }): JSX.Element {
  const { report, close } = props;
  const workspace = useWorkspace();
  const mask = workspace.forcedMaskSettings();
  const tables = report.sections
    .map(sectionOrNone)
    .flatMap((section, at) =>
      section && 'call' in section ? { value: String(at), label: `${at + 1}. ${headingOf(section)}` } : [],
    );
  const [form, set] = createStore({
    ending: 'pdf' as Ending,
    table: tables[0]?.value ?? '',
    masks: true,
  });
  const closing = new AbortController();
  onCleanup(() => closing.abort());

  async function save(): Promise<void> {
    const { ending, table, masks } = form;
    const sections = ending === 'csv' ? [report.sections[Number(table)]] : report.sections;
    const query = { signal: closing.signal, mask: masks ? mask : undefined };
    const content = await FORMATS[ending].write(await evaluateReport({ ...report, sections }, { workspace, query }));
    closing.signal.throwIfAborted();
    download(`${report.name}.${ending}`, new Blob([content], { type: FORMATS[ending].type }));
  }

  return (
    <FormDialog title={`Export “${report.name}”`} action="Export" close={close} onSubmit={save}>
      <div class="field">
        <div>
          <Segmented
            label="Format"
            value={form.ending}
            options={(Object.keys(FORMATS) as Ending[]).map((value) => ({
              value,
              label: FORMATS[value].title,
              disabled: value === 'csv' && tables.length === 0,
            }))}
            onChange={(ending) => set({ ending })}
          />
        </div>
        <p class="field-note">{HINTS[form.ending]}</p>
      </div>
      <Show when={form.ending === 'csv'}>
        <SelectField label="Section" value={form.table} options={tables} onChange={(table) => set({ table })} />
      </Show>
      <SwitchField
        label="Mask secrets"
        hint={
          form.masks
            ? 'Keys, tokens and passwords become placeholders.'
            : 'Whoever gets the file can read every secret that it quotes.'
        }
        checked={form.masks}
        onChange={(masks) => set({ masks })}
      />
    </FormDialog>
  );
}
