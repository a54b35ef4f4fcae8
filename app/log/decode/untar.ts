import { pushThrough, type Decoder, type Extractor, type Piece } from './packed.ts';

const BLOCK_BYTES = 512;
const MAX_NAME_BYTES = 1024 * 1024;
const decoder = new TextDecoder();

export const untar: Extractor = (packed) => pushThrough(packed, (emit) => new Untar(emit));

/** Reads a tar archive as a stream, since one may be larger than memory. */
class Untar implements Decoder {
  private readonly header = new Uint8Array(BLOCK_BYTES);
  private headerBytes = 0;
  private bodyLeft = 0;
  private paddingLeft = 0;
  private write: ((bytes: Uint8Array) => void) | undefined;
  /** The body of a GNU or pax entry that gives the next entry's name or size. */
  private extension = '';

  constructor(private readonly emit: (piece: Piece) => void) {}

  push(chunk: Uint8Array, final: boolean): void {
    for (let at = 0; at < chunk.length;) {
      const wanted = this.bodyLeft || this.paddingLeft || BLOCK_BYTES - this.headerBytes;
      const part = chunk.subarray(at, at + wanted);
      at += part.length;
      if (this.bodyLeft) {
        this.bodyLeft -= part.length;
        this.write?.(part);
      } else if (this.paddingLeft) {
        this.paddingLeft -= part.length;
      } else {
        this.header.set(part, this.headerBytes);
        this.headerBytes = (this.headerBytes + part.length) % BLOCK_BYTES;
        if (this.headerBytes === 0 && this.header[0] !== 0) this.startEntry();
      }
    }
    if (final && (this.bodyLeft || this.headerBytes)) throw new Error('unexpected EOF');
  }

  private startEntry(): void {
    const type = this.text(156, 1);
    const { extension } = this;
    const size = Number(/^\d+ size=(\d+)$/m.exec(extension)?.[1] ?? this.number(124));
    const isExtension = type === 'L' || type === 'x';
    if (Number.isNaN(size) || (isExtension && size > MAX_NAME_BYTES)) throw new Error('invalid header');
    this.bodyLeft = size;
    this.paddingLeft = (BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES;
    this.extension = type === 'L' ? '0 path=' : '';
    this.write = undefined;
    if (isExtension) {
      this.write = (bytes) => (this.extension += decoder.decode(bytes));
    } else if (type === '0' || type === '') {
      const folder = this.text(257, 6) === 'ustar' ? this.text(345, 155) : '';
      const name = /^\d+ path=([^\n\0]+)/m.exec(extension)?.[1] ?? `${folder && `${folder}/`}${this.text(0, 100)}`;
      this.emit({ name, modifiedMs: this.number(136) * 1000 || undefined });
      this.write = this.emit;
    }
  }

  private text(start: number, length: number): string {
    return decoder.decode(this.header.subarray(start, start + length)).split('\0', 1)[0]!;
  }

  /** Octal, or big-endian after a marker byte where octal would not fit. */
  private number(start: number): number {
    if (this.header[start] === 0x80) return Number(new DataView(this.header.buffer).getBigUint64(start + 4));
    return Math.abs(Number.parseInt(this.text(start, 12), 8));
  }
}
