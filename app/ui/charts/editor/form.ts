// A chart as the editor holds it: every part a row of texts, as typed.
import { FormulaError } from '../../../log/formula/formula.ts';
import { parseFormula } from '../../../log/formula/parse.ts';
import { wallClock } from '../../../log/time/clock-text.ts';
import { type Chart, GLYPHS, type Style, toChart } from '../../../workspace/charts/chart.ts';
import type { OpenedLog } from '../../../workspace/log-slot.ts';
import { timeBound } from '../../../workspace/time-bound.ts';

export type Row = Record<string, string>;
export type PartName = 'lines' | 'guides' | 'bands' | 'markers' | 'notes' | 'external';

export interface Column {
  key: string;
  label: string;
  /** Its share of the row's width. */
  grow: number;
  kind?: 'formula' | 'number' | 'time' | 'mono';
  required?: true;
  placeholder?: string;
  /** Values with their labels. `lines` offers the chart's own. */
  choices?: [value: string, label: string][] | 'lines';
}

const LABEL: Column = { key: 'label', label: 'Label', grow: 3 };
// oxfmt-ignore
const AXIS: Column = { key: 'rightAxis', label: 'Axis', grow: 1.6, choices: [['', 'Left'], ['true', 'Right']] };
const spaced = (name: string): string => name.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`);

// oxfmt-ignore
export const PARTS: Record<PartName, { title: string; noun: string; columns: Column[] }> = {
  lines: { title: 'Lines', noun: 'Line', columns: [
    { key: 'expr', label: 'Field or formula', grow: 4.9, kind: 'formula', required: true, placeholder: 'mean(latency_ms, "1m")' },
    { key: 'where', label: 'Only where', grow: 3.8, kind: 'mono', placeholder: 'any record' },
    LABEL,
    { key: 'resolve', label: 'Fields from', grow: 2.6, choices: [['', 'Last values'], ['STRICT', 'One record']] },
    AXIS,
  ] },
  guides: { title: 'Guides', noun: 'Guide', columns: [
    { key: 'value', label: 'Value', grow: 3, kind: 'number', required: true },
    { ...LABEL, grow: 11 },
    AXIS,
  ] },
  bands: { title: 'Bands', noun: 'Band', columns: [
    { key: 'expr', label: 'Shaded while', grow: 3, kind: 'formula', required: true, placeholder: 'queue > 100' },
    LABEL,
  ] },
  markers: { title: 'Markers', noun: 'Marker', columns: [
    { key: 'when', label: 'Marked when', grow: 5, kind: 'formula', required: true, placeholder: 'event == "deploy"' },
    { ...LABEL, required: true },
    { key: 'y', label: 'Placed on', grow: 2.6, choices: 'lines', placeholder: 'The time axis' },
    { key: 'payload', label: 'Field to show', grow: 2.6, kind: 'formula' },
    { key: 'glyph', label: 'Shape', grow: 2.4, choices: GLYPHS.map((glyph) => [glyph === 'circle' ? '' : glyph, spaced(glyph)]) },
  ] },
  notes: { title: 'Notes', noun: 'Note', columns: [
    { key: 'text', label: 'Text', grow: 8, required: true },
    { key: 'at', label: 'Time', grow: 4.4, kind: 'time', required: true, placeholder: '10:15' },
    { key: 'series', label: 'Points at', grow: 3, choices: 'lines', placeholder: 'The time axis' },
  ] },
  external: { title: 'CSV files in the exchange folder', noun: 'CSV file', columns: [
    { key: 'path', label: 'File', grow: 3, required: true, placeholder: 'cpu.csv' },
    { key: 'time', label: 'Time column', grow: 2.4, required: true },
    { key: 'value', label: 'Value column', grow: 2.4, required: true },
    { ...LABEL, grow: 2.4, required: true },
    { key: 'timeFormat', label: 'Time format', grow: 2.4, placeholder: 'detected' },
    { key: 'zone', label: 'Zone', grow: 2, placeholder: 'the log’s' },
    { key: 'offsetMillis', label: 'Shift, ms', grow: 1.8, kind: 'number' },
    { ...AXIS, grow: 2 },
  ] },
};
export const PART_NAMES = Object.keys(PARTS) as PartName[];

export interface Form extends Record<PartName, Row[]> {
  name: string;
  style: Style;
  from: string;
  to: string;
  explanation: string;
  rationale: string;
}

function writeTime(timeMs: number | undefined, zone: string): string {
  if (timeMs === undefined) return '';
  const { date, time } = wallClock(timeMs, zone);
  return `${date} ${time.replace(/\.000$/, '')}`;
}

export function toForm(chart: Chart | undefined, zone: string): Form {
  const toRow = (part: object): Row =>
    Object.fromEntries(
      Object.entries(part).flatMap(([key, value]) =>
        value === undefined || value === false ? [] : [[key, key === 'at' ? writeTime(value, zone) : String(value)]],
      ),
    );
  const parts = PART_NAMES.map((name) => [name, chart?.[name].map(toRow) ?? (name === 'lines' ? [{}] : [])]);
  return {
    ...(Object.fromEntries(parts) as Record<PartName, Row[]>),
    name: chart?.name ?? '',
    style: chart?.style ?? 'line',
    from: writeTime(chart?.from, zone),
    to: writeTime(chart?.to, zone),
    explanation: chart?.explanation ?? '',
    rationale: chart?.rationale ?? '',
  };
}

/** Throws a sentence that names the first mistake. Blank rows are dropped, and with `lenient` so are unfinished ones. */
export async function fromForm(
  form: Form,
  old: Chart | undefined,
  { log, zone }: OpenedLog,
  lenient = false,
): Promise<Chart> {
  /** A time that was not retyped stays exact: its text lacks microseconds, and may name a repeated hour. */
  async function readTime(
    text: string,
    side: 'start' | 'end',
    was: (number | undefined)[],
  ): Promise<number | undefined> {
    const kept = was.find((timeMs) => writeTime(timeMs, zone) === text);
    return kept ?? (await timeBound(text.trim() || null, log, zone, side)) ?? undefined;
  }

  async function readRow(row: Row, name: PartName, position: number): Promise<object> {
    const { noun, columns } = PARTS[name];
    const part: Record<string, unknown> = {};
    for (const { key, label, kind, required } of columns) {
      const text = row[key]?.trim() ?? '';
      const place = `${noun} ${position + 1}`;
      if (text === '' && required) throw new Error(`${place} is not finished. Fill in “${label}”, or remove it.`);
      if (text === '') continue;
      if (kind === 'number' && !Number.isFinite(Number(text)))
        throw new Error(`${place}: “${text}” is not a number. Write one such as 1500.5.`);
      if (kind === 'formula' && required) requireFormula(text, place);
      if (kind === 'time') part[key] = await readTime(text, 'start', old?.notes.map(({ at }) => at) ?? []);
      else part[key] = kind === 'number' ? Number(text) : key === 'rightAxis' || text;
    }
    if (name === 'notes') part.recordIndex = old?.notes.find(({ at }) => at === part.at)?.recordIndex;
    return part;
  }

  const parts: Partial<Record<PartName, object[]>> = {};
  for (const name of PART_NAMES) {
    const rows = form[name].flatMap((row, position) =>
      Object.values(row).some(Boolean) ? readRow(row, name, position) : [],
    );
    const read = await Promise.all(lenient ? rows.map((row) => row.catch(() => undefined)) : rows);
    parts[name] = read.filter((part) => part !== undefined);
  }
  return toChart({
    ...(parts as Partial<Chart>),
    name: form.name,
    style: form.style,
    from: await readTime(form.from, 'start', [old?.from]),
    to: await readTime(form.to, 'end', [old?.to]),
    explanation: form.explanation.trim() || undefined,
    rationale: form.rationale.trim() || undefined,
  });
}

/** A field that this log lacks may be in the next one, so only a formula that cannot be read is refused. */
function requireFormula(text: string, place: string): void {
  try {
    parseFormula(text);
  } catch (cause) {
    throw cause instanceof FormulaError ? new Error(`${place}: ${cause.reason}`, { cause }) : cause;
  }
}
