import { strToU8 } from 'fflate';
import { helperOf } from '../../link/link.ts';
import { EVERYTHING, type Filter } from '../../log/filter/filter.ts';
import type { MaskSettings, QueryOptions } from '../../log/log.ts';
import type { OpenedLog } from '../log-slot.ts';
import { type Binding, bindingTo, fitOf } from '../reports/binding.ts';
import { parsePlainly } from '../reports/report.ts';
import { mapTexts } from '../texts.ts';
import { Refusal, writeArchive } from './archive.ts';
import type { BundleParts } from './parts.ts';
import { packLog } from './log-members.ts';
import { MEMBERS, recordsIn } from './manifest.ts';
import { citedIn, renumber, type Work, workSchema } from './work.ts';

export interface PackRequest extends Pick<QueryOptions, 'signal' | 'onProgress'> {
  /** The records to pack. */
  filter?: Filter;
  notes?: string;
  /** The engine masks records under `settings`, and `text` masks everything else under the same. */
  mask: { settings: MaskSettings; text: (text: string) => string } | null;
}

export interface Packed {
  zip: Uint8Array<ArrayBuffer>;
  identity: string;
  records: number;
  /** What of the project is not in it, each with the reason. */
  leftOut: string[];
}

export async function pack(parts: BundleParts, request: PackRequest): Promise<Packed> {
  try {
    return await packOpenLog(parts, request);
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    throw new Error(`This bundle could not be opened again: ${cause.message}. Pack fewer records.`, { cause });
  }
}

async function packOpenLog(parts: BundleParts, request: PackRequest): Promise<Packed> {
  const { filter = EVERYTHING, notes = '', mask, signal, onProgress } = request;
  const opened = parts.logs.require();
  const { log, zone } = opened;
  const maskText = mask?.text ?? ((text: string) => text);
  const withoutPaths = await pathRemover(parts);
  // A path in a filter is one that the log holds, and must go on matching.
  const clean = (text: string, key?: string): string => maskText(key === 'where' ? text : withoutPaths(text));
  const gathered = await gather(parts, opened);
  const frames = ((await log.frames?.()) ?? []).map((frame) => ({
    ...frame,
    preamble: maskText(frame.preamble),
    directives: frame.directives?.map(([from, line]): [number, string] => [from, maskText(line)]),
  }));

  const options = { signal, onProgress, mask: mask?.settings };
  const { files, members, places } = await packLog({ log, filter, frames, cited: citedIn(gathered.work), options });
  if (files.length === 0) throw new Error('No record matches, so there is nothing to pack. Widen the filter.');
  const present = new Set(places.map(({ recordIndex }) => recordIndex));
  const kept = renumber(gathered.work, (recordIndex) => (present.has(recordIndex) ? recordIndex : undefined));
  // A format's pattern is no text of the user's, and would stop matching if it were masked.
  const work = { ...(mapTexts({ ...kept.work, places }, clean) as Work), formats: kept.work.formats };
  members.set(MEMBERS.work, strToU8(JSON.stringify(parsePlainly(workSchema, work), null, 2)));
  if (notes.trim() !== '') members.set(MEMBERS.notes, strToU8(clean(notes)));
  const graphml = await parts.topology.graphml.load();
  if (graphml) members.set(MEMBERS.graphml, strToU8(clean(graphml.text)));

  const { records: originalRecords, format } = log.state.get();
  const records = recordsIn(files);
  const dateOrders = new Set(frames.flatMap(({ dateOrder }) => dateOrder ?? []));
  const reading = {
    files: files.map((file) => ({ ...file, name: clean(file.name) })),
    originalRecords,
    zone,
    extract: opened.request.extract,
    // A few records may be too few to tell these from.
    format:
      opened.request.format ??
      (records < originalRecords && frames.length > 0 && format !== 'mixed' ? format : undefined),
    dateOrder: dateOrders.size === 1 ? [...dateOrders][0] : undefined,
  };
  const described = { name: clean(parts.projects.current.get()?.name ?? opened.name), masked: !!mask, log: reading };
  const archive = await writeArchive(described, members, (manifest) => parts.files.signBundle(manifest));
  const outside = kept.leftOut.map((name) => `${name}: its record is not among those packed`);
  return { ...archive, records, leftOut: [...gathered.leftOut, ...outside] };
}

async function gather(parts: BundleParts, opened: OpenedLog): Promise<{ work: Work; leftOut: string[] }> {
  const origin = await bindingTo(opened);
  await parts.flags.loaded();
  const charts = parts.charts.shelf.all.get();
  const leftOut = charts.flatMap(({ name, external }) =>
    external.map(({ label }) => `the line "${label}" of the chart "${name}": it comes from a CSV file`),
  );

  async function ofThisLog<Item extends { name: string; log?: Binding }>(items: Item[], noun: string): Promise<Item[]> {
    const kept: Item[] = [];
    for (const item of items) {
      if ((await fitOf(item.log, opened)) !== 'other') kept.push({ ...item, log: origin });
      else leftOut.push(`the ${noun} "${item.name}": it is about another log`);
    }
    return kept;
  }

  const work = parsePlainly(workSchema, {
    origin,
    places: [],
    charts,
    reports: await ofThisLog(parts.reports.shelf.all.get(), 'report'),
    walks: await ofThisLog(parts.walks.shelf.all.get(), 'walk'),
    flags: parts.flags.all.get(),
    filters: parts.savedFilters.value.get(),
    focuses: parts.topology.focuses.all.get(),
    formats: parts.customFormats.value.get(),
    view: parts.view.current.get(),
  });
  return { work, leftOut };
}

/** Writes the project's folder as `.` and the home folder as `~`. */
async function pathRemover({ link, projects }: BundleParts): Promise<(text: string) => string> {
  const project = projects.current.get();
  const folders = [
    { folder: project && project.kind !== 'bundle' ? project.folder : '', sign: '.' },
    { folder: (await helperOf(link)).home, sign: '~' },
  ].filter(({ folder }) => folder.length > 1);
  const patterns = folders.map(({ folder, sign }) => ({
    pattern: new RegExp(String.raw`(?<![\w/])${folder.replace(/[^\w/]/g, '\\$&')}(?![\w-])`, 'g'),
    sign,
  }));
  return (text) => patterns.reduce((rest, { pattern, sign }) => rest.replace(pattern, sign), text);
}
