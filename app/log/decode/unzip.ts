import { ERR_INVALID_CRC32, Reader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { drain, pushThrough, WRONG_CHECKSUM, type Packed, type Piece } from './packed.ts';

class PackedReader extends Reader<Packed> {
  constructor(private readonly packed: Packed) {
    super(packed);
    this.size = packed.size;
  }

  override async readUint8Array(from: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    return (await this.packed.read(from, from + length)).slice();
  }
}

/** Reads the files that the archive's directory lists. A damaged one costs no other. */
export async function* unzip(packed: Packed): AsyncGenerator<Piece> {
  // No file is written under its name, so no name is unsafe; and the checksums vouch for the rest.
  const zip = new ZipReader(new PackedReader(packed), {
    useWebWorkers: false,
    checkCrc32: true,
    strictness: 'tolerant',
  });
  const entries = await zip.getEntries().catch(() => undefined);
  if (!entries) return yield* salvage(packed);
  const damaged: string[] = [];
  for (const entry of entries) {
    if (entry.directory) continue;
    yield { name: entry.filename, modifiedMs: entry.lastModDate.getTime() };
    try {
      yield* contentOf(entry);
    } catch (error) {
      const { message } = error as Error;
      damaged.push(`${entry.filename}: ${message === ERR_INVALID_CRC32 ? WRONG_CHECKSUM : message}`);
    }
  }
  const [first, ...others] = damaged;
  if (first) throw new Error(others.length > 0 ? `${first}; and ${others.length} more files` : first);
}

async function* contentOf(entry: FileEntry): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const copying = entry.getData(writable, { preventClose: true });
  const close = (): Promise<void> => writable.close().catch(() => {});
  void copying.then(close, close);
  yield* drain(readable);
  await copying;
}

/** The directory comes last, so an archive that was cut short has only the header before each file to go by. */
async function* salvage(packed: Packed): AsyncGenerator<Piece> {
  const { Unzip, UnzipInflate } = await import('fflate');
  yield* pushThrough(packed, (emit) => {
    const decoder = new Unzip((member) => {
      emit({ name: member.name, modifiedMs: member.mtime?.getTime() });
      member.ondata = (error, bytes) => {
        if (error) throw error;
        emit(bytes);
      };
      member.start();
    });
    decoder.register(UnzipInflate);
    return decoder;
  });
  throw new Error('its directory is missing');
}
