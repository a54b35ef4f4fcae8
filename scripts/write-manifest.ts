import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_FILE, SIGNATURE_FILE, hashFiles } from '../helper/install/manifest.ts';

export const manifestText = (dist: string): string =>
  `${JSON.stringify({ version: 1, files: Object.fromEntries(hashFiles(dist)) }, null, 2)}\n`;

/** Lists every file that ships, as a local build: an earlier release's signature no longer applies. */
export function writeManifest(dist: string): void {
  rmSync(join(dist, SIGNATURE_FILE), { force: true });
  writeFileSync(join(dist, MANIFEST_FILE), manifestText(dist));
}
