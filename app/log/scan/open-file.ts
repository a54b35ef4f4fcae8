import type { ByteSource } from '../bytes.ts';
import type { ParsedRecord, RecordReader } from '../formats/format.ts';
import { createReader } from '../formats/reader.ts';
import type { ScanHost } from '../platform.ts';
import { compileExtract, withExtracts, type Extract } from './extracts.ts';
import type { FileSpec } from './tasks.ts';

/** What a worker keeps of a file between tasks. */
export interface OpenFile {
  spec: FileSpec;
  source: ByteSource;
  reader: RecordReader;
  /** The reader's `parse`, with the fields that the user extracts. */
  parse(text: string, byteOffset: number): ParsedRecord;
  extracts: Extract[];
}

export async function openFile(spec: FileSpec, host: ScanHost): Promise<OpenFile> {
  const reader = await createReader(spec.choice);
  const extracts = spec.extract.map(compileExtract);
  return {
    spec,
    source: host.openBytes(spec.address),
    reader,
    parse: withExtracts(reader, extracts),
    extracts,
  };
}
