import Trash from 'lucide-solid/icons/trash';
import { createSignal, For, type JSX } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { createQuery } from '../state/query.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/Field.tsx';
import { ErrorNotice } from '../widgets/States.tsx';
import { createSubmission } from '../widgets/submission.ts';
import { inPreviewWorker, PreviewTable } from './PreviewTable.tsx';
import type { Closable } from './show-dialogs.tsx';

export function ExtractDialog(props: Closable): JSX.Element {
  const { session } = useWorkspace();
  const { log, shown, request } = useLog();
  const inForce = request.extract ?? [];
  const [source, setSource] = createSignal('');
  const submission = createSubmission(props.close);
  const samples = createQuery(({ signal }) =>
    log.page(
      { filter: shown().filter, offset: 0, limit: 300, maxTextBytes: 4000, uncounted: true },
      { signal, partial: true, mask: shown().mask },
    ),
  );
  const preview = createQuery(({ signal }) => {
    const [typed, records = []] = [source(), samples.value()?.records];
    return typed === '' ? undefined : inPreviewWorker(signal, (previews) => previews.extract(typed, records));
  });
  const apply = (extract: string[]): void => submission.submit(() => session.reread({ extract }));

  return (
    <Dialog
      title="Extract fields from text"
      width={820}
      onClose={props.close}
      onSubmit={() => apply([...new Set([...inForce, source()])])}
      actions={
        <>
          <Button onClick={props.close}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={!preview.value() || preview.pending() || submission.isBusy()}
          >
            Extract
          </Button>
        </>
      }
    >
      <For each={inForce}>
        {(existing) => (
          <div class="row">
            <span class="badge">in use</span>
            <code class="grow truncate">{existing}</code>
            <IconButton
              small
              icon={Trash}
              label={`Stop extracting ${existing}`}
              onClick={() => apply(inForce.filter((other) => other !== existing))}
            />
          </div>
        )}
      </For>
      <TextField
        autofocus
        mono
        label="Regular expression"
        placeholder="took (?<took_ms>\d+)ms"
        hint="Each named group becomes a field that you can filter, count and chart."
        error={preview.error()}
        value={source()}
        onInput={setSource}
      />
      <PreviewTable
        fittingFirst
        preview={preview}
        unit="records"
        samples={samples.value()?.records.map(({ message }) => message) ?? []}
      />
      <ErrorNotice text={submission.error() ?? samples.error()} />
    </Dialog>
  );
}
