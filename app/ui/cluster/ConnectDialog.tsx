import { createSignal, type JSX, Show } from 'solid-js';
import { type ClusterAddress, parseAddress, parseRoot, writeAddress } from '../../log/cluster/address.ts';
import { clusterSource } from '../../workspace/clusters.ts';
import { useWorkspace } from '../state/app.ts';
import { createQuery } from '../state/query.ts';
import { Button } from '../widgets/Button.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/Field.tsx';
import { ErrorNotice, Notice, Spinner } from '../widgets/States.tsx';
import { createSubmission } from '../widgets/submission.ts';
import './connect.css';
import { connect, type Connected } from './connect.ts';
import { LogFields } from './LogFields.tsx';
import { createSignInForm } from './SignInFields.tsx';

/** A cluster may hold years of records, and each query costs by how many are open. */
const NEW_ADDRESS: ClusterAddress = { root: '', index: '', since: '24h' };

export function ConnectDialog(props: { url?: string; close: () => void }): JSX.Element {
  const { link, session } = useWorkspace();
  const [address, setAddress] = createSignal(props.url ? parseAddress(props.url) : NEW_ADDRESS);
  const [connected, setConnected] = createSignal<Connected>();
  const change = (part: Partial<ClusterAddress>): void => void setAddress({ ...address(), ...part });
  const root = (): string => parseRoot(address().root.trim());
  const saved = createQuery(async () => {
    connected();
    return link.request('cluster.status', { url: root() });
  });
  const signIn = createSignInForm(
    () => Boolean(saved.value()),
    () => /^\s*http:/i.test(address().root),
  );
  const testing = createSubmission(() => signIn.reset());
  const opening = createSubmission(props.close);
  const isBusy = (): boolean => testing.isBusy() || opening.isBusy();

  async function test(): Promise<void> {
    const found = await connect(link, root(), signIn.connection());
    change({ root: root(), index: address().index || (found.indices[0] ?? '') });
    setConnected(found);
  }

  async function forget(): Promise<void> {
    await link.request('cluster.forget', { url: root() });
    setConnected();
  }

  const open = (): Promise<void> =>
    session.openLog({ sources: [clusterSource(writeAddress({ ...address(), index: address().index.trim() }))!] });

  return (
    <Dialog
      title="Connect to a cluster"
      width={620}
      onClose={props.close}
      onSubmit={() => (connected() ? opening.submit(open) : testing.submit(test))}
      actions={
        <>
          <Show when={isBusy()}>
            <Spinner />
          </Show>
          <Button onClick={() => props.close()}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={isBusy() || address()[connected() ? 'index' : 'root'].trim() === ''}
          >
            {connected() ? 'Open' : 'Test the connection'}
          </Button>
        </>
      }
    >
      <Show
        keyed
        when={connected()}
        fallback={
          <>
            <TextField
              autofocus
              mono
              label="Address"
              placeholder="https://search.example.com:9200"
              hint="OpenSearch or Elasticsearch. Inquest only reads from it."
              value={address().root}
              onInput={(typed) => change({ root: typed })}
            />
            <signIn.Fields />
          </>
        }
      >
        {({ client, server, indices, isUnkept }) => (
          <>
            <Notice
              actions={
                <>
                  <Button small onClick={() => setConnected()}>
                    Change
                  </Button>
                  <Button small onClick={() => testing.submit(forget)}>
                    Forget
                  </Button>
                </>
              }
            >
              Connected to {server.product} {server.version} at <code>{client.root}</code>
              {isUnkept && '. No keychain took the sign-in, so it lasts until the helper exits.'}
            </Notice>
            <LogFields client={client} indices={indices} address={address()} onChange={change} />
          </>
        )}
      </Show>
      <ErrorNotice text={testing.error() ?? (connected() && opening.error())} />
    </Dialog>
  );
}
