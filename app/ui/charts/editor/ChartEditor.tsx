import Plus from 'lucide-solid/icons/plus';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { createStore } from 'solid-js/store';
import type { TimeRange } from '../../../log/time/buckets.ts';
import { type Chart, labelOf, windowOf } from '../../../workspace/charts/chart.ts';
import { isSame } from '../../../workspace/view.ts';
import { useWorkspace } from '../../state/app.ts';
import { useLog } from '../../state/open-log.ts';
import { createQuery } from '../../state/query.ts';
import { WithLog } from '../../state/WithLog.tsx';
import { useShownRange } from '../../timeline/shown-range.ts';
import { Button } from '../../widgets/Button.tsx';
import { confirmAction, Dialog, showDialog } from '../../widgets/Dialog.tsx';
import { Segmented, TextField } from '../../widgets/Field.tsx';
import { ErrorNotice } from '../../widgets/States.tsx';
import { createSubmission } from '../../widgets/submission.ts';
import { ChartView } from '../ChartView.tsx';
import type { Cursor } from '../cursor.ts';
import { createViewport } from '../viewport.ts';
import { type Form, fromForm, PART_NAMES, type PartName, PARTS, toForm } from './form.ts';
import { PartRows } from './PartRows.tsx';
import { settled } from './settled.ts';
import './editor.css';

const PREVIEW_MS = 400;
const NOT_YET = 'The chart appears here as you type.';

export const STYLE_CHOICES = [
  { value: 'line', label: 'Line' },
  { value: 'step', label: 'Step' },
  { value: 'points', label: 'Points' },
] as const;

/** Edits a chart, or with none, makes one. */
export function editChart(chart?: Chart): Promise<void> {
  return showDialog((close) => (
    <WithLog>
      <ChartEditor old={chart} close={close} />
    </WithLog>
  ));
}

function ChartEditor(props: { old: Chart | undefined; close: () => void }): JSX.Element {
  let body!: HTMLDivElement;
  const { old, close } = props;
  const { charts } = useWorkspace();
  const opened = useLog();
  const [form, setForm] = createStore(toForm(old, opened.zone));
  const submission = createSubmission(close);
  const labels = (): string[] =>
    [
      ...form.lines.map(({ expr = '', label, where }) =>
        labelOf({ expr: expr.trim(), label: label?.trim(), where: where?.trim() }),
      ),
      ...form.external.map(({ label = '' }) => label.trim()),
    ].filter(Boolean);
  const defaultName = (): string => old?.name ?? charts.freeName(labels()[0] ?? '');

  function add(name: PartName): void {
    setForm(name, (rows) => [...rows, {}]);
    queueMicrotask(() => body.querySelector<HTMLElement>(`[data-part=${name}] > :last-child input`)?.focus());
  }

  /** Escape also closes a list of suggestions, so one too many must not cost what was typed. */
  async function dismiss(): Promise<void> {
    const question = {
      title: 'Discard your changes?',
      text: 'They have not been saved.',
      action: 'Discard',
      danger: true,
    };
    if (isSame(form, toForm(old, opened.zone)) || (await confirmAction(question))) close();
  }

  async function save(): Promise<void> {
    const chart = await fromForm({ ...form, name: form.name.trim() || defaultName() }, old, opened);
    if (!hasParts(chart)) throw new Error('There is nothing to draw. Give a line a field or a formula.');
    if (old && chart.name !== old.name && charts.shelf.find(old.name)) await charts.shelf.rename(old.name, chart.name);
    else if (chart.name !== old?.name && charts.shelf.find(chart.name)) {
      throw new Error(`There is already a chart “${chart.name}”. Choose another name.`);
    }
    await charts.save(chart);
  }

  return (
    <Dialog
      alert
      class="chart-editor"
      title={old ? 'Edit the chart' : 'New chart'}
      width={860}
      onClose={() => void dismiss()}
      onSubmit={() => submission.submit(save)}
      actions={
        <>
          <div class="grow">
            <ErrorNotice text={submission.error()} />
          </div>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={submission.isBusy()}>
            Save
          </Button>
        </>
      }
    >
      <Preview form={form} old={old} />
      <div ref={body} class="stack">
        <div class="editor-name">
          <TextField
            label="Name"
            placeholder={defaultName()}
            value={form.name}
            onInput={(text) => setForm('name', text)}
          />
          <Segmented
            label="Style"
            value={form.style}
            options={STYLE_CHOICES}
            onChange={(style) => setForm('style', style)}
          />
        </div>
        <For each={PART_NAMES.filter((name) => form[name].length > 0)}>
          {(name) => (
            <PartRows
              name={name}
              rows={form[name]}
              lines={labels()}
              onInput={(position, key, text) => setForm(name, position, key, text)}
              onRemove={(position) => setForm(name, (rows) => rows.toSpliced(position, 1))}
            />
          )}
        </For>
        <div class="editor-add">
          <For each={PART_NAMES}>
            {(name) => (
              <Button small icon={Plus} aria-label={`Add ${PARTS[name].noun}`} onClick={() => add(name)}>
                {PARTS[name].noun}
              </Button>
            )}
          </For>
        </div>
        <div class="field-pair">
          <TextField label="What it shows" value={form.explanation} onInput={(text) => setForm('explanation', text)} />
          <TextField label="Why this chart" value={form.rationale} onInput={(text) => setForm('rationale', text)} />
        </div>
        <div class="field-pair">
          <TextField
            mono
            label="Pinned from"
            placeholder="the view’s start"
            value={form.from}
            onInput={(text) => setForm('from', text)}
          />
          <TextField
            mono
            label="Pinned to"
            placeholder="the view’s end"
            value={form.to}
            onInput={(text) => setForm('to', text)}
          />
        </div>
      </div>
    </Dialog>
  );
}

function hasParts(chart: Chart): boolean {
  return PART_NAMES.some((name) => chart[name].length > 0);
}

/** Draws what is finished so far. */
function Preview(props: { form: Form; old: Chart | undefined }): JSX.Element {
  const opened = useLog();
  const range = useShownRange();
  const [cursor, setCursor] = createSignal<Cursor>();
  const [zoom, setZoom] = createSignal<TimeRange>();
  const typed = settled(() => JSON.stringify({ ...props.form, name: 'the preview' }), PREVIEW_MS);
  const draft = createQuery(() => fromForm(JSON.parse(typed()) as Form, props.old, opened, true));
  const viewport = createViewport(
    () => windowOf(draft.value() ?? {}, range() ?? { fromMs: 0, toMs: 0 }),
    zoom,
    setZoom,
  );
  // A formula's mistake shows under its field, once typing has paused.
  const hasOnlyFormulas = ({ external, lines }: Chart): boolean =>
    external.length === 0 && lines.every(({ where }) => !where);
  const drawable = (): Chart | undefined => {
    const chart = draft.value();
    return chart && hasParts(chart) ? chart : undefined;
  };
  return (
    <div class="editor-preview">
      <Show when={drawable()} fallback={<p class="faint">{draft.error() ?? NOT_YET}</p>}>
        {(chart) => (
          <ChartView
            chart={chart()}
            viewport={viewport}
            cursor={cursor()}
            onCursor={setCursor}
            failed={hasOnlyFormulas(chart()) ? <p class="faint">{NOT_YET}</p> : undefined}
          />
        )}
      </Show>
    </div>
  );
}
