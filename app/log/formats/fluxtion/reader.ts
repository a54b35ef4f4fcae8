import type { ParsedRecord, RecordReader } from '../format.ts';
import { firstLine } from '../sample.ts';
import { newFields } from '../scalar.ts';
import { auditRecordOf, headerParts } from './audit-record.ts';
import { readDocument } from './document.ts';
import { nodeIds, fieldName } from './node-entry.ts';
import { auditOutline, fieldValue } from './outline.ts';
import { auditNotices, readEndMarker, readStreamHeader } from './stream.ts';

const PLAIN_FIELDS = ['logTime', 'eventTime', 'endTime', 'eventToString', 'groupingId'] as const;

export function fluxtionReader(): RecordReader {
  return {
    framing: { kind: 'documents', separator: '---' },
    parse,
    outline: auditOutline,
    telltales: new Map([
      ['hasNaN', 'NaN'],
      ['hasBreach', 'Breach'],
    ]),
    notices: auditNotices,
    escapes: 'backslash',
  };
}

function parse(text: string): ParsedRecord {
  const fields = newFields();
  const streamHeader = readStreamHeader(text);
  if (streamHeader ? !streamHeader.recordFollows : readEndMarker(text)) {
    return { timeMs: null, level: null, event: null, message: '', fields, aside: true };
  }

  const document = readDocument(text);
  const record = auditRecordOf(text, document);
  const { level } = headerParts(text, document);
  if (level && record.level) fields.level = text.slice(level.start, level.end);
  for (const key of PLAIN_FIELDS) if (document.fields.has(key)) fields[key] = record[key];
  if (record.dimension !== null) fields.event = record.dimension;
  for (const key of ['declaringType', 'thread', 'logger'] as const) if (record[key] !== null) fields[key] = record[key];
  for (const key of ['hasNaN', 'hasBreach'] as const) if (record[key]) fields[key] = true;
  for (const node of record.nodes)
    for (const value of node.values) fields[fieldName(node, value)] = fieldValue(value.value);
  const ids = nodeIds(record.nodes);
  if (ids !== undefined) fields.nodeLogs = ids;
  return {
    timeMs: record.logTime,
    level: record.level,
    event: record.dimension,
    message: record.eventToString ?? record.event ?? firstLine(text),
    fields,
    problem: record.problem ?? streamHeader?.problem,
  };
}
