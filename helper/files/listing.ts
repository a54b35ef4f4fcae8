import { readdir, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Listing, ListOptions } from '../../protocol/files.ts';
import { explain } from './disk.ts';
import { describeFile } from './grants.ts';

const DEFAULT_LIMIT = 10_000;
const MAX_FOLDERS = 50_000;
const NEVER_ENTERED = new Set(['.git', 'node_modules']);

/** Shallow entries come first, so that a limit cuts off the deepest. */
export async function listFolder(
  folder: string,
  { recursive, containing = '', limit = DEFAULT_LIMIT }: ListOptions,
  mayShow: (realPath: string) => boolean,
): Promise<Listing> {
  const parent = dirname(folder) === folder ? null : dirname(folder);
  const listing: Listing = { folder, parent, entries: [], truncated: false, skipped: [] };
  const wanted = containing.toLowerCase();

  async function add(name: string): Promise<void> {
    const path = await realpath(join(folder, name));
    const info = describeFile(path, await stat(path), name);
    if (!mayShow(path) || (recursive && info.kind !== 'file')) listing.skipped.push(name);
    else listing.entries.push(info);
  }

  const prefixes = [''];
  for (const prefix of prefixes) {
    const children = await readdir(join(folder, prefix), { withFileTypes: true }).catch((error: unknown) => {
      if (!prefix) throw explain(error, folder);
      listing.skipped.push(prefix);
      return [];
    });
    for (const child of children) {
      const name = prefix + child.name;
      if (recursive && child.isDirectory()) {
        if (prefixes.length === MAX_FOLDERS) listing.truncated = true;
        else if (!NEVER_ENTERED.has(child.name)) prefixes.push(`${name}/`);
      } else if (name.toLowerCase().includes(wanted)) {
        if (listing.entries.length === limit) return { ...listing, truncated: true };
        await add(name).catch(() => listing.skipped.push(name));
      }
    }
  }
  return listing;
}
