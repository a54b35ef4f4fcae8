import { createSignal, type JSX, onCleanup } from 'solid-js';
import { type ExportForm, exportRecords } from '../../log/export.ts';
import type { Closable } from '../reading/show-dialogs.tsx';
import { createLogQuery, useLog } from '../state/open-log.ts';
import { createPreference } from '../state/preference.ts';
import { download } from '../widgets/download.ts';
import { Segmented } from '../widgets/Field.tsx';
import { counted, formatBytes } from '../widgets/figures.ts';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { ErrorNotice, Spinner } from '../widgets/States.tsx';
import { toast } from '../widgets/Toasts.tsx';

const FORMS: Record<ExportForm, { label: string; extension: string; note: string }> = {
  raw: { label: 'Raw text', extension: 'log', note: 'Each record as it was logged.' },
  jsonl: {
    label: 'JSON lines',
    extension: 'jsonl',
    note: 'An object for each record, with its time, level, message and fields.',
  },
  csv: { label: 'CSV', extension: 'csv', note: 'A column for each field, for a spreadsheet.' },
};
/** From this many records, a browser that can is asked to write straight to the disk. */
const STREAMED_FROM = 50_000;

function downloadSink(name: string): WritableStream<string> {
  const parts: Blob[] = [];
  return new WritableStream({
    write: (text) => void parts.push(new Blob([text])),
    close: () => download(name, new Blob(parts)),
  });
}

export function ExportDialog(props: Closable): JSX.Element {
  const open = useLog();
  const [form, setForm] = createPreference<ExportForm>('export-form', 'raw');
  const [writtenChars, setWrittenChars] = createSignal(0);
  const count = createLogQuery((log, filter, options) =>
    log.count({ filter: filter() }, { ...options, partial: false }),
  );

  const closing = new AbortController();
  onCleanup(() => closing.abort());

  async function write(): Promise<void> {
    const { filter, mask } = open.shown();
    const query = { filter, limit: count.value()!, form: form() };
    const suggestedName = `${open.name.replace(/(?:\.\w{1,5})+$/, '')}-matches.${FORMS[form()].extension}`;
    const picked = query.limit >= STREAMED_FROM ? await window.showSaveFilePicker?.({ suggestedName }) : undefined;
    const writer = (picked ? await picked.createWritable() : downloadSink(suggestedName)).getWriter();
    setWrittenChars(0);
    try {
      for await (const text of exportRecords(open.log, query, { signal: closing.signal, mask })) {
        await writer.write(text);
        setWrittenChars(writtenChars() + text.length);
      }
    } catch (error) {
      await writer.abort();
      throw error;
    }
    await writer.close();
    toast(`Exported ${counted(query.limit, 'record')}.`);
  }

  return (
    <FormDialog
      title="Export matching records"
      action={count.value() === undefined ? 'Counting…' : `Export ${counted(count.value()!, 'record')}`}
      disabled={!count.value()}
      progress={
        <>
          <Spinner />
          <span class="figure">About {formatBytes(writtenChars())} so far</span>
        </>
      }
      close={props.close}
      onSubmit={write}
    >
      <div>
        <Segmented
          label="Form"
          value={form()}

          options={Object.entries(FORMS).map(([value, { label }]) => ({ value: value as ExportForm, label }))}
          onChange={setForm}
        />
      </div>
      <p class="muted">
        {FORMS[form()].note}{' '}
        {open.shown().mask
          ? 'Secrets are masked, because the filter names a masked one.'
          : 'Secrets in the log are not masked.'}
      </p>
      <ErrorNotice text={count.error()} />
    </FormDialog>
  );
}
