import { checkedGunzip, nativeGunzip } from './gunzip.ts';

/** Takes a container's bytes in order, and throws where they are damaged. It may keep each chunk. */
export interface Expander {
  push(chunk: Uint8Array, final: boolean): void | Promise<void>;
}

/** Begins the next file of a container and gives the function that takes its bytes. A lone stream has no name. */
export type StartMember = (name: string | null, modifiedMs?: number) => (bytes: Uint8Array) => void;

export type Opener = (startMember: StartMember) => Promise<Expander>;

export interface Container {
  name: string;
  /** Tested against the file's first bytes, one character for each. */
  magic: RegExp;
  /** How much to push at a time, which bounds what one push can expand to. */
  stepBytes: number;
  open: Opener;
  /** A faster way, for the usual file. When it fails, what it gave is dropped and `open` has the last word. */
  quick?: Opener;
}

/* oxlint-disable no-control-regex -- magic numbers are made of control bytes */
export const CONTAINERS: Container[] = [
  {
    name: 'gzip',
    magic: /^\x1f\x8b/,
    stepBytes: 64 * 1024,
    quick: (startMember) => Promise.resolve(nativeGunzip(startMember(null))),
    open: (startMember) => checkedGunzip(startMember(null)),
  },
  {
    name: 'zstd',
    magic: /^(?:\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)/,
    stepBytes: 8 * 1024,
    async open(startMember) {
      const { Decompress } = await import('fzstd');
      const write = startMember(null);
      return new Decompress((bytes) => write(bytes.slice()));
    },
  },
  {
    name: 'zip',
    magic: /^PK(?:\x03\x04|\x05\x06)/,
    stepBytes: 64 * 1024,
    async open(startMember) {
      const { Unzip, UnzipInflate } = await import('fflate');
      const unzip = new Unzip((member) => {
        const write = startMember(member.name, member.mtime?.getTime());
        member.ondata = (error, bytes) => {
          if (error) throw error;
          write(bytes);
        };
        member.start();
      });
      unzip.register(UnzipInflate);
      return unzip;
    },
  },
  {
    name: 'tar',
    magic: /^[^]{257}ustar[ \0]/,
    stepBytes: 1024 * 1024,
    async open(startMember) {
      const { Untar } = await import('./untar.ts');
      return new Untar(startMember);
    },
  },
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
