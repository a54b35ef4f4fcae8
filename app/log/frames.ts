import { type ByteAccess, type ByteSource, readRange } from './bytes.ts';
import type { Unpacked } from './decode/unpack.ts';
import type { DetectedFormat } from './formats/choice.ts';
import { detectFormat } from './formats/detect.ts';
import { createReader } from './formats/reader.ts';
import type { LogFile, OpenOptions } from './source.ts';

const DIRECTIVE_BYTES = 64 * 1024;

/** What a file has besides its records: with this around them, any choice of its records reads as it did there. */
export interface FileFrame
  extends Pick<LogFile, 'name' | 'zone' | 'offsetMs' | 'inferred'>, Pick<OpenOptions, 'dateOrder'> {
  /** Comes first, as a header row does. It is not masked. */
  preamble: string;
  /** From each byte offset on, in order, records are read by this line, which names their columns. */
  directives?: [number, string][];
  /** Follows each record. */
  ending: string;
}

export async function frameOf(part: Unpacked, options: OpenOptions, access: ByteAccess): Promise<FileFrame> {
  const { name, zone, offsetMs, address, inferred } = part.file;
  const source = access.openBytes(address);
  try {
    const reading = { ...options, zone: zone ?? options.zone, inferred };
    const choice = await detectFormat(source, await source.stat(), reading);
    const { framing } = await createReader(choice);
    const frame = {
      name,
      zone,
      offsetMs,
      dateOrder: choice.times.dateOrder,
      inferred: inferredIn(choice),
      directives: await directivesOf(choice, source),
    };
    if (framing.kind === 'documents')
      return { ...frame, preamble: `${framing.separator}\n`, ending: `\n${framing.separator}\n` };
    const preamble = await preambleOf(choice, source);
    return { ...frame, preamble: /[^\n]$/.test(preamble) ? `${preamble}\n` : preamble, ending: '\n' };
  } finally {
    source.close();
  }
}

function inferredIn({ name, plan }: DetectedFormat): LogFile['inferred'] {
  return name === 'text' && plan.kind === 'layout'
    ? { layout: plan.layout, multiline: plan.multiline, secondLine: plan.secondLine }
    : undefined;
}

async function directivesOf({ plan }: DetectedFormat, source: ByteSource): Promise<FileFrame['directives']> {
  if (plan.kind !== 'table' || !plan.sections) return undefined;
  const directives: [number, string][] = [];
  for (const [byteOffset] of plan.sections.slice(1)) {
    const text = new TextDecoder().decode(await readRange(source, byteOffset, byteOffset + DIRECTIVE_BYTES));
    directives.push([byteOffset, `${text.split('\n', 1)[0]}\n`]);
  }
  return directives;
}

async function preambleOf({ plan, dataStart }: DetectedFormat, source: ByteSource): Promise<string> {
  const startOf = async (bytes: number): Promise<string> => new TextDecoder().decode(await readRange(source, 0, bytes));
  // Objects that follow one another need no array around them.
  if (plan.kind === 'json') return '';
  if (plan.kind !== 'table' || !plan.directives) return startOf(dataStart);
  return /^(?:#.*\r?\n)*#fields.*\r?\n(?:#.*\r?\n)*/im.exec(await startOf(DIRECTIVE_BYTES))?.[0] ?? '';
}
