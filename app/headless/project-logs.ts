import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { PROJECT_FILE } from '../../protocol/files.ts';
import { isClusterUrl } from '../log/cluster/address.ts';
import type { CustomFormat } from '../log/source.ts';
import { contains } from '../workspace/paths.ts';
import { customFormatsSchema, parseProjectFile, readSection } from '../workspace/project-file.ts';
import type { Host } from './host.ts';
import { warn } from './terminal.ts';

/**
 * The logs that a project lists, or its folder when it lists none; undefined for a folder that is no project. The
 * project's file alone never leads out of the folder.
 */
export async function logsOfProject(
  host: Host,
  folder: string,
): Promise<{ names: string[]; customFormats: CustomFormat[] } | undefined> {
  const path = join(folder, PROJECT_FILE);
  if (!existsSync(path)) return undefined;
  const { logs = [], formats } = parseProjectFile(await readFile(path, 'utf8'), path);
  const [root = '', ...paths] = await host.realPaths(['.', ...logs].map((each) => resolve(folder, each)));
  const isOwn = (_: string, at: number): boolean => !isClusterUrl(logs[at]!) && contains(root, paths[at]!);
  const [own, others] = [paths.filter(isOwn), logs.filter((written, at) => !isOwn(written, at))];
  const leftOut = `${path} lists logs outside its folder, which are read only if you name them: ${others.join(', ')}`;
  if (others.length > 0) warn(leftOut);
  if (others.length > 0 && own.length === 0) throw new Error('The project lists no log of its own. Name one.');
  return {
    names: own.length > 0 ? own : [folder],
    customFormats: readSection('formats', customFormatsSchema, formats),
  };
}
