import { type ByteAccess, type ByteSource, readRange } from './bytes.ts';
import type { Unpacked } from './decode/unpack.ts';
import type { DetectedFormat } from './formats/choice.ts';
import { detectFormat } from './formats/detect.ts';
import { createReader } from './formats/reader.ts';
import type { LogFile, OpenOptions } from './source.ts';

const DIRECTIVE_BYTES = 64 * 1024;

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
    const preamble = await preambleOf(choice, source);
    return { ...frame, preamble: /[^\n]$/.test(preamble) ? `${preamble}\n` : preamble, ending: '\n' };
  } finally {
    source.close();
  }
}

async function preambleOf({ plan, dataStart }: DetectedFormat, source: ByteSource): Promise<string> {
  const startOf = async (bytes: number): Promise<string> => new TextDecoder().decode(await readRange(source, 0, bytes));
  // Objects that follow one another need no array around them.
  if (plan.kind === 'json') return '';
  if (plan.kind !== 'table' || !plan.directives) return startOf(dataStart);
  return /^(?:#.*\r?\n)*#fields.*\r?\n(?:#.*\r?\n)*/im.exec(await startOf(DIRECTIVE_BYTES))?.[0] ?? '';
}
