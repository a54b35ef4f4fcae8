import type { JSX } from 'solid-js';
import { Button } from '../widgets/Button.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { ErrorNotice } from '../widgets/States.tsx';
import { createSubmission } from '../widgets/submission.ts';

interface FormDialogProps {
  title: string;
  action: string;
  close: () => void;
  /** A rejection keeps the dialog open and says why. */
  onSubmit: () => Promise<unknown>;
  children: JSX.Element;
}

export function FormDialog(props: FormDialogProps): JSX.Element {
  const submission = createSubmission(props.close);
  return (
    <Dialog
      title={props.title}
      width={540}
      onClose={props.close}
      onSubmit={() => submission.submit(props.onSubmit)}
      actions={
        <Button type="submit" variant="primary" aria-disabled={submission.isBusy()}>
          {submission.isBusy() ? 'Working…' : props.action}
        </Button>
      }
    >
      {props.children}
      <ErrorNotice text={submission.error()} />
    </Dialog>
  );
}
