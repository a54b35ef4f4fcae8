import { createSignal, For, type JSX, onCleanup, Show, Suspense } from 'solid-js';
import type { Approval } from '../../../assistant/assistant.ts';
import { Button } from '../../widgets/Button.tsx';
import { lazyNamed } from '../../widgets/lazy-named.ts';
import { Notice } from '../../widgets/States.tsx';
import { DataBox } from '../text/DataBox.tsx';
import { RiskNote } from '../text/RiskNote.tsx';
import { useAssistant } from '../use-assistant.ts';
import { ConsentDialog } from './ConsentDialog.tsx';

const TICK_MS = 250;

const EditDiff = lazyNamed(() => import('../text/EditDiff.tsx'), 'EditDiff');

/** Drawn anew for each request, so that each has its own moment before Allow once wakes. */
export function ApprovalDialog(props: { approval: Approval }): JSX.Element {
  const assistant = useAssistant();
  const { id, sentence, consequence, owner, input, inputLabel, notes, edits, risk, canStop } = props.approval;
  const deny = (): void => assistant.deny(id);

  return (
    <ConsentDialog
      title={sentence}
      width={620}
      onDefault={deny}
      actions={(isAwake) => (
        <>
          <Button
            disabled={!isAwake() || input === null}
            data-tip="Click it, or press Space. Enter denies."
            onClick={() => assistant.allow(id)}
          >
            Allow once
          </Button>
          <Countdown approval={props.approval} />
          <Show when={canStop}>
            <Button onClick={() => assistant.stop()}>Stop</Button>
          </Show>
          <Button autofocus variant="primary" onClick={deny}>
            Deny
          </Button>
        </>
      )}
    >
      <div>
        <p>{consequence}</p>
        <p class="field-note">{owner}</p>
      </div>
      <Show when={risk?.level !== 'low' && risk}>{(found) => <RiskNote risk={found()} heading={sentence} />}</Show>
      <Suspense>
        <For each={edits}>{(edit) => <EditDiff edit={edit} />}</For>
      </Suspense>
      <Show when={input !== null}>
        <DataBox label={inputLabel}>{input}</DataBox>
      </Show>
      <For each={notes}>{(note) => <Notice tone="warning">{note}</Notice>}</For>
    </ConsentDialog>
  );
}

/** It only shows the deadline, which the helper keeps. */
function Countdown(props: { approval: Approval }): JSX.Element {
  const [nowMs, setNowMs] = createSignal(Date.now());
  const ticking = setInterval(() => setNowMs(Date.now()), TICK_MS);
  onCleanup(() => clearInterval(ticking));

  return (
    <p class="approval-count">
      <span role="status">
        <Show when={props.approval.waiting > 0}>{props.approval.waiting} more waiting</Show>
      </span>
      <Show when={props.approval.expiresAt}>
        {(expiresAt) => <span role="timer">Denied in {Math.max(0, Math.floor((expiresAt() - nowMs()) / 1000))} s</span>}
      </Show>
    </p>
  );
}
