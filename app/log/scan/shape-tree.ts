import type { Extent, HeaderOutline, Outline, RecordReader } from '../formats/format.ts';
import { LASTING, type Kernels, type Pass } from '../kernels/kernels.ts';
import type { Level } from '../record.ts';

export type AnyOutline = Outline | HeaderOutline;

/** A text from which a shape is learnt. */
export interface Example<Kind extends AnyOutline> {
  text: string;
  outline: Kind;
  level: Level | null;
}

export interface Shape<Kind extends AnyOutline> {
  /** Absent in shape 0, that of the records that fit no other. */
  outline?: Kind;
  /** The example's. */
  level: Level | null;
  /** The bytes of text before each value. */
  literalBytes: number[];
}

/** Some literal text, and then a value or the record's end. */
export interface ShapeNode {
  address: number;
  pass: Pass;
  /** Those met first come first, since they tend to be the common ones. */
  children: ShapeNode[];
  /** Not 0 at a shape's end. */
  shape: number;
}

// The layout of a node, in words, as kernels/assembly/shapes.ts reads it.
const [LENGTH, FREE, LITERAL] = [4, 5, 6];
const PASSES = {
  quoted: 'passQuoted',
  until: 'passRun',
  word: 'passWord',
  among: 'passAmong',
  fixed: 'passFixed',
  bracketed: 'passBrackets',
  end: 'passEnd',
} as const;

export const MAX_VALUES = 2048;
const MAX_SHAPES = 8192;
const MAX_LITERAL_CHARACTERS = 32_768;
/** Enough for the largest shape that is learnt. */
const SPARE_BYTES = MAX_LITERAL_CHARACTERS * 3 + MAX_VALUES * 64;

const encoder = new TextEncoder();

/** The shapes of the records that one reader has met, as the tree that kernels match records against. */
export class ShapeTree<Kind extends AnyOutline> {
  readonly shapes: Shape<Kind>[] = [{ level: null, literalBytes: [] }];
  readonly roots: ShapeNode[] = [];
  private readonly nodes = new Map<string, ShapeNode>();
  private top = LASTING.start;

  constructor(
    private readonly kernels: Kernels,
    readonly reader: RecordReader,
  ) {}

  get full(): boolean {
    return this.shapes.length >= MAX_SHAPES || this.top + SPARE_BYTES > LASTING.end;
  }

  /** Adds the example's shape. If it is new, returns a tree of it alone. */
  learn({ text, outline, level }: Example<Kind>): ShapeNode | undefined {
    const { values } = outline;
    const literalLength = values.reduce((length, { start, end }) => length - (end - start), text.length);
    if (values.length > MAX_VALUES || literalLength > MAX_LITERAL_CHARACTERS) return undefined;

    const isOpen = 'isOpen' in outline && outline.isOpen;
    const path: ShapeNode[] = [];
    let at = 0;
    for (const { start, end, extent } of values) {
      const opening = extent.kind === 'bracketed' ? text.charCodeAt(start) : 0;
      const isLast = isOpen && path.length === values.length - 1;
      path.push(this.child(path.at(-1), text.slice(at, start), extent, opening, isLast));
      at = end;
    }
    const literalBytes = path.map(({ address }) => this.kernels.word(address, LENGTH));
    const leaf = isOpen ? path.pop()! : this.child(path.at(-1), text.slice(at), undefined, 0, true);
    if (leaf.shape !== 0) return undefined;
    leaf.shape = this.shapes.push({ outline, level, literalBytes }) - 1;
    return path.reduceRight((child, node) => ({ ...node, children: [child] }), leaf);
  }

  private child(
    parent: ShapeNode | undefined,
    literal: string,
    extent: Extent | undefined,
    opening: number,
    isLast: boolean,
  ): ShapeNode {
    const key = JSON.stringify([parent?.address, literal, extent, opening, isLast]);
    let node = this.nodes.get(key);
    if (!node) {
      const pass = this.kernels.call[PASSES[extent?.kind ?? 'end']];
      node = { address: this.write(literal, extent, opening), pass, children: [], shape: 0 };
      this.nodes.set(key, node);
      (parent?.children ?? this.roots).push(node);
    }
    return node;
  }

  private write(literal: string, extent: Extent | undefined, opening: number): number {
    const { bytes } = this.kernels;
    const address = this.top;
    const words = this.kernels.words(address, LITERAL).fill(0);
    const { written } = encoder.encodeInto(literal, bytes.subarray(address + LITERAL * 4, LASTING.end));
    words[LENGTH] = written;
    words[FREE] = (0xffff << Math.min(16, written)) & 0xffff;
    bytes[address] = opening;
    if (extent?.kind === 'fixed') words[0] = extent.length;
    if (extent?.kind === 'among') bytes.set(encoder.encode(extent.lowest + extent.highest), address);
    if (extent && 'stops' in extent) {
      for (const stop of encoder.encode(`${extent.stops}\r\n`)) bytes[address + (stop & 15)]! |= 1 << (stop >> 4);
    }
    this.top += Math.ceil((LITERAL * 4 + written) / 16) * 16;
    return address;
  }
}

const trees = new WeakMap<Kernels, ShapeTree<AnyOutline>>();

/** The kernels' memory holds one tree at a time, and a reader gives one kind of outline. */
export function treeOf<Kind extends AnyOutline>(kernels: Kernels, reader: RecordReader): ShapeTree<Kind> {
  const tree = trees.get(kernels);
  if (tree?.reader !== reader || tree.full) trees.set(kernels, new ShapeTree(kernels, reader));
  return trees.get(kernels) as ShapeTree<Kind>;
}
