import { allOf, type Filter } from '../../log/filter/filter.ts';
import { Mistake } from '../../log/filter/mistake.ts';
import { resolveFilter } from '../../log/filter/resolve.ts';
import { parseFormula } from '../../log/formula/parse.ts';
import { type Series, series } from '../../log/formula/series.ts';
import type { Log, QueryOptions } from '../../log/log.ts';
import type { TimeRange } from '../../log/time/buckets.ts';
import { type Band, type Chart, type External, labelOf, labelsOf, type Line, type Marker } from './chart.ts';
import { countBefore, inTimeOrder, type Points, type Timeline, toPoints } from './points.ts';

export interface LineData {
  label: string;
  rightAxis: boolean;
  /** Its place among the chart's lines, so that it keeps its colour when another fails. */
  colour: number;
  points: Points;
}

export interface BandData {
  label: string;
  /** Both ascend. */
  startsMs: number[];
  endsMs: number[];
}

export interface MarkerData extends Marker {
  points: Points;
  /** Marks on the time axis have no value. */
  axis: 'left' | 'right' | 'time';
}

export interface Problem {
  /** The label of the line, band or marker. */
  part: string;
  message: string;
  /** False when the part is drawn all the same. */
  failed: boolean;
}

/** A chart with its points from one log. The window and the SVG both draw from it. */
export interface ChartData {
  chart: Chart;
  zone: string;
  /** The log's first and last times; of the lines, when it has none. */
  extent: TimeRange;
  lines: LineData[];
  bands: BandData[];
  markers: MarkerData[];
  problems: Problem[];
}

interface Source {
  log: Log;
  zone: string;
  filter: Filter;
  options: QueryOptions;
  readCsv: (path: string) => Promise<string>;
}

export async function loadChart(chart: Chart, source: Source): Promise<ChartData> {
  const { log, zone, options } = source;
  const problems: Problem[] = [];
  const total = chart.lines.length + chart.external.length + chart.bands.length + chart.markers.length;
  let done = 0;

  /** Loads one part after another. One that fails is left out, and the rest are still drawn. */
  async function each<Part, Data>(
    parts: Part[],
    name: (part: Part) => string,
    load: (part: Part, from: Source, warn: (message: string) => void) => Promise<Data>,
  ): Promise<Data[]> {
    const loaded: Data[] = [];
    const onProgress = (share: number): void => options.onProgress?.((done + share) / total);
    for (const part of parts) {
      const report = (message: string, failed = false): void =>
        void problems.push({ part: name(part), message, failed });
      try {
        loaded.push(await load(part, { ...source, options: { ...options, onProgress } }, report));
      } catch (error) {
        options.signal?.throwIfAborted();
        report(error instanceof Mistake ? error.reason : error instanceof Error ? error.message : String(error), true);
      }
      done++;
    }
    return loaded;
  }

  if (!options.partial) await log.ready;
  const parts = [...chart.lines, ...chart.external];
  const label = (part: Line | External): string => ('expr' in part ? labelOf(part) : part.label);
  const lines = await each(parts, label, async (part, from, warn) => ({
    label: label(part),
    rightAxis: part.rightAxis ?? false,
    colour: parts.indexOf(part),
    points: toPoints(await ('expr' in part ? loadLine(part, from, warn) : loadExternal(part, from, warn))),
  }));
  const bands = await each(chart.bands, labelOf, loadBand);
  const markers = await each(
    chart.markers,
    (marker) => marker.label,
    (marker, from) => loadMarker(marker, { chart, lines }, from),
  );
  return { chart, zone, extent: extentOf(log, lines), lines, bands, markers, problems };
}

async function evaluate({ expr, where, resolve = 'LOCF' }: Line, source: Source): Promise<Series> {
  const { log, zone, filter, options } = source;
  const own = where ? (await resolveFilter(where, log, { ...options, zone })).filter : undefined;
  return series(log, { expr, resolve, filter: allOf(filter, own) }, options);
}

