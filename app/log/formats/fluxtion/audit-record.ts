import type { Level } from '../../record.ts';
import type { Span } from '../format.ts';
import { levelOf } from '../levels.ts';
import { KNOWN_KEYS, SIGNATURE, readDocument, type AuditDocument } from './document.ts';
import { isTraced, readNodeEntry, type NodeEntry } from './node-entry.ts';
import { textOf } from './scalars.ts';

/** One event cycle of a Fluxtion processor. Times are epoch milliseconds; whatever is absent is null. */
export interface AuditRecord {
  logTime: number | null;
  eventTime: number | null;
  endTime: number | null;
  level: Level | null;
  logger: string | null;
  thread: string | null;
  groupingId: string | null;
  event: string | null;
  eventToString: string | null;
  /** What records are filtered and grouped by: the method of an exported service call, and otherwise the event. */
  dimension: string | null;
  declaringType: string | null;
  /** In the order in which the nodes ran. */
  nodes: NodeEntry[];
  /** Every node that ran is listed, so one that is absent did not run. */
  traced: boolean;
  hasNaN: boolean;
  hasBreach: boolean;
  /** The record is broken, so its node logs could be forged and were not read. They are not absent. */
  withheld: boolean;
  problem: string | null;
}

/** The parts of `#time [thread] LEVEL logger`. */
export type HeaderParts = Partial<Record<'time' | 'thread' | 'level' | 'logger', Span>>;

const HEADER = /^(?<time>[^\s[]*(?=\s*\[)|\d[^\s[]*)?\s*(?:\[(?<thread>[^\]]*)\])?\s*(?<level>\S+)?\s*(?<logger>.+)?/d;

/** The structured form of a record's text. */
export function readAuditRecord(text: string): AuditRecord {
  return auditRecordOf(text, readDocument(text));
}

export function auditRecordOf(text: string, document: AuditDocument): AuditRecord {
  const { fields, declared, entries, damage } = document;
  const string = (key: string): string | null => {
    const raw = fields.get(key)?.text;
    return raw === undefined ? null : textOf(raw, declared);
  };
  const header = headerParts(text, document);
  const inHeader = (span?: Span): string | null => (span ? text.slice(span.start, span.end).trim() : null);
  const level = levelOf(inHeader(header.level) ?? '');
  const nodes = entries.map((entry) => readNodeEntry(entry.text, declared));
  const event = string('event');
  const eventToString = string('eventToString');
  const call = serviceCall(eventToString);
  const problem = problemOf(document);
  return {
    logTime: epochOf(fields.get('logTime')?.text),
    eventTime: epochOf(fields.get('eventTime')?.text),
    endTime: epochOf(fields.get('endTime')?.text),
    level,
    logger: inHeader(header.logger) ?? (level ? null : inHeader(header.level)),
    thread: string('thread') ?? inHeader(header.thread),
    groupingId: fields.get('groupingId')?.text === 'null' ? null : string('groupingId'),
    event,
    eventToString,
    dimension: call?.method ?? event,
    declaringType: call?.declaringType ?? null,
    nodes,
    traced: nodes.length > 0 && nodes.every(isTraced),
    hasNaN: entries.some((entry) => entry.text.includes('NaN')),
    hasBreach: nodes.some(({ values }) => values.some(({ key, value }) => value === true && key?.endsWith('Breach'))),
    withheld: damage !== undefined && problem?.startsWith('Broken') === true,
    problem,
  };
}

export function headerParts(text: string, { header }: AuditDocument): HeaderParts {
  if (!header) return {};
  const groups = HEADER.exec(text.slice(header.start, header.end))?.indices?.groups ?? {};
  return Object.fromEntries(
    Object.entries(groups).flatMap(([name, at]) =>
      at ? [[name, { start: header.start + at[0], end: header.start + at[1] }]] : [],
    ),
  );
}

/** Always milliseconds, however small. A negative one, such as a timer's -1, is absent. */
export function epochOf(raw = ''): number | null {
  return /^\d{1,15}$/.test(raw.trim()) ? Number(raw) : null;
}

export function serviceCall(
  eventToString: string | null,
): { method: string; declaringType: string | null } | undefined {
  const signature = SIGNATURE.exec(eventToString?.replace(/^@Override\s+/, '') ?? '')?.[0];
  const name = signature?.slice(0, -1).split(/\s/).at(-1);
  if (!name || !/^[\w$.]+$/.test(name)) return undefined;
  const dot = name.lastIndexOf('.');
  return { method: name.slice(dot + 1), declaringType: dot < 0 ? null : name.slice(0, dot) };
}

function problemOf({ fields, opened, declared, damage }: AuditDocument): string | null {
  const known = [...fields.keys()].some((key) => KNOWN_KEYS.has(key));
  if (!known && !(opened && damage !== undefined)) return 'PARSE_ERROR: it has none of the fields of an audit record.';
  if (damage !== undefined) return `Broken: its ${damage}. Its later fields and node logs are withheld.`;
  if (!opened) return 'It has no eventLogRecord: line.';
  const [firstKey, firstValue] = fields.entries().next().value ?? [];
  if (firstKey !== 'textEncoding' || declared) return null;
  return `Its textEncoding, ${firstValue?.text}, is unknown, so it was read with default quoting.`;
}
