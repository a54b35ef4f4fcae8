import { type JSX, Show } from 'solid-js';
import type { BundleFacts } from '../../workspace/bundles/read.ts';
import { formatMoment } from '../assistant/text/moment.ts';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';
import { counted, formatCount } from '../widgets/figures.ts';
import './bundles.css';

export function showBundle(facts: BundleFacts): Promise<void> {
  return showDialog((close) => (
    <Dialog title={facts.fileName} width={600} onClose={close}>
      <Facts facts={facts} />
      <Show when={!facts.isOwn}>
        <p class="field-note">
          A signature shows that nothing changed, not who the sender is. To be sure, ask them for their key: the details
          of any bundle that they pack show it.
        </p>
      </Show>
    </Dialog>
  ));
}

export function Facts({ facts }: { facts: BundleFacts }): JSX.Element {
  const isExcerpt = facts.records < facts.originalRecords;
  return (
    <>
      <dl class="bundle-facts">
        <dt>Signed by</dt>
        <dd>
          <code>{facts.signer}</code>{' '}
          <Show when={facts.isOwn !== undefined}>
            <span class="badge">{facts.isOwn ? 'This install' : 'Another install'}</span>
          </Show>
        </dd>
        <dt>Packed</dt>
        <dd>{formatMoment(Date.parse(facts.created))}</dd>
        <dt>Log</dt>
        <dd>
          {counted(facts.records, 'record')}
          {isExcerpt && ` of ${formatCount(facts.originalRecords)}, numbered anew`}
        </dd>
        <dt>Secrets</dt>
        <dd>{facts.masked ? 'Masked' : 'Not masked'}</dd>
        <dt>Identity</dt>
        <dd>
          <code>{facts.identity}</code>
        </dd>
      </dl>
      <Show when={facts.notes}>
        <section class="bundle-notes" aria-label="The sender’s notes" tabindex={0}>
          <p class="eyebrow">The sender’s notes</p>
          <p>{facts.notes}</p>
        </section>
      </Show>
    </>
  );
}
