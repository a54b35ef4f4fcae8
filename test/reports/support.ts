import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../support/helper.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';

/** A workspace with file exchange on. `written` reads a file that a verb wrote. */
export async function openWithExchange(options: Parameters<typeof openTestWorkspace>[0] = {}) {
  const exchangeFolder = temporaryFolder();
  const opened = await openTestWorkspace({ ...options, settings: { exchangeFolder, ...options.settings } });
  return { ...opened, exchangeFolder, written: (name: string) => readFileSync(join(exchangeFolder, name), 'utf8') };
}

export const table = (call: object, rest = {}) => ({ kind: 'table', call, ...rest });
