import { packColumn, valueAt, type ColumnChunk } from '../column.ts';
import { MAX_SHAPES } from '../patterns/shape-table.ts';
import type { ColumnNeed } from '../scan/tasks.ts';

/** The patterns of some segments. */
export interface Mined {
  /** The column of shapes that they were mined from. */
  need: ColumnNeed;
  /** Turns that column into the `pattern` field. */
  idsOf(shapes: ColumnChunk): ColumnChunk;
  templateOf(id: string): string;
}

function shapesIn(column: ColumnChunk): string[] {
  return Array.from({ length: column.kinds.length - 1 }, (_, entry) => valueAt(column, entry + 1) as string);
}

export async function mine(
  columnsOf: (need: ColumnNeed) => AsyncIterable<ColumnChunk>,
  signal?: AbortSignal,
): Promise<Mined> {
  const { minePatterns } = await import('../patterns/mine.ts');
  let need!: ColumnNeed;
  const byShape = await minePatterns(async (rules) => {
    need = { kind: 'shapes', rules };
    const shapes = new Set<string>();
    for await (const column of columnsOf(need)) {
      for (const shape of shapesIn(column)) shapes.add(shape);
      if (shapes.size >= MAX_SHAPES) return [{ shapes: [...shapes], full: true }];
    }
    return [{ shapes: [...shapes], full: false }];
  }, signal);
  const templates = new Map([...byShape.values()].map(({ id, template }) => [id, template]));
  return {
    need,
    idsOf: (column) =>
      packColumn(column.codes, [undefined, ...shapesIn(column).map((shape) => byShape.get(shape)?.id)]),
    templateOf: (id) => templates.get(id) ?? '',
  };
}
