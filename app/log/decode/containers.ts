import type { Extractor } from './packed.ts';
import { quickGunzip } from './gunzip.ts';

export interface Container {
  name: string;
  /** Tested against the file's first bytes, one character for each. */
  magic: RegExp;
  load(): Promise<Extractor>;
  /** A faster way, for the usual file. When it fails, what it gave is dropped and the other has the last word. */
  quick?: Extractor;
}

/* oxlint-disable no-control-regex -- magic numbers are made of control bytes */
export const CONTAINERS: Container[] = [
  {
    name: 'gzip',
    magic: /^\x1f\x8b/,
    quick: quickGunzip,
    load: async () => (await import('./gunzip-members.ts')).gunzipMembers,
  },
  {
    name: 'zstd',
    magic: /^(?:\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)/,
    load: async () => (await import('./unzstd.ts')).unzstd,
  },
  { name: 'zip', magic: /^PK(?:\x03\x04|\x05\x06)/, load: async () => (await import('./unzip.ts')).unzip },
  { name: 'tar', magic: /^[^]{257}ustar[ \0]/, load: async () => (await import('./untar.ts')).untar },
];

/** Files that hold logs in a form that is not read here, and the way to one that is. */
export const FOREIGN: { magic: RegExp; advice: string }[] = [
  { magic: /^BZh[1-9]1AY&SY/, advice: 'compressed with bzip2. Pipe it in: bzcat FILE | inquest -' },
  { magic: /^\xfd7zXZ\0/, advice: 'compressed with xz. Pipe it in: xzcat FILE | inquest -' },
  { magic: /^\x04\x22\x4d\x18/, advice: 'compressed with lz4. Pipe it in: lz4cat FILE | inquest -' },
  { magic: /^(?:7z\xbc\xaf|Rar!\x1a)/, advice: 'a 7-Zip or RAR archive. Extract it and open the folder.' },
  {
    magic: /^PK\x03\x04[^]{26}manifest\.json\{\s*"format": "inquest-bundle"/,
    advice: 'an evidence bundle. Open it by itself, named NAME.inquest: inquest FILE, or inquest run FILE',
  },
  { magic: /^LPKSHHRH/, advice: 'a binary journal. Pipe it in: journalctl --file FILE -o json | inquest -' },
  { magic: /^ElfFile\0/, advice: 'a Windows event log. Save it as CSV from Event Viewer, and open that.' },
  {
    magic: /^(?:PK\x03\x04[^]{26}(?:\[Content_Types\]\.xml|mimetype|_rels\/|docProps\/|xl\/)|\xd0\xcf\x11\xe0)/,
    advice: 'a spreadsheet or an office document. Save it as CSV, and open that.',
  },
];