async function loadLine(line: Line, source: Source, warn: (message: string) => void): Promise<Timeline> {
  const found = await evaluate(line, source);
  if (found.untimed > 0) warn(`Records with no time are not drawn: ${found.untimed.toLocaleString('en')}.`);
  else if (found.values.length === 0) warn('No matching record gives it a number.');
  return found;
}

async function loadExternal(file: External, source: Source, warn: (message: string) => void): Promise<Timeline> {
  const { parseExternal } = await import('./external.ts');
  const line = parseExternal(await source.readCsv(file.path), file, source.zone);
  if (line.skipped > 0) warn(`Rows of ${file.path} with no time or no number are not drawn: ${line.skipped}.`);
  else if (line.values.length === 0) warn(`${file.path} has no rows with a value.`);
  const { firstMs, lastMs } = source.log.state.get();
  const isDuringLog = (timeMs: number): boolean => timeMs >= (firstMs ?? timeMs) && timeMs <= (lastMs ?? timeMs);
  if (line.values.length > 0 && !line.timesMs.some(isDuringLog)) {
    warn(`No time in ${file.path} falls within the log's. Check its zone, offset and time format.`);
  }
  return line;
}

/** A band runs from where its formula turns true to where it is next false. */
async function loadBand(band: Band, source: Source): Promise<BandData> {
  const { timesMs, values } = inTimeOrder(await evaluate(band, source));
  const data: BandData = { label: labelOf(band), startsMs: [], endsMs: [] };
  let isOn = false;
  for (let row = 0; row < values.length; row++) {
    if ((values[row] !== 0) === isOn) continue;
    isOn = !isOn;
    (isOn ? data.startsMs : data.endsMs).push(timesMs[row]!);
  }
  if (isOn) data.endsMs.push(timesMs.at(-1)!);
  return data;
}

async function loadMarker(
  marker: Marker,
  { chart, lines }: Pick<ChartData, 'chart' | 'lines'>,
  source: Source,
): Promise<MarkerData> {
  const { y } = marker;
  const fired = await firings(marker.when, source);
  if (!y || y === 'axis') return { ...marker, axis: 'time', points: toPoints(fired) };
  const line = lines.find(({ label }) => label === y);
  if (!line && labelsOf(chart).includes(y)) throw new Error(`It is placed on "${y}", which could not be drawn.`);
  const heights = line?.points ?? inTimeOrder(await evaluate({ expr: y }, source));
  if (heights.values.length === 0) throw new Error(`${y} has no value to place the marks at.`);
  const values = fired.timesMs.map((timeMs, row) => heights.values[rowAt(heights, timeMs, fired.indexes[row]!)]!);
  return { ...marker, axis: line?.rightAxis ? 'right' : 'left', points: toPoints({ ...fired, values }) };
}

/** The last row at or before a record, else the first. */
function rowAt({ timesMs, indexes }: Timeline, timeMs: number, index: number): number {
  const [from, to] = [countBefore(timesMs, timeMs), countBefore(timesMs, timeMs, true)];
  return Math.max(0, (indexes ? from + countBefore(indexes.subarray(from, to), index, true) : to) - 1);
}

/** The records at which a marker fires. */
async function firings(expr: string, source: Source): Promise<Required<Timeline>> {
  // A key equals itself wherever it is logged, be it text or 0.
  const isKey = parseFormula(expr).formula.kind === 'key';
  const found = await evaluate({ expr: isKey ? `${expr} == ${expr}` : expr }, source);
  const fires = (_: number, row: number): boolean => found.values[row] !== 0;
  const timesMs = found.timesMs.filter(fires);
  return { timesMs, indexes: found.indexes.filter(fires), values: new Float64Array(timesMs.length) };
}

function extentOf(log: Log, lines: LineData[]): TimeRange {
  const { firstMs, lastMs } = log.state.get();
  const ends = lines.flatMap(({ points: { timesMs } }) => (timesMs.length > 0 ? [timesMs[0]!, timesMs.at(-1)!] : []));
  const known = firstMs === null || lastMs === null ? ends : [firstMs, lastMs];
  return known.length > 0 ? { fromMs: Math.min(...known), toMs: Math.max(...known) } : { fromMs: 0, toMs: 0 };
}
