import type { ParsedRecord, RecordReader } from '../formats/format.ts';
import type { Kernels } from '../kernels/kernels.ts';
import type { OpenFile } from './open-file.ts';

/** A segment's records, in the kernels' memory. */
export class Block {
  private parsedRows: (ParsedRecord | undefined)[] = [];

  constructor(
    readonly kernels: Kernels,
    readonly file: OpenFile,
    /** Add it to an address to get a byte offset in the file. */
    readonly fileShift: number,
    /** The addresses of the arrays that hold each record's first address and its end. */
    readonly startsAt: number,
    readonly endsAt: number,
    readonly rows: number,
    /** The block as it is in the file, when this is an edited copy. */
    private readonly original?: Block,
  ) {}

  get reader(): RecordReader {
    return this.file.reader;
  }

  get starts(): Uint32Array {
    return this.kernels.words(this.startsAt, this.rows);
  }

  get ends(): Uint32Array {
    return this.kernels.words(this.endsAt, this.rows);
  }

  get byteCount(): number {
    return this.rows === 0 ? 0 : this.end(this.rows - 1) - this.start(0);
  }

  start(row: number): number {
    return this.kernels.word(this.startsAt, row);
  }

  end(row: number): number {
    return this.kernels.word(this.endsAt, row);
  }

  byteOffset(row: number): number {
    return this.original?.byteOffset(row) ?? this.start(row) + this.fileShift;
  }

  text(row: number): string {
    return this.kernels.text(this.start(row), this.end(row));
  }

  /** The slow, general way to read a record. */
  parse(row: number): ParsedRecord {
    return this.file.parse(this.text(row), this.byteOffset(row));
  }

  /** The same, remembered for the next field. */
  parsed(row: number): ParsedRecord {
    if (this.parsedRows.length === 0) this.parsedRows = Array<undefined>(this.rows);
    return (this.parsedRows[row] ??= this.parse(row));
  }
}
