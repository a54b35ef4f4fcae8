import { For, type JSX, Show } from 'solid-js';
import { createStore } from 'solid-js/store';
import { evaluateReport } from '../../verbs/report/evaluate.ts';
import { type Report, type Section, sectionOrNone } from '../../workspace/reports/report.ts';
import { useWorkspace } from '../state/app.ts';
import { showDialog } from '../widgets/Dialog.tsx';
import { type Choice, Segmented, SelectField, TextField } from '../widgets/Field.tsx';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { TextArea } from '../widgets/TextArea.tsx';
import { adjustReport } from './report-actions.tsx';
import { fromForm, PARAMETERS, type SectionForm, toForm } from './section-form.ts';
import './reports.css';

type Kind = Section['kind'];

const FIELDS: Partial<Record<keyof SectionForm, [label: string, placeholder: string]>> = {
  recordIndex: ['Record index', 'The number after # in its detail'],
  expr: ['Field or formula', 'latency_ms'],
  where: ['Filter', 'level>=warn'],
  groupBy: ['Group by', 'service, or pattern, or minute'],
  stats: ['Figures of a numeric field', 'None'],
  fields: ['Fields', 'message'],
  count: ['Rows', '10, and at most 200'],
  limit: ['Rows', '500'],
  buckets: ['Figures for each', 'second, minute, hour or day'],
  rowWhen: ['Mark rows where', 'count > 100'],
  rowWhenLabel: ['Heading of the marks', ''],
  more: ['Other parameters of the verb, as JSON', '{"filter": {"from": "15m"}}'],
};

const VERBS = [
  { value: 'aggregate', label: 'Groups' },
  { value: 'read', label: 'Records' },
  { value: 'series', label: 'Series' },
  { value: 'coverage', label: 'Silent nodes' },
];

/** Edits the section at a position, or adds one of a kind. */
export function editSection(report: Report, which: { position?: number; kind?: Kind }): Promise<void> {
  return showDialog((close) => <SectionDialog report={report} {...which} close={close} />);
}

function SectionDialog(props: { report: Report; position?: number; kind?: Kind; close: () => void }): JSX.Element {
  const { report, position, close } = props;
  const workspace = useWorkspace();
  const { view, charts, topology } = workspace;
  const written = position === undefined ? undefined : report.sections[position];
  const old = sectionOrNone(written);
  const kind = props.kind ?? old?.kind ?? 'narrative';
  const flags = workspace.flags.all.get().map(({ recordIndex, note, record }) => ({
    value: String(recordIndex),
    label: `#${recordIndex} ${(note || record.message).slice(0, 70)}`,
  }));
  const [form, set] = createStore(
    toForm(old, {
      text: written === undefined ? '' : JSON.stringify(written),
      recordIndex:
        kind === 'finding'
          ? (flags[0]?.value ?? '')
          : kind === 'record'
            ? String(view.current.get().selected ?? '')
            : '',
      graph: charts.current.get()?.name ?? '',
      where: view.shown.get().text,
      ...(kind === 'series' ? { verb: 'series' } : { groupBy: 'pattern', limit: '10' }),
    }),
  );

  async function save(): Promise<void> {
    let section = fromForm(kind, form);
    if (old?.kind === 'finding' && section.kind === 'finding' && old.recordIndex === section.recordIndex) {
      section = { ...section, copy: old.copy };
    }
    const query = { signal: new AbortController().signal };
    const [part] = (await evaluateReport({ ...report, sections: [section] }, { workspace, query })).parts;
    if (part?.failure) throw new Error(part.failure);
    await adjustReport(workspace, report.name, ({ sections }) => ({
      sections: position === undefined ? [...sections, section] : sections.with(position, section),
    }));
  }

  const field = (name: keyof SectionForm): JSX.Element => (
    <TextField
      mono
      label={FIELDS[name]![0]}
      placeholder={FIELDS[name]![1]}
      value={form[name]}
      onInput={(text) => set(name, text)}
    />
  );
  const choice = (name: keyof SectionForm, label: string, options: Choice<string>[], whenNone: string): JSX.Element => (
    <SelectField
      label={label}
      hint={options.length === 0 ? whenNone : undefined}
      disabled={options.length === 0}
      value={form[name]}
      options={
        options.some(({ value }) => value === form[name])
          ? options
          : [{ value: form[name], label: form[name] }, ...options]
      }
      onChange={(value) => set(name, value)}
    />
  );
  const call = (): JSX.Element => (
    <>
      <Show when={kind === 'table'}>
        <div class="row">
          <Segmented label="Rows are" value={form.verb} options={VERBS} onChange={(verb) => set({ verb })} />
        </div>
      </Show>
      <div class="field-pair">
        <For each={PARAMETERS[form.verb]}>{field}</For>
      </div>
      <details class="report-more" open={Boolean(form.more || form.columns || form.rowWhen)}>
        <summary>{kind === 'table' ? 'Columns, marked rows and more' : 'More'}</summary>
        <div class="stack">
          <Show when={kind === 'table'}>
            <TextArea
              mono
              label="Columns"
              hint="One a line: key | heading | format (0.00, percent, time) | left, center or right."
              rows={4}
              value={form.columns}
              onInput={(columns) => set({ columns })}
            />
            <div class="field-pair">
              {field('rowWhen')}
              {field('rowWhenLabel')}
            </div>
          </Show>
          {field('more')}
        </div>
      </details>
    </>
  );
  const named = ({ name }: { name: string }): Choice<string> => ({ value: name, label: name });
  const bodies: Record<Kind, () => JSX.Element> = {
    narrative: () => <TextArea label="Text" rows={8} value={form.text} onInput={(text) => set({ text })} />,
    finding: () => choice('recordIndex', 'Flag', flags, 'No record is flagged. Press F on one to flag it.'),
    record: () => field('recordIndex'),
    chart: () =>
      choice('graph', 'Chart', charts.shelf.all.get().map(named), 'There is no chart yet. Make one under Charts.'),
    topology: () => (
      <div class="field-pair">
        {choice(
          'focus',
          'Focus',
          [{ value: '', label: 'The whole graph' }, ...topology.focuses.all.get().map(named)],
          '',
        )}
        <TextField
          mono
          label="Mark the path of a record"
          placeholder="Its index"
          value={form.recordIndex}
          onInput={(recordIndex) => set({ recordIndex })}
        />
      </div>
    ),
    series: call,
    table: call,
  };

  return (
    <FormDialog
      title={`${written ? 'Edit the' : 'Add a'} ${kind}`}
      action={written ? 'Save' : 'Add'}
      close={close}
      onSubmit={save}
    >
      <TextField
        autofocus
        label="Heading"
        placeholder="Optional"
        value={form.title}
        onInput={(title) => set({ title })}
      />
      {bodies[kind]()}
    </FormDialog>
  );
}
