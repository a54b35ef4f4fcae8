import { readFile } from 'node:fs/promises';
import type { ClusterSignIn } from '../../protocol/extras.ts';
import { createLocalLink, type Link } from '../link/link.ts';
import { parseAddress } from '../log/cluster/address.ts';
import type { ClusterAccess } from '../log/cluster/cluster-log.ts';
import type { Log } from '../log/log.ts';
import type { OpenOptions } from '../log/source.ts';
import { UsageError } from '../log/usage-error.ts';
import { accessThrough, isConnected, openClusters } from '../workspace/clusters.ts';
import type { ClusterSource } from '../workspace/log-request.ts';
import { tellCaveat } from './caveats.ts';
import { nodeScanHost } from './engine/scan-host.ts';
import type { Host } from './host.ts';

export const loadMasker: ClusterAccess['loadMasker'] = (settings) => nodeScanHost.loadMasker(settings);

/** A secret is never an argument, which other users of the machine could read. */
function signInFromEnvironment(): ClusterSignIn | undefined {
  const { INQUEST_CLUSTER_USER: user, INQUEST_CLUSTER_PASSWORD: password } = process.env;
  const { INQUEST_CLUSTER_API_KEY: key, INQUEST_CLUSTER_TOKEN: token } = process.env;
  if (Boolean(user) !== Boolean(password)) {
    throw new UsageError('Set both INQUEST_CLUSTER_USER and INQUEST_CLUSTER_PASSWORD, or neither.');
  }
  if ([user, key, token].filter(Boolean).length > 1) {
    throw new UsageError('Set only one of INQUEST_CLUSTER_USER, INQUEST_CLUSTER_API_KEY and INQUEST_CLUSTER_TOKEN.');
  }
  if (user && password) return { kind: 'basic', user, password };
  return key ? { kind: 'apiKey', key } : token ? { kind: 'bearer', token } : undefined;
}

async function caFromEnvironment(): Promise<string | undefined> {
  const path = process.env.INQUEST_CLUSTER_CA;
  if (!path) return undefined;
  return readFile(path, 'utf8').catch(() => {
    throw new Error("INQUEST_CLUSTER_CA names no file that can be read. Set it to the path of the CA's certificate.");
  });
}

/** Connects the clusters that the command line names, for this run: by the environment, else as the keychain has them. */
export async function connectNamed(link: Link, sources: ClusterSource[]): Promise<void> {
  if (sources.length === 0) return;
  const [signIn, ca] = [signInFromEnvironment(), await caFromEnvironment()];
  if (signIn && new Set(sources.map(({ path }) => new URL(path).origin)).size > 1) {
    throw new UsageError('The sign-in in the environment is for one cluster. Name one, or save each from the window.');
  }
  for (const source of sources) {
    if (!signIn && (await isConnected(link, source))) continue;
    const url = parseAddress(source.path).root;
    await link.request('cluster.connect', { url, signIn: signIn ?? { kind: 'none' }, ca, remember: false });
  }
}

/** Named clusters as one log, for a command that needs a helper for nothing else. Caveats go to stderr. */
export async function openNamed(
  host: Host,
  sources: ClusterSource[],
  options: OpenOptions,
  openFiles?: () => Log,
): Promise<Log> {
  const link = await createLocalLink(await host.startHelper({}));
  try {
    await connectNamed(link, sources);
    const log = await openClusters(
      sources,
      options,
      { ...accessThrough(link, loadMasker), onCaveat: tellCaveat },
      openFiles,
    );
    return { ...log, close: () => log.close().finally(() => link.close()) };
  } catch (error) {
    await link.close();
    throw error;
  }
}
