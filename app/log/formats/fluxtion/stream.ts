import type { Notice } from '../../log.ts';
import type { Survey } from '../format.ts';

const HEADER_KEYS = 'schema processor sourceFingerprint toolchainVersion runtimeVersion startedAt host'.split(' ');
const STREAM_HEADER = /^((?:[ \t]*(?:#.*)?\r?\n)*)[ \t]*auditStreamHeader:.*((?:\r?\n(?:[ \t].*|(?=\r?\n)))*)/;
const PROBLEMS_LISTED = 5;
const RECORDS_LISTED = 10;

/** What a stream header says of the records after it. A value that is `null` there is null here. */
export interface StreamHeader {
  values: Map<string, string | null>;
  problem?: string;
  /** A record follows it with no separator. */
  recordFollows: boolean;
}

export function readStreamHeader(text: string): StreamHeader | undefined {
  const match = text.includes('auditStreamHeader:') ? STREAM_HEADER.exec(text) : null;
  if (!match) return undefined;
  const values = new Map<string, string | null>();
  for (const [, key, raw] of match[2]!.matchAll(/^[ \t]+(\w+):(.*)/gm)) {
    const value = raw!.trim();
    values.set(key!, value === 'null' ? null : (/^'(.*)'$/.exec(value)?.[1]?.replaceAll("''", "'") ?? value));
  }
  const faults = HEADER_KEYS.filter((key) => !values.has(key)).map((key) => `it lacks ${key}`);
  if (values.has('schema') && values.get('schema') !== '1') faults.push('its schema is not 1');
  if (!/^\d{4}-\d\d-\d\dT/.test(values.get('startedAt') ?? '0000-00-00T'))
    faults.push('its startedAt is not an ISO time');
  return {
    values,
    problem: faults.length > 0 ? `A stream header is malformed: ${faults.join(', ')}.` : undefined,
    recordFollows: /^[ \t]*[^\s#]/m.test(text.slice(match[0].length)),
  };
}

/** Undefined for any other document. The count is null when it is absent, negative or unreadable. */
export function readEndMarker(text: string): { count: number | null } | undefined {
  if (!text.includes('streamEnd')) return undefined;
  const values = new Map<string, string>();
  for (const line of text.split('\n').map(trimAscii)) {
    if (line === '' || line[0] === '#' || line === 'eventLogRecord:') continue;
    const [, key, raw] = /^(streamEnd|streamEndRecords|logTime):(.*)$/s.exec(line) ?? [];
    if (key === undefined || values.has(key)) return undefined;
    const value = trimAscii(raw!);
    values.set(key, /^(["'])(.*?)\1/.exec(value)?.[2] ?? trimAscii(value.split('#', 1)[0]!));
  }
  if (!values.get('streamEnd')) return undefined;
  const count = values.get('streamEndRecords') ?? '';
  return { count: /^[+-]?\d+$/.test(count) && Number(count) >= 0 ? Math.abs(Number(count)) : null };
}

function trimAscii(text: string): string {
  return /[^ \t\r\f\v](?:.*[^ \t\r\f\v])?/s.exec(text)?.[0] ?? '';
}

/** The file's state by its end markers, then what is wrong with its records. */
export function auditNotices(survey: Survey): Notice[] {
  const notices = [stateNotice(survey), ...survey.asides.flatMap(({ text }) => readStreamHeader(text)?.problem ?? [])];
  if (survey.records === 0) notices.push('The log has no records.');
  if (survey.firstDisorder !== null) {
    notices.push(
      `OUT_OF_ORDER: logTime goes backwards, first at record ${survey.firstDisorder}. Records stay in the file's order.`,
    );
  }
  return [...new Set([...notices, ...problemNotices(survey)])];
}

function stateNotice({ asides, records }: Survey): Notice {
  const markers = asides.flatMap((aside) => {
    const marker = readEndMarker(aside.text);
    return marker ? [{ ...aside, ...marker }] : [];
  });
  const last = markers.at(-1);
  if (!last) return { remark: 'File state: unknown. It has no end marker, so records may be missing from its end.' };

  const segments = markers.map(({ count, before }, at) => {
    const actual = before - (markers[at - 1]?.before ?? 0);
    const marker = `End marker ${at + 1}`;
    if (count === null) return { state: 'unverified', detail: `${marker} has no count that can be read.` };
    const detail = `${marker} declares ${count} records, and ${actual} come before it.`;
    return { state: count > actual ? 'missing records' : count < actual ? 'more than declared' : 'complete', detail };
  });
  const failed = segments.filter(({ state }) => state !== 'complete');
  const details = failed.slice(0, PROBLEMS_LISTED).map(({ detail }) => detail);
  if (failed.length > details.length) details.push(`${failed.length - details.length} more end markers fail too.`);

  let state = (failed.find((segment) => segment.state !== 'unverified') ?? failed[0])?.state ?? 'complete';
  if (!last.closed) state = 'unterminated marker. The last end marker lacks its ---';
  else if (last.before < records) state = `unknown. ${records - last.before} records follow the last end marker`;
  const text = [`File state: ${state}.`, ...details].join(' ');
  return state === 'complete' ? { remark: text } : text;
}

function problemNotices({ problems, problemCount }: Survey): string[] {
  const indexes = new Map<string, number[]>();
  for (const { index, problem } of problems) indexes.set(problem, [...(indexes.get(problem) ?? []), index]);
  const listed = [...indexes]
    .slice(0, PROBLEMS_LISTED)
    .map(([problem, all]) => ({ problem, shown: all.slice(0, RECORDS_LISTED) }));
  const notices = listed.map(
    ({ problem, shown }) => `Record${shown.length > 1 ? 's' : ''} ${shown.join(', ')}: ${problem}`,
  );
  const unlisted = problemCount - listed.reduce((sum, { shown }) => sum + shown.length, 0);
  return unlisted > 0
    ? [...notices, `${unlisted} more records have problems; each says which in its detail.`]
    : notices;
}
