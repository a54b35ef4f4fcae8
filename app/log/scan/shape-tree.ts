import type { Extent, Outline, RecordReader } from '../formats/format.ts';
import { LASTING, type Kernels } from '../kernels/kernels.ts';
import type { Level } from '../record.ts';

export interface Shape {
  /** Absent in shape 0, that of the records that fit no other. */
  outline?: Outline;
  /** The level of the record from which the shape was learnt. */
  level: Level | null;
}

// The layout of a node, in words, as kernels/assembly/shapes.ts reads it.
const [LENGTH, EXTENT, CHILD, SIBLING, DETAIL, LITERAL] = [4, 5, 6, 7, 8, 9];
const EXTENT_CODES = { quoted: 1, until: 2, bracketed: 3 };

export const MAX_VALUES = 2048;
const MAX_SHAPES = 8192;
const MAX_LITERAL_CHARACTERS = 32_768;
/** Enough for the largest shape that is learnt. */
const SPARE_BYTES = MAX_LITERAL_CHARACTERS * 3 + MAX_VALUES * 64;

const encoder = new TextEncoder();

/** The shapes of the records that one reader has met, as the tree that the kernel matches records against. */
export class ShapeTree {
  readonly shapes: Shape[] = [{ level: null }];
  private readonly nodes = new Map<string, number>();
  private top = LASTING.start;
  /** It has no literal or value of its own: only its children count. */
  private readonly trunk: number;

  constructor(
    private readonly kernels: Kernels,
    readonly reader: RecordReader,
  ) {
    this.trunk = this.writeNode('', undefined, 0);
  }

  get root(): number {
    return this.kernels.word(this.trunk, CHILD);
  }

  get full(): boolean {
    return this.shapes.length >= MAX_SHAPES || this.top + SPARE_BYTES > LASTING.end;
  }

  /** Adds this record's shape, and says whether it is new. */
  learn(text: string, byteOffset: number): boolean {
    const outline = this.full ? undefined : this.reader.outline?.(text);
    if (!outline || outline.values.length > MAX_VALUES) return false;
    const literalLength = outline.values.reduce((length, { start, end }) => length - (end - start), text.length);
    if (literalLength > MAX_LITERAL_CHARACTERS) return false;

    let node = this.trunk;
    let at = 0;
    for (const { start, end, extent } of outline.values) {
      const opening = extent.kind === 'bracketed' ? text.charCodeAt(start) : 0;
      node = this.child(node, text.slice(at, start), extent, opening);
      at = end;
    }
    const leaf = this.kernels.words(this.child(node, text.slice(at), undefined, 0), LITERAL);
    if (leaf[DETAIL] !== 0) return false;
    leaf[DETAIL] = this.shapes.length;
    const level = outline.find('level') ? null : this.reader.parse(text, byteOffset).level;
    this.shapes.push({ outline, level });
    return true;
  }

  private child(parent: number, literal: string, extent: Extent | undefined, detail: number): number {
    const key = JSON.stringify([parent, literal, extent, detail]);
    let node = this.nodes.get(key);
    if (node === undefined) {
      this.nodes.set(key, (node = this.writeNode(literal, extent, detail)));
      // Last among its siblings, since the shapes met first tend to be the common ones.
      let link = parent + CHILD * 4;
      while (this.kernels.word(link, 0) !== 0) link = this.kernels.word(link, 0) + SIBLING * 4;
      this.kernels.words(link, 1)[0] = node;
    }
    return node;
  }

  private writeNode(literal: string, extent: Extent | undefined, detail: number): number {
    const { bytes } = this.kernels;
    const node = this.top;
    const words = this.kernels.words(node, LITERAL).fill(0);
    const { written } = encoder.encodeInto(literal, bytes.subarray(node + LITERAL * 4, LASTING.end));
    words[LENGTH] = written;
    words[EXTENT] = extent ? EXTENT_CODES[extent.kind] : 0;
    words[DETAIL] = detail;
    if (extent?.kind === 'until') {
      for (const stop of encoder.encode(`${extent.stops}\r\n`)) bytes[node + (stop & 15)]! |= 1 << (stop >> 4);
    }
    this.top += Math.ceil((LITERAL * 4 + written) / 16) * 16;
    return node;
  }
}
