import { type JSX, Show } from 'solid-js';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { ErrorNotice, Spinner } from './States.tsx';
import { createSubmission } from './submission.ts';

interface FormDialogProps {
  title: string;
  action: string;
  width?: number;
  /** The action cannot be taken yet. */
  disabled?: boolean;
  /** Shown beside the buttons while the action runs. */
  progress?: JSX.Element;
  close: () => void;
  /** A rejection keeps the dialog open and says why. */
  onSubmit: () => Promise<unknown>;
  children: JSX.Element;
}

/** A dialog with one action, which closes it unless it fails. */
export function FormDialog(props: FormDialogProps): JSX.Element {
  const submission = createSubmission(props.close);
  return (
    <Dialog
      title={props.title}
      width={props.width ?? 540}
      onClose={props.close}
      onSubmit={() => props.disabled || submission.submit(props.onSubmit)}
      actions={
        <>
          <ErrorNotice text={submission.error()} />
          <Show when={submission.isBusy()}>
            <div class="row grow muted" role="status">
              {props.progress ?? <Spinner />}
            </div>
          </Show>
          <Button onClick={() => props.close()}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={props.disabled} aria-disabled={submission.isBusy()}>
            {props.action}
          </Button>
        </>
      }
    >
      {props.children}
    </Dialog>
  );
}
