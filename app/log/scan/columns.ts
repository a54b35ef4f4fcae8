import { numberIn, packColumn, valueAt, type ColumnChunk } from '../column.ts';
import type { ParsedRecord } from '../formats/format.ts';
import { scalarOf } from '../formats/scalar.ts';
import { ShapeTable, type ShapeRules } from '../patterns/shape-table.ts';
import { union } from '../query/rows.ts';
import type { FieldValue } from '../record.ts';
import type { Block } from './block.ts';
import { groupsIn } from './extracts.ts';
import type { TextFields } from './text-fields.ts';
import { isoTimeOf } from './records.ts';
import { requiredTexts } from './regex.ts';
import { findText, rowsThatMayHold } from './search.ts';
import type { Shaped } from './shapes.ts';
import { distinctValues, FIRST_DECODER_TAG, PARSE_TAG, type Distinct, type Spans } from './spans.ts';
import type { Rows } from './tasks.ts';

const encoder = new TextEncoder();

/** Gives each value a code, adding new ones to the list. */
function coder(values: Distinct['values']): (value: FieldValue | undefined) => number {
  const known = new Map<FieldValue | undefined, number>([[undefined, 0]]);
  return (value) => known.get(value) ?? known.set(value, values.push(value) - 1).get(value)!;
}

/** Reads fields from a block by the quickest way that its format has, and by parsing where that cannot tell. */
export class ColumnReader {
  constructor(
    private readonly block: Block,
    private readonly textFields: TextFields | undefined,
    /** Matches the block to its shapes, once; absent when the format has no outlines. */
    private readonly shaped: (() => Shaped) | undefined,
  ) {}

  field(field: string): ColumnChunk {
    const { codes, values } = this.distinct(field);
    return packColumn(codes, values);
  }

  /** `took` finds 34 in "took 34ms", and `a` finds 1 in "Trip(a=1)". */
  numberAfter(field: string, word: string): ColumnChunk {
    if (rowsThatMayHold(this.block, word).length === 0) return packColumn(new Uint8Array(this.block.rows), [undefined]);
    const escaped = word.replace(/[^\p{L}\d_]/gu, (mark) => `\\u{${mark.codePointAt(0)!.toString(16)}}`);
    const number = String.raw`(-?\d+(?:\.\d+)?(?:[eE][-+]\d+)?)(?![\d.]?\d)`;
    const pattern = new RegExp(
      String.raw`(?<![\p{L}\d_])${escaped}["']?(?: ?[=:] ?| +)["']?${number}( ?[\p{L}%][\p{L}\d]*)?`,
      'u',
    );
    const { codes, values } = this.distinct(field);
    const numbers = values.map((value) => {
      const [, digits, unit = ''] = (typeof value === 'string' && pattern.exec(value)) || [];
      if (digits === undefined) return undefined;
      const quantity = numberIn(digits + unit);
      return Number.isNaN(quantity) ? Number(digits) : quantity;
    });
    return packColumn(codes, numbers);
  }

  matching(field: string, expression: RegExp): { codes: ColumnChunk['codes']; accepted: Uint8Array } {
    const column = this.field(field);
    const accepted = column.kinds.map((_, entry) => {
      const value = valueAt(column, entry) ?? null;
      return Number(value !== null && expression.test(String(value)));
    });
    return { codes: column.codes, accepted };
  }

