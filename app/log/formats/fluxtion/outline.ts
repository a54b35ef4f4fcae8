import type { FieldValue } from '../../record.ts';
import { isDigit } from '../../time/ascii.ts';
import type { Outline, OutlineValue, Span } from '../format.ts';
import { levelOf } from '../levels.ts';
import { auditRecordOf, epochOf, headerParts, serviceCall } from './audit-record.ts';
import { readDocument, type AuditDocument, type Piece } from './document.ts';
import { nodeIds, fieldName, type NodeEntry } from './node-entry.ts';
import { textOf, valueOf, type AuditValue } from './scalars.ts';

type Decode = (raw: string) => FieldValue;
type Found = OutlineValue | 'parse';

const QUOTES = `"'`;
const STRUCTURE = `,()[]{}${QUOTES}`;
const TIME_FIELDS = ['logTime', 'eventTime', 'endTime'];

/** JSON has no NaN or Infinity, so as fields they are text. */
export function fieldValue(value: AuditValue | undefined): FieldValue {
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : (value ?? null);
}

const decoders = (declared: boolean): Record<'text' | 'node' | 'quotedNode' | 'groupingId', Decode> => ({
  text: (raw) => textOf(raw, declared),
  node: (raw) => fieldValue(valueOf(raw, declared)),
  quotedNode: (raw) => textOf(`"${raw}"`, declared),
  groupingId: (raw) => (raw.trim() === 'null' ? null : textOf(raw, declared)),
});
const DEFAULT_QUOTING = decoders(false);
const DECLARED_QUOTING = decoders(true);

/** Describes a whole record whose values are each on one line. */
export function auditOutline(text: string): Outline | undefined {
  if (text.includes('streamEnd') || text.includes('auditStreamHeader')) return undefined;
  const document = readDocument(text);
  const { nodes, problem } = auditRecordOf(text, document);
  const { fields, entries } = document;
  if (problem !== null || [...fields.values(), ...entries].some(({ joined }) => joined)) return undefined;

  const outliner = new Outliner(text, document);
  outliner.addHeader();
  for (const [key, piece] of fields) outliner.addField(key, piece);
  nodes.forEach((node, at) => outliner.addNode(node, entries[at]!.start));
  outliner.addConstant('nodeLogs', nodeIds(nodes));
  return outliner.finish();
}

class Outliner {
  private readonly values: OutlineValue[] = [];
  private readonly found = new Map<string, Found>();
  private readonly decode: typeof DEFAULT_QUOTING;
  /** Under declared quoting, an escape could hide a quote or a bracket. */
  private readonly escape: string;
  private sound = true;

  constructor(
    private readonly text: string,
    private readonly document: AuditDocument,
  ) {
    this.decode = document.declared ? DECLARED_QUOTING : DEFAULT_QUOTING;
    this.escape = document.declared ? '\\' : '';
    for (const name of ['message', 'logger', 'hasNaN', 'hasBreach']) this.found.set(name, 'parse');
  }

  addHeader(): void {
    const { header } = this.document;
    if (!header) return;
    const { time, thread, level, logger } = headerParts(this.text, this.document);
    if (!thread) {
      // Without the brackets, only the fact that a time starts with a digit tells the parts apart.
      if (time) this.add({ start: time.start + 1, end: time.end }, ' \t[', this.decode.text);
      this.found.set('level', 'parse');
      return;
    }
    if (time) this.add(time, ' \t[', this.decode.text);
    this.found.set('thread', this.add(thread, ']', DEFAULT_QUOTING.text));
    if (level) this.found.set('level', this.add(level, ' \t', DEFAULT_QUOTING.text));
    // Were the level left out, the logger would stand in its place.
    const [word, ...more] = logger ? this.text.slice(logger.start, logger.end).trim().split(/\s/) : [];
    if (word && levelOf(word)) this.found.set('level', 'parse');
    else if (word && more.length === 0) this.addConstant('logger', word);
  }

