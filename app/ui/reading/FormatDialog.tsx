import { createSignal, type JSX, Show } from 'solid-js';
import { EVERYTHING } from '../../log/filter/filter.ts';
import { FORMATS } from '../../log/formats/format-list.ts';
import type { CustomFormat } from '../../log/source.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { createQuery } from '../state/query.ts';
import { Button } from '../widgets/Button.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/Field.tsx';
import { ErrorNotice } from '../widgets/States.tsx';
import { createSubmission } from '../widgets/submission.ts';
import { inPreviewWorker, PreviewTable } from './PreviewTable.tsx';
import type { Closable } from './show-dialogs.tsx';

const SAMPLE_LINES = 100;

/** Defines a format, or changes the user's own format that the open log is read with. */
export function FormatDialog(props: Closable): JSX.Element {
  const { session, customFormats } = useWorkspace();
  const { log, zone, state } = useLog();
  const existing = customFormats.value.get().find((format) => format.name === state().format);
  const [name, setName] = createSignal(existing?.name ?? 'my-format');
  const [pattern, setPattern] = createSignal(existing?.pattern ?? '');
  const submission = createSubmission(props.close);
  const lines = createQuery(async ({ signal }) => {
    const { records } = await log.page(
      { filter: EVERYTHING, offset: 0, limit: SAMPLE_LINES, maxTextBytes: 20_000 },
      { signal, partial: true },
    );
    return records.flatMap(({ text }) => text.split(/\r?\n/)).slice(0, SAMPLE_LINES);
  });
  const preview = createQuery(({ signal }) => {
    const [typed, samples = []] = [pattern(), lines.value()];
    return typed === '' ? undefined : inPreviewWorker(signal, (previews) => previews.format(typed, samples, zone));
  });
  const others = (all: CustomFormat[]): CustomFormat[] => all.filter((format) => format.name !== existing?.name);
  const isTaken = (): boolean =>
    !submission.isBusy() &&
    [...FORMATS, ...others(customFormats.value.get())].some((format) => format.name === name().trim());
  const canSave = (): boolean =>
    name().trim() !== '' &&
    !isTaken() &&
    !preview.pending() &&
    preview.value()?.rows.some(({ values }) => values) === true;

  async function save(): Promise<void> {
    const defined = { name: name().trim(), pattern: pattern() };
    await customFormats.update((all) => [...others(all).filter((format) => format.name !== defined.name), defined]);
    await session.reread({ format: state().files.length > 1 ? undefined : defined.name });
  }

  async function remove(): Promise<void> {
    await customFormats.update(others);
    await session.reread({ format: undefined });
  }

  return (
    <Dialog
      title={existing ? 'Change this format' : 'Define a format'}
      width={900}
      onClose={props.close}
      onSubmit={() => submission.submit(save)}
      actions={
        <>
          <Show when={existing}>
            <Button variant="danger" onClick={() => submission.submit(remove)}>
              Delete the format
            </Button>
          </Show>
          <span class="grow" />
          <Button onClick={props.close}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!canSave() || submission.isBusy()}>
            Save and read the log with it
          </Button>
        </>
      }
    >
      <div class="reading-definition">
        <TextField
          autofocus
          mono
          label="Pattern"
          placeholder="(?<time>\S+ \S+) \[(?<level>\w+)\] (?<message>.*)"
          hint="Named groups are fields, such as time, level, event and message. Other lines continue the one before."
          error={preview.error()}
          value={pattern()}
          onInput={setPattern}
        />
        <TextField
          label="Name"
          error={isTaken() ? 'Another format has this name.' : null}
          value={name()}
          onInput={setName}
        />
      </div>
      <PreviewTable preview={preview} unit="lines" samples={lines.value() ?? []} />
      <ErrorNotice text={submission.error() ?? lines.error()} />
    </Dialog>
  );
}
