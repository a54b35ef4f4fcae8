import { realpathSync, statSync } from 'node:fs';
import type { FileInfo, Listing } from '../../protocol/files.ts';
import { explain } from '../files/disk.ts';
import { describeFile } from '../files/grants.ts';
import { listFolder } from '../files/listing.ts';

/** The files named on a command line, which needs no grant to read what its user can read. */
export const directDisk = {
  async open(path: string): Promise<FileInfo> {
    try {
      return describeFile(realpathSync.native(path), statSync(path));
    } catch (error) {
      throw explain(error, path);
    }
  },
  listAll: (folder: string): Promise<Listing> => listFolder(folder, { recursive: true }, () => true),
  address: (path: string): { kind: 'path'; path: string } => ({ kind: 'path', path }),
};
