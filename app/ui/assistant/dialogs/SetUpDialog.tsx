import type { JSX } from 'solid-js';
import { ModeSetup } from '../../settings/ModeSetup.tsx';
import { Button } from '../../widgets/Button.tsx';
import { Dialog, showDialog } from '../../widgets/Dialog.tsx';
import { focusComposer } from '../panel-state.ts';

export async function openSetUp(): Promise<void> {
  await showDialog((close) => <SetUpDialog close={close} />);
  focusComposer();
}

function SetUpDialog(props: { close: () => void }): JSX.Element {
  return (
    <Dialog
      title="Set up AI"
      width={560}
      onClose={props.close}
      actions={
        <Button variant="primary" onClick={() => props.close()}>
          Done
        </Button>
      }
    >
      <ModeSetup from="chip" />
    </Dialog>
  );
}
