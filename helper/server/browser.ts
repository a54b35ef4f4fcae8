import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { replaceFile } from '../files/disk.ts';
import { stateFolder } from '../install/folders.ts';

/** Goes through a file that only its owner can read, since any user can read a process's arguments. */
export async function openInBrowser(url: string): Promise<boolean> {
  const path = join(stateFolder(), 'open.html');
  const page = `<!doctype html><title>Inquest</title><meta http-equiv="refresh" content="0;url=${url}">`;
  replaceFile(path, `${page}<a href="${url}">Open Inquest</a>\n`);
  const { default: open } = await import('open');
  return open(pathToFileURL(path).href).then(Boolean, () => false);
}
