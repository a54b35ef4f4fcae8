// Answers cite as [#12], [#12-40] or [chart: name]. Each is checked against what the verbs returned before it.
import type { Entry } from './entry.ts';

/** Matches one citation anywhere in a text. Digits may be grouped with commas. */
export const CITATION =
  /\[(?:#(\d{1,3}(?:,\d{3})+|\d+)(?: ?[-–] ?#?(\d{1,3}(?:,\d{3})+|\d+))?|chart: ?([^\]\n]{1,200}))\]/;

export type Target = { kind: 'records'; first: number; last: number } | { kind: 'chart'; name: string };

export type Citation = Target & {
  /** Such as `#48,211`. */
  label: string;
  /** Whether a verb had returned it in this conversation. */
  verified: boolean;
  /** The log that it was returned from. */
  logId?: string;
  /** On a cluster: the snapshot that its indexes belong to, and the document at each end, where a verb gave it. */
  snapshot?: string;
  documentIds?: (string | undefined)[];
};

export const UNVERIFIED = 'No verb returned this in the conversation, so Claude may not have seen it.';

function targetOf(written: string): Target | undefined {
  const [, first, last = first, name] = CITATION.exec(written) ?? [];
  if (name !== undefined) return { kind: 'chart', name: name.trim() };
  if (first === undefined || last === undefined) return undefined;
  const ends = [first, last].map((digits) => Number(digits.replaceAll(',', '')));
  return { kind: 'records', first: Math.min(...ends), last: Math.max(...ends) };
}

/** The indexes of the records and the names of the charts in a verb's result. */
function* named(value: unknown, key: string, isChart: boolean): Generator<number | string> {
  if (typeof value === 'number' && /[rR]ecordIndex(?:es)?$/.test(key)) yield value;
  else if (typeof value === 'string' && isChart && (key === 'name' || key === 'charts')) yield value;
  else if (Array.isArray(value)) for (const item of value) yield* named(item, key, isChart);
  // A log's own field may be called recordIndex.
  else if (typeof value === 'object' && value !== null && key !== 'values') {
    for (const [inner, item] of Object.entries(value)) yield* named(item, inner, isChart || inner === 'charts');
  }
}

const returnedBy = new WeakMap<Entry, Set<number | string>>();

function returned(entry: Entry): Set<number | string> | undefined {
  if (entry.kind !== 'call' || entry.verb === null || !entry.result || entry.result.isError) return undefined;
  if (!returnedBy.has(entry)) {
    returnedBy.set(entry, new Set(named(parseResult(entry.result.text), '', entry.verb === 'graph')));
  }
  return returnedBy.get(entry);
}

/** An imported transcript may hold anything. */
function parseResult(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function documentIn(value: unknown, index: unknown): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const { recordIndex, documentId, values: _, ...rest } = value as Record<string, unknown>;
  if (recordIndex === index && typeof documentId === 'string') return documentId;
  return Object.values(rest).flatMap((inner) => documentIn(inner, index) ?? [])[0];
}

function onCluster(
  wanted: (number | string)[],
  sources: (Entry | undefined)[],
): Pick<Citation, 'snapshot' | 'documentIds'> {
  const texts = sources.map((entry) => (entry?.kind === 'call' && entry.result?.text) || '');
  if (!/"(?:snapshot|documentId)"/.test(texts.join())) return {};
  const results = texts.map(parseResult) as ({ snapshot?: string } | undefined)[];
  const snapshots = new Set(results.map((result) => result?.snapshot));
  return { snapshot: [...snapshots].join(), documentIds: wanted.map((index, at) => documentIn(results[at], index)) };
}

/** Checks a citation that stands in the entry `entryId`. A range needs both of its ends. */
export function checkCitation(written: string, entries: readonly Entry[], entryId: number): Citation | undefined {
  const target = targetOf(written);
  if (!target) return undefined;
  const wanted = target.kind === 'chart' ? [target.name] : [...new Set([target.first, target.last])];
  const sources = wanted.map((item) => entries.findLast((entry) => entry.id < entryId && returned(entry)?.has(item)));
  const [source] = sources;
  return {
    ...target,
    label: target.kind === 'chart' ? target.name : `#${wanted.map((end) => end.toLocaleString('en')).join('–')}`,
    verified: sources.every((found) => found !== undefined),
    logId: source?.kind === 'call' ? source.logId : undefined,
    ...onCluster(wanted, sources),
  };
}

/** The citations in an answer that no verb returned, as they were written. */
export function unverifiedIn(answer: Entry & { text: string }, entries: readonly Entry[]): string[] {
  const written = answer.text.match(new RegExp(CITATION, 'g')) ?? [];
  return [...new Set(written)].filter((each) => !checkCitation(each, entries, answer.id)?.verified);
}
