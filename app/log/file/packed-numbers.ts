// Arrays of numbers in as few bytes as hold them exactly. Each is a byte for its kind, padding, and the values.

const KINDS = [Int8Array, Int16Array, Int32Array, Float64Array] as const;
const ALIGNMENT = 8;

type Numbers = Int8Array | Int16Array | Int32Array | Float64Array;

const padded = (byteCount: number): number => Math.ceil(byteCount / ALIGNMENT) * ALIGNMENT;

export const packedBytesAtMost = (count: number): number => ALIGNMENT + count * 8;

function kindFor(values: Float64Array): number {
  let bits = 0;
  for (let at = 0; at < values.length; at++) {
    const whole = values[at]! | 0;
    if (whole !== values[at]) return 3;
    bits |= whole ^ (whole >> 31);
  }
  return bits < 2 ** 7 ? 0 : bits < 2 ** 15 ? 1 : 2;
}

export class NumberWriter {
  length = 0;

  constructor(readonly bytes: Uint8Array<ArrayBuffer>) {}

  write(values: Float64Array | Uint8Array | Uint16Array): void {
    const kind = values instanceof Float64Array ? kindFor(values) : values.BYTES_PER_ELEMENT - 1;
    this.bytes.fill(kind, this.length, this.length + ALIGNMENT);
    const packed = new KINDS[kind]!(this.bytes.buffer, this.length + ALIGNMENT, values.length);
    packed.set(values);
    this.length += ALIGNMENT + padded(packed.byteLength);
  }
}

export class NumberReader {
  constructor(
    private readonly buffer: ArrayBuffer,
    private at: number,
  ) {}

  get isAtEnd(): boolean {
    return this.at === this.buffer.byteLength;
  }

  /** Throws when the bytes run out. */
  read(count: number): Numbers {
    const [kind] = new Uint8Array(this.buffer, this.at, ALIGNMENT);
    const packed = new KINDS[kind!]!(this.buffer, this.at + ALIGNMENT, count);
    this.at += ALIGNMENT + padded(packed.byteLength);
    return packed;
  }
}
