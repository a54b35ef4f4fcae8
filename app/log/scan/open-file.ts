import type { ByteSource } from '../bytes.ts';
import type { ParsedRecord, RecordReader } from '../formats/format.ts';
import { createReader } from '../formats/reader.ts';
import type { ScanHost } from '../platform.ts';
import { extractedNames, withExtracts } from './extracts.ts';
import type { FileSpec } from './tasks.ts';

/** What a worker keeps of a file between tasks. */
export interface OpenFile {
  spec: FileSpec;
  source: ByteSource;
  reader: RecordReader;
  /** The reader's `parse`, with the fields that the user extracts. */
  parse(text: string, byteOffset: number): ParsedRecord;
  extracted: Set<string>;
}

export async function openFile(spec: FileSpec, host: ScanHost): Promise<OpenFile> {
  const reader = await createReader(spec.choice);
  return {
    spec,
    source: host.openBytes(spec.address),
    reader,
    parse: withExtracts(reader, spec.extract),
    extracted: new Set(spec.extract.flatMap(extractedNames)),
  };
}
