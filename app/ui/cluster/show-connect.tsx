import { showDialog } from '../widgets/Dialog.tsx';

/** Shows the dialog, filled in from a log's URL if there is one. It contacts nothing until the user says so. */
export async function showConnect(url?: string): Promise<void> {
  const { ConnectDialog } = await import('./ConnectDialog.tsx');
  await showDialog((close) => <ConnectDialog url={url} close={() => close()} />);
}
