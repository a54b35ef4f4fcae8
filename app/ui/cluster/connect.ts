import type { Params } from '../../../protocol/messages.ts';
import type { Link } from '../../link/link.ts';
import { relayFetch } from '../../link/relay.ts';
import { type Client, ClusterError, createClient } from '../../log/cluster/client.ts';
import { identify, listIndices, type Server } from '../../log/cluster/server.ts';

export interface Connected {
  client: Client;
  server: Server;
  /** Empty when this sign-in may not list them. */
  indices: string[];
  /** It was to be kept in the keychain, and there is none. */
  isUnkept: boolean;
}

/** Tests a sign-in, or the helper's own if none is given. Only one that works is saved. */
export async function connect(
  link: Link,
  url: string,
  given?: Omit<Params<'cluster.connect'>, 'url'>,
): Promise<Connected> {
  const client = createClient(url, relayFetch(link, 'cluster'));
  const isNew = (await link.request('cluster.status', { url })) === null;
  if (given) await link.request('cluster.connect', { ...given, url, remember: false });
  const server = await identify(client).catch(async (error: unknown) => {
    if (isNew) await link.request('cluster.forget', { url });
    // The client's own words send the user here, or to the command line's variables.
    if (!(error instanceof ClusterError) || error.status !== 401) throw error;
    throw new Error('The cluster needs a sign-in, or did not accept this one. Check it, and test again.', {
      cause: error,
    });
  });
  const saved = given?.remember ? await link.request('cluster.connect', { ...given, url }) : undefined;
  return { client, server, indices: await listIndices(client).catch(() => []), isUnkept: saved?.keptIn === 'memory' };
}
