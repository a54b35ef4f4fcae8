import type { Block } from './block.ts';
import { MAX_VALUES, type Shape, type ShapeTree } from './shape-tree.ts';
import { FIRST_DECODER_TAG, MISSING_TAG, PARSE_TAG, type Decode, type Spans } from './spans.ts';

/** After this many records in a row have taught nothing, only one in this many is studied. */
const PATIENCE = 32;

/** A block's records, each matched to a shape, which says where all its values are. */
export class Shaped {
  private readonly shapesAt: number;
  private readonly firstValuesAt: number;

  constructor(
    private readonly block: Block,
    private readonly tree: ShapeTree,
  ) {
    const { kernels, rows, startsAt, endsAt } = block;
    this.shapesAt = kernels.allocate(rows * 4);
    this.firstValuesAt = kernels.allocate((rows + 1) * 4);
    const path = kernels.allocate(MAX_VALUES * 4);
    const valuesAt = kernels.allocate((Math.min(block.byteCount + rows, rows * MAX_VALUES) + MAX_VALUES) * 8);
    const firstValues = kernels.words(this.firstValuesAt, rows + 1);
    const { shapeOfRow } = this;
    firstValues[0] = valuesAt;

    let fruitless = 0;
    let studied = -1;
    for (let row = 0; ;) {
      row = kernels.call.matchShapes(tree.root, startsAt, endsAt, row, rows, this.shapesAt, this.firstValuesAt, path);
      if (row === rows) break;
      if (row !== studied && (fruitless < PATIENCE || fruitless % PATIENCE === 0)) {
        studied = row;
        if (tree.learn(block.text(row), block.byteOffset(row))) {
          fruitless = 0;
          continue;
        }
      }
      fruitless++;
      shapeOfRow[row] = 0;
      firstValues[row + 1] = firstValues[row]!;
      row++;
    }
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
    const placesAt = kernels.allocate(this.shapes.length * 8);
    const places = kernels.words(placesAt, this.shapes.length * 2);
    const decoders: Decode[] = [];
    this.shapes.forEach(({ outline }, shape) => {
      const value = outline ? outline.find(field) : 'parse';
      if (typeof value !== 'object') return places.set([-1, value ? PARSE_TAG : MISSING_TAG], shape * 2);
      if (!decoders.includes(value.decode)) decoders.push(value.decode);
      places[shape * 2] = outline!.values.findIndex(({ start, end }) => start === value.start && end === value.end);
      places[shape * 2 + 1] = FIRST_DECODER_TAG + decoders.indexOf(value.decode);
    });
    kernels.call.pickValues(this.shapesAt, this.firstValuesAt, rows, placesAt, spansAt);
    return { spansAt, decoders };
  }
}
