import { mkdirSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';
import type { Paths } from 'env-paths';

const standard = (): Paths => envPaths('inquest', { suffix: '' });

/** Everything that ships. This file and the bundle that holds it are both two folders down from the package. */
export const distFolder = fileURLToPath(new URL('../../dist', import.meta.url));

/** Makes the folder if need be, for its owner alone, and gives its real path. */
function privateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return realpathSync.native(path);
}

/** The identity, the pairings and the locks. No grant reaches into it. */
export const stateFolder = (...inside: string[]): string =>
  privateFolder(resolve(process.env.INQUEST_STATE_DIR || standard().data, ...inside));

/** Where Claude Code works when no project is open. */
export const scratchFolder = (): string => privateFolder(join(standard().cache, 'scratch'));

/** Standard input on its way to a window of the helper on this port. */
export const spoolFolder = (port: number): string => privateFolder(join(standard().cache, `stdin-${port}`));
