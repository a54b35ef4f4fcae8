import type { LogRecord } from '../log/record.ts';

/** Where a record is stored, which outlasts its index: a place in a file, or a cluster's document. */
export function addressOf({ byteOffset, documentId }: LogRecord): { byteOffset: number } | { documentId: string } {
  return documentId === undefined ? { byteOffset } : { documentId };
}
