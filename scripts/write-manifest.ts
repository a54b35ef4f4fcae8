import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST_FILE, SIGNATURE_FILE, manifestText } from '../helper/install/manifest.ts';

/** Lists every file that ships, as a local build: an earlier release's signature no longer applies. */
export function writeManifest(dist: string): void {
  rmSync(join(dist, SIGNATURE_FILE), { force: true });
  writeFileSync(join(dist, MANIFEST_FILE), manifestText(dist));
}
