import { rowsBetween } from '../query/rows.ts';
import type { Block } from './block.ts';
import { MAX_VALUES, type Shape, type ShapeNode, type ShapeTree } from './shape-tree.ts';
import { FIRST_DECODER_TAG, MISSING_TAG, PARSE_TAG, type Decode, type Spans } from './spans.ts';

/** After this many records in a row have taught nothing, only one in this many is studied. */
const PATIENCE = 32;

/** Rows go down the tree together, so many that their bytes stay in the processor's cache. */
const BATCH_ROWS = 2048;

/** A block's records, each matched to a shape, which says where all its values are. */
export class Shaped {
  readonly shapesAt: number;
  /** For each depth, a word for each row: where it starts, and then where each of its values ends. */
  private readonly placesAt: number;
  /** For each depth, room for a list of rows. */
  private readonly listsAt: number;
  private readonly depths: number;
  private fruitless = 0;

  constructor(
    private readonly block: Block,
    private readonly tree: ShapeTree,
  ) {
    const { kernels, rows } = block;
    // The rare record with more values than the usual record has bytes is parsed instead.
    this.depths = Math.min(MAX_VALUES, Math.ceil(block.byteCount / (rows || 1))) + 1;
    this.shapesAt = kernels.allocate(rows * 4);
    this.placesAt = kernels.allocate((this.depths + 1) * rows * 4);
    this.listsAt = kernels.allocate((this.depths + 1) * BATCH_ROWS * 4);
    kernels.words(this.placesAt, rows).set(block.starts);
    this.shapeOfRow.fill(0);

    const list = kernels.words(this.listsAt, BATCH_ROWS);
    for (let first = 0; first < rows; first += BATCH_ROWS) {
      const batch = rowsBetween(first, Math.min(rows, first + BATCH_ROWS));
      list.set(batch);
      for (let left = this.match(tree.roots, batch.length, 0); left > 0;) {
        const learnt = this.learnFrom(list[0]!);
        if (learnt) left = this.match([learnt], left, 0);
        else list.copyWithin(0, 1, left--);
      }
    }
    kernels.release(this.listsAt);
  }

  /** Gives shapes to the rows in this depth's list, and returns how many fit none and stay there. */
  private match(nodes: ShapeNode[], count: number, depth: number): number {
    const { kernels, rows, endsAt } = this.block;
    const list = this.listsAt + depth * BATCH_ROWS * 4;
    const fitting = list + BATCH_ROWS * 4;
    const reached = this.placesAt + depth * rows * 4;
    let left = count;
    for (let at = 0; at < nodes.length && left > 0 && depth < this.depths; at++) {
      const { address, pass, children, shape } = nodes[at]!;
      const moved = pass(address, list, left, fitting, reached, reached + rows * 4, endsAt);
      if (moved === 0) continue;
      if (shape !== 0) kernels.call.setShape(fitting, moved, this.shapesAt, shape);
      const failed = shape === 0 ? this.match(children, moved, depth + 1) : 0;
      if (failed > 0) kernels.bytes.copyWithin(list + (left - moved) * 4, fitting, fitting + failed * 4);
      left -= moved - failed;
    }
    return left;
  }

  private learnFrom(row: number): ShapeNode | undefined {
    const { block, fruitless } = this;
    const learnt =
      fruitless < PATIENCE || fruitless % PATIENCE === 0
        ? this.tree.learn(block.text(row), block.byteOffset(row))
        : undefined;
    this.fruitless = learnt ? 0 : fruitless + 1;
    return learnt;
  }

  get shapes(): Shape[] {
    return this.tree.shapes;
  }

  get shapeOfRow(): Uint32Array {
    return this.block.kernels.words(this.shapesAt, this.block.rows);
  }

  spansOf(field: string): Spans {
    const { kernels, rows } = this.block;
    const spansAt = kernels.allocate(rows * 12);
    const picksAt = kernels.allocate(this.shapes.length * 12);
    const picks = kernels.words(picksAt, this.shapes.length * 3);
    const decoders: Decode[] = [];
    this.shapes.forEach(({ outline, literalBytes }, shape) => {
      const value = outline ? outline.find(field) : 'parse';
      if (typeof value !== 'object') return picks.set([0, 0, value ? PARSE_TAG : MISSING_TAG], shape * 3);
      if (!decoders.includes(value.decode)) decoders.push(value.decode);
      const depth = outline!.values.findIndex(({ start, end }) => start === value.start && end === value.end);
      const tag = FIRST_DECODER_TAG + decoders.indexOf(value.decode);
      picks.set(depth < 0 ? [0, 0, tag] : [this.placesAt + depth * rows * 4, literalBytes[depth]!, tag], shape * 3);
    });
    kernels.call.pickValues(this.shapesAt, rows, picksAt, spansAt);
    return { spansAt, decoders };
  }
}
