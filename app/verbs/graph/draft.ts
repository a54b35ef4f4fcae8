// What a call of `graph` makes of a chart.
import { parseFormula } from '../../log/formula/parse.ts';
import { writeKey } from '../../log/formula/tokens.ts';
import { recordAt } from '../../log/records-at.ts';
import { type Chart, labelOf, labelsOf, type Line, type Note, toChart } from '../../workspace/charts/chart.ts';
import type { Charts } from '../../workspace/charts/charts.ts';
import { timeBound } from '../../workspace/time-bound.ts';
import type { VerbContext } from '../verb.ts';
import type { GraphInput } from './input.ts';

export interface Draft {
  /** The chart that the call changes, if there is one. */
  old: Chart | undefined;
  /** All that can be told without asking the log: `placeInTime` gives the window and the new notes their times. */
  chart: Chart;
}

/** Throws for a call that could not run. */
export function draftChart(given: GraphInput, charts: Charts): Draft {
  const old = given.newTab ? undefined : chartMeant(given, charts);
  const lines = mergeLines(given, old?.lines ?? []);
  const external = given.external ?? old?.external ?? [];
  const labels = labelsOf({ lines, external });
  if (!old && labels.length + (given.markers?.length ?? 0) + (given.bands?.length ?? 0) === 0) {
    if (given.name !== undefined && !given.newTab && charts.shelf.all.get().length > 0)
      requireChart(given.name, charts);
    throw new Error('A new chart needs series or exprs, such as series: ["latency_ms"]. context lists the fields.');
  }
  for (const label of [...(given.rightAxis ?? []), ...(given.notes ?? []).flatMap(({ series }) => series ?? [])]) {
    if (!labels.includes(label)) throw new Error(`No line is labelled "${label}". Use one of: ${labels.join(', ')}.`);
  }
  for (const { expr } of [...(given.exprs ?? []), ...(given.bands ?? [])]) parseFormula(expr);
  for (const { when } of given.markers ?? []) parseFormula(when);
  if (given.notes?.some(({ at, recordIndex }) => at === undefined && recordIndex === undefined)) {
    throw new Error('Give each note a recordIndex, or a time in at.');
  }

  const wasRight = [...(old?.lines ?? []), ...(old?.external ?? [])].map(({ rightAxis }) => rightAxis);
  const right = given.rightAxis ?? (old ? labelsOf(old).filter((_, at) => wasRight[at]) : []);
  const axisOf = (label: string): true | undefined => right.includes(label) || undefined;
  const wanted = given.name ?? labels[0] ?? '';
  const chart = toChart({
    ...old,
    name:
      old?.name ?? (given.name === undefined || charts.shelf.find(wanted.trim()) ? charts.freeName(wanted) : wanted),
    lines: lines.map((line) => ({ ...line, rightAxis: axisOf(labelOf(line)) })),
    external: external.map((file) => ({ ...file, rightAxis: axisOf(file.label) })),
    style: given.style ?? old?.style,
    explanation: given.explanation ?? old?.explanation,
    rationale: given.rationale ?? old?.rationale,
    notes: given.notes?.map((note) => ({ ...note, at: 0 })) ?? (given.clearNotes ? [] : old?.notes),
    guides: given.guides ?? old?.guides,
    bands: given.bands ?? old?.bands,
    markers: given.markers ?? old?.markers,
  });
  return { old, chart };
}

export function chartMeant({ name }: GraphInput, charts: Charts): Chart | undefined {
  return name === undefined ? charts.current.get() : charts.shelf.find(name.trim());
}

function requireChart(name: string, charts: Charts): void {
  try {
    charts.shelf.require(name);
  } catch (cause) {
    throw new Error(`${(cause as Error).message} To make it, give series or exprs.`, { cause });
  }
}

/** `series` replaces the lines that are plain fields, and `exprs` the others. */
function mergeLines({ series, exprs }: GraphInput, old: Line[]): Line[] {
  if (!series && !exprs) return old;
  const isPlain = (line: Line): boolean => !line.label && !line.where && writeKey(labelOf(line)) === line.expr;
  const fields = series && [...new Set(series)].map((key) => ({ expr: key.includes('`') ? key : writeKey(key) }));
  const resent = [...(fields ?? []), ...(exprs ?? [])].map(labelOf);
  const kept = old.filter((line) => !resent.includes(labelOf(line)));
  return [...(fields ?? kept.filter(isPlain)), ...(exprs ?? kept.filter((line) => !isPlain(line)))];
}

export async function placeInTime(
  given: GraphInput,
  { workspace, query }: VerbContext,
): Promise<Partial<Pick<Chart, 'from' | 'to' | 'notes'>>> {
  const { log, zone } = workspace.logs.require();
  const placed: Partial<Chart> = {};
  if (given.from !== undefined) placed.from = (await timeBound(given.from, log, zone, 'start')) ?? undefined;
  if (given.to !== undefined) placed.to = (await timeBound(given.to, log, zone, 'end')) ?? undefined;
  const place = async (note: NonNullable<GraphInput['notes']>[number]): Promise<Note> => {
    const { recordIndex } = note;
    const record =
      recordIndex === undefined ? undefined : await recordAt(log, recordIndex, { ...query, maxTextBytes: 1 });
    const at = record?.timeMs ?? (await timeBound(note.at, log, zone, 'start'));
    if (at === null) throw new Error(`Record ${recordIndex} has no time to put a note at. Give the note a time in at.`);
    return { ...note, at };
  };
  if (given.notes) placed.notes = await Promise.all(given.notes.map(place));
  return placed;
}
