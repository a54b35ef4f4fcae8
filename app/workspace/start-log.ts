import type { Files } from '../link/files.ts';
import type { ClusterAccess } from '../log/cluster/cluster-log.ts';
import type { Log } from '../log/log.ts';
import type { CustomFormat, LogFile, OpenOptions } from '../log/source.ts';
import { clusterIdentity, isCluster, openClusters } from './clusters.ts';
import { type Disk, findLogFiles, type LogSource, MAX_FOLDER_FILES } from './log-request.ts';
import type { StartLog } from './log-slot.ts';

interface Parts {
  clusterAccess: ClusterAccess;
  files: Files;
  openLog: (files: LogFile[], options: OpenOptions) => Log;
  defaultZone: string;
  customFormats: () => CustomFormat[];
}

/** Grants a request's paths and starts to read them. The request that comes back names real paths. */
export function createStartLog({ clusterAccess, files, openLog, defaultZone, customFormats }: Parts): StartLog {
  const disk: Disk = {
    open: (path) => files.grant(path, 'read'),
    listAll: (folder) => files.list(folder, { recursive: true, limit: MAX_FOLDER_FILES * 5 }),
    address: (path) => files.address(path),
  };
  const withRealPath = async (source: LogSource): Promise<LogSource> =>
    source.kind === 'path' ? { ...source, path: (await disk.open(source.path)).path } : source;

  return async ({ sources: named, clocks, ...options }) => {
    const sources = await Promise.all(named.map(withRealPath));
    const zone = options.zone ?? defaultZone;
    const notices: string[] = [];
    const found = await findLogFiles(sources, clocks ?? [], disk, notices);
    const reading = { ...options, zone, notices, interactive: true, customFormats: customFormats() };
    const clusters = sources.filter(isCluster);
    const openFiles = (): Log => openLog(found, reading);
    const log =
      clusters.length > 0
        ? await openClusters(clusters, reading, clusterAccess, found.length > 0 ? openFiles : undefined)
        : openFiles();
    const id = JSON.stringify(sources.map(idOf).toSorted());
    return { log, id, zone, request: { ...options, sources, clocks } };
  };
}

function idOf(source: LogSource): string {
  if (source.kind === 'path') return source.path;
  if (source.kind === 'cluster') return clusterIdentity(source);
  return source.bundle === undefined ? source.name : `${source.bundle}/${source.name}`;
}
