import type { Span } from '../format.ts';
import { Quotes, trimmed } from './scalars.ts';

/** A field's value or a node entry. */
export interface Piece extends Span {
  /** Differs from what the span covers when lines were joined. */
  text: string;
  joined: boolean;
}

/** The lines of a record, sorted by what they are. Of a broken one, only what can be trusted. */
export interface AuditDocument {
  /** What follows the `#` of the header line. */
  header?: Span;
  opened: boolean;
  declared: boolean;
  fields: Map<string, Piece>;
  entries: Piece[];
  /** What breaks the record, and on which of its lines. */
  damage?: string;
}

export const KNOWN_KEYS = new Set(
  'logTime eventTime endTime event eventToString thread groupingId nodeLogs textEncoding'.split(' '),
);
export const SIGNATURE = /^(?:public|private|protected)\s[^(]*\(/;

const OPENER = /^[ \t]*eventLogRecord:/m;
const FIELD = /([A-Za-z_$][\w$]*):/y;
const BLOCK_SCALAR = /^[|>][+-]?$/;

export function readDocument(text: string): AuditDocument {
  return new DocumentScanner(text).scan();
}

class DocumentScanner {
  private readonly document: AuditDocument;
  private readonly quotes: Quotes;
  private readonly bodyStart: number;
  private readonly order: string[] = [];
  private fieldIndent = -1;
  /** How many fields come before the damage. */
  private trusted = Infinity;
  /** What deeper lines do under the last field. */
  private nesting: 'entries' | 'text' | 'ignored' | 'none' = 'none';
  private lineStart = 0;

  constructor(private readonly text: string) {
    const opener = OPENER.exec(text);
    this.bodyStart = opener ? this.endOfLine(opener.index) + 1 : 0;
    const declared =
      opener !== null &&
      /^\s*textEncoding:[ \t]*QUOTED_SCALARS\s*?$/.test(/^\s*.*/.exec(text.slice(this.bodyStart))![0]);
    this.quotes = new Quotes(text, declared);
    this.document = { opened: opener !== null, declared, fields: new Map(), entries: [] };
    const header = /^[ \t]*#/m.exec(opener ? text.slice(0, opener.index) : /^\s*.*/.exec(text)![0]);
    if (header) this.document.header = trimmed(text, header.index + header[0].length, this.endOfLine(header.index));
  }

  scan(): AuditDocument {
    const { text, document, order } = this;
    for (this.lineStart = this.bodyStart; this.lineStart < text.length;) {
      let end = this.endOfLine(this.lineStart);
      const { start } = trimmed(text, this.lineStart, end);
      if (text.startsWith('eventLogRecord:', start)) {
        this.damage('a second eventLogRecord: with no --- before it', order.length);
        break;
      }
      if (start < end && text[start] !== '#') {
        end = this.endOfQuoted(start, end);
        this.readLine(trimmed(text, start, end), start - this.lineStart);
      }
      this.lineStart = end + 1;
    }
    if (document.damage === undefined) return document;

    // Free text could have forged whatever follows it.
    const free = order.findIndex((key) => key === 'eventToString' || key === 'nodeLogs' || !KNOWN_KEYS.has(key));
    for (const key of order.slice(Math.min(this.trusted, free < 0 ? Infinity : free + 1))) document.fields.delete(key);
    return { ...document, entries: [] };
  }

  private readLine(line: Span, indent: number): void {
    const { text, document, order } = this;
    const last = document.fields.get(order.at(-1) ?? '');
    const deeper = this.fieldIndent >= 0 && indent > this.fieldIndent;
    if (
      this.nesting === 'entries' &&
      indent >= this.fieldIndent &&
      /^-(?:\s|$)/.test(text.slice(line.start, line.start + 2))
    ) {
      document.entries.push(this.piece(line.start + 1, line.end));
    } else if (deeper) {
      const continued =
        this.nesting === 'entries' ? document.entries.at(-1) : this.nesting === 'text' ? last : undefined;
      if (continued) this.join(continued, line);
      else if (this.nesting !== 'ignored') this.damage('a line that belongs to no field', order.length);
    } else if (last && this.completesOverride(last, line)) {
      this.join(last, line);
    } else if (indent < this.fieldIndent) {
      this.damage('a line to the left of the fields', order.length);
    } else {
      this.readField(line, indent);
    }
  }

  private readField(line: Span, indent: number): void {
    const { document, order } = this;
    FIELD.lastIndex = line.start;
    const key = FIELD.exec(this.text)?.[1];
    if (key === undefined) return this.damage('a line that is not a field', order.length);
    if (document.fields.has(key)) return this.damage(`a second ${key}:`, order.indexOf(key));
    const value = this.piece(FIELD.lastIndex, line.end);
    this.fieldIndent = indent;
    document.fields.set(key, value);
    order.push(key);
    if (key === 'nodeLogs') this.nesting = 'entries';
    else if (BLOCK_SCALAR.test(value.text)) this.nesting = 'text';
    else this.nesting = value.text === '' && !KNOWN_KEYS.has(key) ? 'ignored' : 'none';
  }

  private completesOverride(last: Piece, line: Span): boolean {
    const exported = /(?:^|\.)ExportFunctionAuditEvent$/.test(this.document.fields.get('event')?.text ?? '');
    if (!exported || this.order.at(-1) !== 'eventToString' || last.text !== '@Override') return false;
    return SIGNATURE.test(this.text.slice(line.start, line.end));
  }

  private piece(start: number, end: number): Piece {
    const span = trimmed(this.text, start, end);
    const text = this.text.slice(span.start, span.end);
    return { ...span, text, joined: text.includes('\n') };
  }

  private join(piece: Piece, { start, end }: Span): void {
    const before = !piece.joined && BLOCK_SCALAR.test(piece.text) ? '' : `${piece.text} `;
    piece.text = before + this.text.slice(start, end);
    piece.joined = true;
  }

  private damage(cause: string, trusted: number): void {
    this.document.damage ??= `line ${this.text.slice(0, this.lineStart).split('\n').length} is ${cause}`;
    this.trusted = Math.min(this.trusted, trusted);
    this.nesting = 'none';
  }

  private endOfLine(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }

  /** The end of the line, or of a later one if a quote that opens on this one closes there. */
  private endOfQuoted(start: number, end: number): number {
    for (let at = start; at < end; at++) {
      at = Math.max(at, this.quotes.closing(at));
      if (at > end) end = this.endOfLine(at);
    }
    return end;
  }
}
