import { createSignal, type JSX, onCleanup } from 'solid-js';
import { EVERYTHING } from '../../log/filter/filter.ts';
import { bundleMask } from '../../verbs/bundle/mask.ts';
import { BUNDLE_EXTENSION } from '../../workspace/bundles/file-name.ts';
import { useWorkspace } from '../state/app.ts';
import { createQuery } from '../state/query.ts';
import { Button } from '../widgets/Button.tsx';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';
import { download } from '../widgets/download.ts';
import { Segmented, SwitchField } from '../widgets/Field.tsx';
import { counted, formatBytes } from '../widgets/figures.ts';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { ErrorNotice, Progress } from '../widgets/States.tsx';
import { TextArea } from '../widgets/TextArea.tsx';
import { toast } from '../widgets/Toasts.tsx';
import './bundles.css';

export const showPackDialog = (): Promise<void> => showDialog((close) => <PackDialog close={close} />);

function PackDialog(props: { close: () => void }): JSX.Element {
  const workspace = useWorkspace();
  const { log, name } = workspace.logs.require();
  const shown = workspace.view.shown.get();
  const [extent, setExtent] = createSignal<'all' | 'shown'>('all');
  const [isMasked, setMasked] = createSignal(true);
  const [notes, setNotes] = createSignal('');
  const [share, setShare] = createSignal<number>();

  const closing = new AbortController();
  onCleanup(() => closing.abort());

  const filter = (): typeof EVERYTHING => (extent() === 'all' ? EVERYTHING : shown.filter);
  const count = createQuery(() =>
    log.count(
      { filter: filter() },
      { signal: closing.signal, mask: isMasked() ? workspace.forcedMaskSettings() : undefined },
    ),
  );

  async function pack(): Promise<void> {
    const { zip, records, leftOut } = await workspace.bundles.pack({
      filter: filter(),
      notes: notes(),
      mask: isMasked() ? bundleMask(workspace) : null,
      signal: closing.signal,
      onProgress: setShare,
    });
    closing.signal.throwIfAborted();
    download(`${name.replace(/(?:\.\w{1,5})+$/, '')}${BUNDLE_EXTENSION}`, new Blob([zip]));
    toast(`Packed ${counted(records, 'record')} into ${formatBytes(zip.length)}.`);
    if (leftOut.length > 0) void showLeftOut(leftOut);
  }

  return (
    <FormDialog
      title="Pack an evidence bundle"
      action={count.value() === undefined ? 'Counting…' : `Pack ${counted(count.value()!, 'record')}`}
      disabled={!count.value() || count.pending()}
      progress={<Progress label="Packing" share={share()} />}
      close={props.close}
      onSubmit={pack}
    >
      <p class="muted">
        One signed file with the log, its topology, and your charts, reports, walks and flags. It opens in any Inquest.
        Source code stays here.
      </p>
      <div>
        <Segmented
          label="Records"
          value={extent()}

          options={[
            { value: 'all', label: 'The whole log' },
            { value: 'shown', label: 'What the filter shows' },
          ]}
          onChange={setExtent}
        />
      </div>
      <TextArea
        autofocus
        label="Notes for the reader"
        placeholder="What happened, and where to look first"
        rows={4}
        value={notes()}
        onInput={setNotes}
      />
      <SwitchField
        label="Mask secrets"
        hint={
          isMasked()
            ? 'Passwords, tokens and keys become placeholders everywhere.'
            : 'Whoever gets the file can read every secret in the log.'
        }
        checked={isMasked()}

        onChange={setMasked}
      />
      <ErrorNotice text={count.error()} />
    </FormDialog>
  );
}

function showLeftOut(leftOut: string[]): Promise<void> {
  return showDialog((close) => (
    <Dialog
      title="Left out of the bundle"
      width={520}
      onClose={close}
      actions={<Button onClick={() => close()}>Close</Button>}
    >
      <section class="bundle-notes" aria-label="What was left out" tabindex={0}>
        {leftOut.map((text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`).join('\n')}
      </section>
    </Dialog>
  ));
}