  addField(key: string, piece: Piece): void {
    if (key === 'nodeLogs' || key === 'textEncoding') return;
    if (key === 'eventToString') return this.addEventText(piece);
    const decode = TIME_FIELDS.includes(key)
      ? epochOf
      : key === 'groupingId'
        ? this.decode.groupingId
        : this.decode.text;
    const value = this.addScalar(piece, QUOTES, decode, this.decode.quotedNode);
    if (key === 'logTime' && value !== 'parse') this.found.set('time', Object.assign(value, { readTime: readEpochMs }));
    if (key === 'event' && this.found.has('event')) return;
    if (TIME_FIELDS.includes(key) || ['event', 'thread', 'groupingId'].includes(key)) this.found.set(key, value);
    if (TIME_FIELDS.includes(key) && piece.text.includes('"')) this.sound = false;
  }

  addNode(node: NodeEntry, offset: number): void {
    for (const nodeValue of [...node.trace, ...node.values]) {
      const { key, value, span } = nodeValue;
      // Whether an annotation is the node's own depends on its value.
      const fixed = key === null || key === 'annotation' || value === undefined;
      const at = { start: offset + span.start, end: offset + span.end };
      const found = fixed ? 'parse' : this.addScalar(at, STRUCTURE, this.decode.node, this.decode.quotedNode);
      if (!node.trace.includes(nodeValue)) this.found.set(fieldName(node, nodeValue), found);
    }
  }

  addConstant(field: string, value: string | undefined): void {
    if (value !== undefined)
      this.found.set(field, { start: -1, end: -1, extent: { kind: 'quoted' }, decode: () => value });
  }

  finish(): Outline | undefined {
    if (!this.sound) return undefined;
    return { values: this.values.sort((a, b) => a.start - b.start), find: (field) => this.found.get(field) };
  }

  private addEventText(piece: Piece): void {
    const { text, document } = this;
    // A quote in it can reach no further than its line when no other follows.
    const quotes = /["']/.test(text.slice(piece.end)) ? QUOTES : '';
    const open = piece.text.indexOf('(');
    let value: Found = 'parse';
    if (open < 0) {
      value = this.addScalar(piece, `(${quotes}`, this.decode.text, this.decode.quotedNode, '(');
    } else {
      // What precedes the bracket tells whether this is a service call, so it stays fixed.
      this.addScalar({ start: piece.start + open + 1, end: piece.end }, quotes, this.decode.text, this.decode.text);
      if (serviceCall(textOf(piece.text, document.declared)))
        this.found.set('event', 'parse').set('declaringType', 'parse');
      if (/["']/.test(piece.text.slice(0, open))) this.sound = false;
    }
    this.found.set('eventToString', value).set('message', value);
  }

  /** A value with structure in it is left to `parse`, but the plain runs between its brackets may still vary. */
  private addScalar(span: Span, stops: string, decode: Decode, decodeQuoted: Decode, alsoInQuotes = ''): Found {
    const raw = this.text.slice(span.start, span.end);
    if (stops.includes('"') && /^"[^"\\]*"$/.test(raw)) {
      return this.add({ start: span.start + 1, end: span.end - 1 }, `"\\${alsoInQuotes}`, decodeQuoted);
    }
    const allStops = stops + this.escape;
    const marks = [...raw.matchAll(/[,()[\]{}"'\\]/g)].filter(([mark]) => allStops.includes(mark));
    if (marks.length === 0) return this.add(span, allStops, decode);
    if (marks.some(([mark]) => `${QUOTES}\\`.includes(mark))) this.sound = false;
    let start = span.start;
    for (const end of [...marks.map(({ index }) => span.start + index), span.end]) {
      if (end > start) this.add({ start, end }, allStops, decode);
      start = end + 1;
    }
    return 'parse';
  }

  private add({ start, end }: Span, stops: string, decode: Decode): OutlineValue {
    // Spaces after a value are within its extent.
    if (!stops.includes(' ')) while (this.text[end] === ' ' || this.text[end] === '\t') end++;
    const value: OutlineValue = { start, end, extent: { kind: 'until', stops }, decode };
    this.values.push(value);
    return value;
  }
}

function readEpochMs(bytes: Uint8Array, start: number, end: number): number {
  let timeMs = end > start && end - start <= 15 ? 0 : NaN;
  for (let at = start; at < end; at++) timeMs = isDigit(bytes[at]!) ? timeMs * 10 + bytes[at]! - 48 : NaN;
  return timeMs;
}
