import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Launch } from '../../protocol/pairing.ts';
import { explain } from '../files/disk.ts';

/** What one argument of the launcher names. A mistake is refused in the terminal, before a window opens. */
export function namedLog(named: string): Launch['logs'][number] {
  if (named === '-') return { kind: 'file', path: '-', name: 'stdin' };
  if (/^https?:\/\//i.test(named)) {
    const url = URL.parse(named);
    if (url && !url.username && !url.password) return { kind: 'cluster', path: named, name: url.host + url.pathname };
    throw new Error('Give a cluster as https://host:port/index, with no password in it: the window asks for that.');
  }
  try {
    const stats = statSync(named);
    if (!stats.isFile() && !stats.isDirectory()) {
      throw new Error(`${named} is not a regular file. To read a stream, pipe it to \`inquest -\`.`);
    }
    accessSync(named, constants.R_OK);
    return {
      kind: stats.isFile() ? 'file' : 'folder',
      path: realpathSync.native(named),
      name: basename(resolve(named)),
    };
  } catch (error) {
    throw explain(error, named);
  }
}
