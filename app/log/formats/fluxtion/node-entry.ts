import type { Span } from '../format.ts';
import { Quotes, textOf, trimmed, valueOf, type AuditValue } from './scalars.ts';

/** One node's line in `nodeLogs`. */
export interface NodeEntry {
  id: string;
  /** The node's own values, in order, with any repeats. */
  values: NodeValue[];
  /** What tracing put before them. */
  trace: NodeValue[];
}

export interface NodeValue {
  /** Null for a body with no braces. */
  key: string | null;
  /** Undefined for a key with no value. */
  value: AuditValue | undefined;
  /** Where the value is in the entry's text. */
  span: Span;
}

const METHOD_KEYS = ['method', 'forkedExecution', 'asyncMethod'];

/** Reads `id: { key: value, … }`, which is what follows an entry's dash. */
export function readNodeEntry(text: string, declared: boolean): NodeEntry {
  const quotes = new Quotes(text, declared);
  const colon = quotes.find(':', { start: 0, end: text.length });
  if (colon < 0) return { id: textOf(text, declared), values: [], trace: [] };
  const id = textOf(text.slice(0, colon), declared);
  const body = trimmed(text, colon + 1, text.length);
  const valueAt = (key: string | null, span: Span): NodeValue => ({
    key,
    value: valueOf(text.slice(span.start, span.end), declared),
    span,
  });
  if (text[body.start] !== '{' || text[body.end - 1] !== '}') {
    return { id, values: body.start < body.end ? [valueAt(null, body)] : [], trace: [] };
  }

  const values: NodeValue[] = [];
  for (let start = body.start + 1, last = body.end - 1; start < last;) {
    const comma = quotes.find(',', { start, end: last });
    const end = comma < 0 ? last : comma;
    const split = quotes.find(': ', { start, end });
    const key = textOf(text.slice(start, split < 0 ? end : split), declared);
    if (split >= 0) values.push(valueAt(key, trimmed(text, split + 2, end)));
    else if (key !== '') values.push({ key, value: undefined, span: { start: end, end } });
    start = end + 1;
  }
  return { id, trace: values.splice(0, traceLength(values)), values };
}

function traceLength(values: NodeValue[]): number {
  const first = values[0]?.key === 'thread' ? 1 : 0;
  let length = first;
  for (const left = new Set<string | null>(METHOD_KEYS); left.delete(values[length]?.key ?? null);) length++;
  if (length === first) return 0;
  const next = values[length];
  return next?.key === 'annotation' && /^\p{Lu}/u.test(String(next.value)) ? length + 1 : length;
}

export function isTraced({ trace }: NodeEntry): boolean {
  return trace.some(({ key }) => key === 'method' || key === 'asyncMethod');
}

/** The name under which a value is a field of the record. */
export function fieldName(entry: NodeEntry, { key }: NodeValue): string {
  return key === null ? entry.id : `${entry.id}.${key}`;
}

/** The field `nodeLogs`: the nodes that logged, as a JSON list. */
export function nodeIds(nodes: NodeEntry[]): string | undefined {
  return nodes.length > 0 ? JSON.stringify([...new Set(nodes.map(({ id }) => id))]) : undefined;
}
