import type { ByteSource } from '../log/bytes.ts';
import type { TablePlan } from '../log/formats/choice.ts';
import { detectFormat } from '../log/formats/detect.ts';
import { cellText, RowSplitter } from '../log/formats/table/table-rows.ts';
import { HASH, LINE_FEED } from '../log/time/ascii.ts';
import type { Masker } from '../review/masker.ts';

/** A header comes early, under a title at most. */
const OPENING_LINES = 30;
const OPENING_BYTES = 64 * 1024;

/** Masks the whole rows among some bytes, and says where they end. */
type MaskRows = (bytes: Buffer, atEnd: boolean) => { masked: Buffer; end: number };

/**
 * If the input is a table, masks the cells that are secret by their column's name, which no row says. Each line is
 * passed on as it comes, so the header is looked for again in all that has come so far.
 */
export async function* maskColumns(chunks: AsyncIterable<Buffer>, masker: Masker): AsyncGenerator<Buffer> {
  let opening: Buffer | undefined = Buffer.alloc(0);
  let held: Buffer = Buffer.alloc(0);
  let maskRows: MaskRows | undefined;

  async function* release(atEnd: boolean): AsyncGenerator<Buffer> {
    if (opening) {
      const whole = atEnd || held.length > OPENING_BYTES ? held.length : held.lastIndexOf(LINE_FEED) + 1;
      if (whole === 0) return;
      const sent = opening.length;
      opening = Buffer.concat([opening, held.subarray(0, whole)]);
      const table = await secretTableIn(opening, masker);
      maskRows = table && rowMasker(table.plan, table.secret, masker);
      const passed = table ? Math.max(0, table.dataStart - sent) : whole;
      yield held.subarray(0, passed);
      held = held.subarray(passed);
      if (!table && opening.length < OPENING_BYTES && opening.toString().split('\n').length < OPENING_LINES) return;
      opening = undefined;
    }
    const { masked, end } = maskRows?.(held, atEnd) ?? { masked: held, end: held.length };
    held = held.subarray(end);
    yield masked;
  }

  for await (const chunk of chunks) {
    held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    yield* release(false);
  }
  yield* release(true);
}

async function secretTableIn(
  bytes: Buffer,
  { isSecretName }: Masker,
): Promise<{ plan: TablePlan; dataStart: number; secret: number[] } | undefined> {
  const stat = { size: bytes.length };
  const source: ByteSource = {
    stat: async () => stat,
    read: async (into, position) => bytes.subarray(position).copy(into),
    close() {},
  };
  const { plan, dataStart } = await detectFormat(source, stat, { zone: 'UTC' });
  if (plan.kind !== 'table') return undefined;
  const secret = plan.columns.flatMap((name, at) => (isSecretName(name) ? at : []));
  return secret.length > 0 ? { plan, dataStart, secret } : undefined;
}

function rowMasker({ delimiter, columns, directives }: TablePlan, secret: number[], { maskField }: Masker): MaskRows {
  const row = new RowSplitter(delimiter);
  return (bytes, atEnd) => {
    const pieces: Buffer[] = [];
    const span = { start: 0, end: 0 };
    let copied = 0;
    while (row.next(bytes, span.end, bytes.length, atEnd, span)) {
      if (directives && bytes[span.start] === HASH) continue;
      for (const column of secret.filter((at) => at < row.count)) {
        const [start, end] = [row.cells[2 * column]!, row.cells[2 * column + 1]!];
        const text = cellText(bytes.toString('utf8', start, end));
        const masked = text === columns[column] ? text : maskField(columns[column]!, text);
        if (masked === text) continue;
        pieces.push(bytes.subarray(copied, start), Buffer.from(masked.replaceAll('"', '""')));
        copied = end;
      }
    }
    const end = atEnd ? bytes.length : span.end;
    return { masked: Buffer.concat([...pieces, bytes.subarray(copied, end)]), end };
  };
}