  /** Its entries are the shapes; `MAX_SHAPES` of them means that there may be more. */
  messageShapes(rules: ShapeRules): ColumnChunk {
    const { block } = this;
    const table = new ShapeTable(rules);
    const codes = new Uint16Array(block.rows);
    const escaped = new Uint8Array(block.rows);
    const escape = block.reader.escapes === 'backslash' ? '\\' : '""';
    if (block.reader.escapes) for (const row of rowsThatMayHold(block, escape)) escaped[row] = 1;
    const found = this.spans('message');
    const spans = found && block.kernels.words(found.spansAt, block.rows * 3);
    const { bytes } = block.kernels;
    const scratch = new Uint8Array(16_384);
    for (let row = 0; row < block.rows && !table.full; row++) {
      const tag = spans ? spans[row * 3 + 2]! : PARSE_TAG;
      const start = spans ? spans[row * 3]! : 0;
      const end = spans ? spans[row * 3 + 1]! : 0;
      if (tag === PARSE_TAG || (escaped[row] && bytes.subarray(start, end).includes(escape.charCodeAt(0)))) {
        const message =
          tag === PARSE_TAG
            ? block.parsed(row).message
            : found!.decoders[tag - FIRST_DECODER_TAG]!(block.kernels.text(start, end));
        codes[row] = 1 + table.add(scratch, 0, encoder.encodeInto(String(message ?? ''), scratch).written);
      } else {
        codes[row] = 1 + table.add(bytes, start, end);
      }
    }
    if (found) block.kernels.release(found.spansAt);
    return packColumn(codes, [undefined, ...table.shapes]);
  }

  /** The rows that are the first to have some field. */
  novelties(): Rows {
    const { block } = this;
    const shapeOfRow = this.shaped?.().shapeOfRow;
    const seenShapes = new Set<number>();
    const names = new Set<string>();
    const rows: number[] = [];
    for (let row = 0; row < block.rows; row++) {
      const shape = block.file.extracts.length > 0 ? 0 : (shapeOfRow?.[row] ?? 0);
      if (shape !== 0 && seenShapes.has(shape)) continue;
      seenShapes.add(shape);
      const before = names.size;
      for (const name in block.parse(row).fields) names.add(name);
      if (names.size > before) rows.push(row);
    }
    return Uint32Array.from(rows);
  }

  private spans(field: string): Spans | undefined {
    if (field === 'time' || field === 'level') return undefined;
    if (this.shaped) return this.shaped().spansOf(field);
    return this.textFields?.spansOf(field);
  }

  private distinct(field: string): Distinct {
    const { block } = this;
    const distinct = this.logged(field);
    const codeOf = coder(distinct.values);
    for (const extract of block.file.extracts.filter(({ names }) => names.includes(field))) {
      const rows = (requiredTexts(extract.expression) ?? ['']).map((text) => findText(block, text)).reduce(union);
      const messages = rows.length > 0 ? this.logged('message') : distinct;
      for (const row of rows) {
        const value = groupsIn(extract, messages.values[messages.codes[row]!] as string, () => block.text(row))[field];
        if (value !== undefined) distinct.codes[row] = codeOf(scalarOf(value));
      }
    }
    return distinct;
  }

  private logged(field: string): Distinct {
    const spans = this.spans(field);
    const distinct = spans
      ? distinctValues(this.block, spans)
      : { codes: new Uint32Array(this.block.rows), values: [undefined], parseCode: 0 };
    if (field === 'message' || field === 'event') {
      const none = field === 'message' ? '' : undefined;
      distinct.values = distinct.values.map((value) => (value === undefined || value === null ? none : String(value)));
    }
    if (distinct.parseCode >= 0) this.parseRest(field, distinct);
    return distinct;
  }

  private parseRest(field: string, { codes, values, parseCode }: Distinct): void {
    const { block } = this;
    const codeOf = coder(values);
    values[parseCode] = undefined;
    for (const row of rowsThatMayHold(block, block.reader.telltales?.get(field) ?? '')) {
      if (codes[row] === parseCode) codes[row] = codeOf(this.valueOf(block.parsed(row), field));
    }
  }

  private valueOf(record: ParsedRecord, field: string): FieldValue | undefined {
    if (field === 'time') return isoTimeOf(record, this.block.file.spec.offsetMs) ?? undefined;
    if (field === 'level' || field === 'event' || field === 'message') return record[field] ?? undefined;
    return record.fields[field];
  }
}
