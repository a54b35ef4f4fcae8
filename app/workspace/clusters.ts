import type { Link } from '../link/link.ts';
import { relayFetch } from '../link/relay.ts';
import { indexPath, isClusterUrl, nameOfAddress, parseAddress, writeAddress } from '../log/cluster/address.ts';
import type { ClusterAccess } from '../log/cluster/cluster-log.ts';
import type { Log } from '../log/log.ts';
import type { OpenOptions } from '../log/source.ts';
import type { ClusterSource, LogSource } from './log-request.ts';

export const isCluster = (source: LogSource): source is ClusterSource => source.kind === 'cluster';

/** Undefined for what is not a URL. Throws for a URL that names no cluster's log. */
export function clusterSource(written: string): ClusterSource | undefined {
  if (!isClusterUrl(written)) return undefined;
  const address = parseAddress(written);
  return { kind: 'cluster', path: writeAddress(address), name: nameOfAddress(address) };
}

/** The same for any time range, so that flags carry over from one to another. */
export const clusterIdentity = ({ path }: ClusterSource): string => path.replace(/\?.*/s, '');

export async function isConnected(link: Link, { path }: ClusterSource): Promise<boolean> {
  return (await link.request('cluster.status', { url: parseAddress(path).root })) !== null;
}

/** Connects a cluster that the user named, if it lets anyone read. Says whether it is connected now. */
export async function connectIfOpen(link: Link, source: ClusterSource): Promise<boolean> {
  if (await isConnected(link, source)) return true;
  const { root: url, index } = parseAddress(source.path);
  await link.request('cluster.connect', { url, signIn: { kind: 'none' }, remember: false });
  const probe = relayFetch(link, 'cluster')(`${url}${indexPath(index)}/_field_caps?fields=_id`);
  const isOpen = await probe.then(({ ok }) => ok).catch(() => false);
  if (!isOpen) await link.request('cluster.forget', { url });
  return isOpen;
}

export function accessThrough(link: Link, loadMasker: ClusterAccess['loadMasker']): ClusterAccess {
  return { fetch: relayFetch(link, 'cluster'), loadMasker };
}

/** Clusters as one log, merged with a log of files if there is one. Nothing here connects a cluster. */
export async function openClusters(
  sources: ClusterSource[],
  options: OpenOptions,
  access: ClusterAccess,
  openFiles?: () => Log,
): Promise<Log> {
  const addresses = [...new Set(sources.map(({ path }) => path))].map(parseAddress);
  const isMerged = addresses.length > 1 || openFiles !== undefined;
  const { openClusterLog } = await import('../log/cluster/cluster-log.ts');
  const logs: Log[] = [];
  try {
    for (const address of addresses) logs.push(openClusterLog(address, { ...options, isMerged }, access));
    if (openFiles) logs.push(openFiles());
    return isMerged ? (await import('../log/merged/merged-log.ts')).mergeLogs(logs) : logs[0]!;
  } catch (error) {
    await Promise.all(logs.map((log) => log.close()));
    throw error;
  }
}
