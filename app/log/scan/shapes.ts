import type { FoundValue, Outline, Span } from '../formats/format.ts';
import { rowsBetween } from '../query/rows.ts';
import type { Block } from './block.ts';
import {
  MAX_VALUES,
  treeOf,
  type AnyOutline,
  type Example,
  type Shape,
  type ShapeNode,
  type ShapeTree,
} from './shape-tree.ts';
import { FIRST_DECODER_TAG, MISSING_TAG, PARSE_TAG, type Decode, type Spans } from './spans.ts';

/** After this many records in a row have taught nothing, only one in each batch is studied. */
const PATIENCE = 32;

/** Rows go down the tree together, so many that their bytes stay in the processor's cache. */
const BATCH_ROWS = 2048;
/** As `pickValues` reads them. */
const PICK_WORDS = 5;

/** A block's records, each matched to a shape, which says where all its values are. */
export class Shaped<Kind extends AnyOutline = Outline> {
  readonly shapesAt: number;
  /** For each depth, a word for each row: where it starts, and then where each of its values ends. */
  private readonly placesAt: number;
  /** For each depth, room for a list of rows. */
  private readonly listsAt: number;
  private readonly depths: number;
  private readonly tree: ShapeTree<Kind>;

  constructor(
    private readonly block: Block,
    exampleOf: (row: number) => Example<Kind> | undefined,
  ) {
    const { kernels, rows } = block;
    const tree = (this.tree = treeOf<Kind>(kernels, block.reader));
    // The rare record with more values than the usual record has bytes is parsed instead.
    this.depths = Math.min(MAX_VALUES, Math.ceil(block.byteCount / (rows || 1))) + 1;
    this.shapesAt = kernels.allocate(rows * 4);
    this.placesAt = kernels.allocate((this.depths + 1) * rows * 4);
    this.listsAt = kernels.allocate((this.depths + 1) * BATCH_ROWS * 4);
    kernels.words(this.placesAt, rows).set(block.starts);
    this.shapeOfRow.fill(0);

    const list = kernels.words(this.listsAt, BATCH_ROWS);
    let fruitless = 0;
    for (let first = 0; first < rows; first += BATCH_ROWS) {
      const batch = rowsBetween(first, Math.min(rows, first + BATCH_ROWS));
      list.set(batch);
      for (let left = this.match(tree.roots, batch.length, 0); left > 0 && !tree.full;) {
        const example = exampleOf(list[0]!);
        const learnt = example && tree.learn(example);
        fruitless = learnt ? 0 : fruitless + 1;
        if (learnt) left = this.match([learnt], left, 0);
        else if (fruitless < PATIENCE) list[0] = list[--left]!;
        else break;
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

  get shapes(): Shape<Kind>[] {
    return this.tree.shapes;
  }

  get shapeOfRow(): Uint32Array {
    return this.block.kernels.words(this.shapesAt, this.block.rows);
  }

  spansOf(field: string): Spans {
    return this.locate((outline) => outline.find(field));
  }

  /** Finds in each row what `find` finds in the outline of its shape. */
  locate(find: (outline: Kind) => FoundValue | undefined | 'parse'): Spans {
    const { kernels, rows } = this.block;
    const spansAt = kernels.allocate(rows * 12);
    const picksAt = kernels.allocate(this.shapes.length * PICK_WORDS * 4);
    const picks = kernels.words(picksAt, this.shapes.length * PICK_WORDS).fill(0);
    const decoders: Decode[] = [];
    this.shapes.forEach(({ outline, literalBytes }, shape) => {
      const value = outline ? find(outline) : 'parse';
      const tagAt = (shape + 1) * PICK_WORDS - 1;
      if (typeof value !== 'object') return (picks[tagAt] = value ? PARSE_TAG : MISSING_TAG);
      if (!decoders.includes(value.decode)) decoders.push(value.decode);
      picks[tagAt] = FIRST_DECODER_TAG + decoders.indexOf(value.decode);
      if (value.start >= 0) picks.set(this.bounds(outline!.values, literalBytes, value), shape * PICK_WORDS);
    });
    kernels.call.pickValues(this.shapesAt, rows, picksAt, spansAt);
    return { spansAt, decoders };
  }

  /** For the span's start and then its end: the rows' places after some value, and how many bytes further on it is. */
  private bounds(values: Span[], literalBytes: number[], { start, end }: Span): number[] {
    const placesAt = (depth: number): number => this.placesAt + depth * this.block.rows * 4;
    const own = values.findIndex((value) => value.start === start && value.end === end);
    if (own >= 0) return [placesAt(own), literalBytes[own]!, placesAt(own + 1), 0];
    return [start, end].flatMap((position) => {
      const before = values.findLastIndex((value) => value.end <= position);
      return [placesAt(before + 1), position - (values[before]?.end ?? 0)];
    });
  }
}

/** Matches whole records, for a reader that has `outline`. */
export function shapedRecords(block: Block): Shaped {
  return new Shaped(block, (row) => {
    const text = block.text(row);
    const outline = block.reader.outline!(text);
    return outline && { text, outline, level: outline.find('level') ? null : block.parse(row).level };
  });
}
