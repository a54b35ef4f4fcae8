import { type ByteAccess, readRange } from './bytes.ts';
import type { Unpacked } from './decode/unpack.ts';
import { detectFormat } from './formats/detect.ts';
import { createReader } from './formats/reader.ts';
import type { LogFile, OpenOptions } from './source.ts';

/** What a file has besides its records: with this around them, any choice of its records reads as it did there. */
export interface FileFrame extends Pick<LogFile, 'name' | 'zone' | 'offsetMs'>, Pick<OpenOptions, 'dateOrder'> {
  /** Comes first, as a header row does. It is not masked. */
  preamble: string;
  /** Follows each record. */
  ending: string;
}

export async function frameOf(part: Unpacked, options: OpenOptions, access: ByteAccess): Promise<FileFrame> {
  const { name, zone, offsetMs, address } = part.file;
  const source = access.openBytes(address);
  try {
    const choice = await detectFormat(source, await source.stat(), { ...options, zone: zone ?? options.zone });
    const { framing } = await createReader(choice);
    const frame = { name, zone, offsetMs, dateOrder: choice.times.dateOrder };
    if (framing.kind === 'documents')
      return { ...frame, preamble: `${framing.separator}\n`, ending: `\n${framing.separator}\n` };
    // Objects that follow one another need no array around them.
    const preambleBytes = choice.plan.kind === 'json' ? 0 : choice.dataStart;
    const preamble = new TextDecoder().decode(await readRange(source, 0, preambleBytes));
    return { ...frame, preamble: /[^\n]$/.test(preamble) ? `${preamble}\n` : preamble, ending: '\n' };
  } finally {
    source.close();
  }
}
