// A cluster knows no patterns, so they are mined here from a sample of the matches.
import type { Pattern } from '../log.ts';
import type { Template } from '../patterns/cluster.ts';
import { groupBy } from '../patterns/group-by.ts';
import { minePatterns } from '../patterns/mine.ts';
import { mostSevere } from '../patterns/severity.ts';
import { ShapeTable } from '../patterns/shape-table.ts';
import type { FieldValue, LogRecord } from '../record.ts';
import type { Dsl } from './dsl.ts';
import { ALL, indexesOf } from './indexes.ts';
import { valueIn } from './records.ts';
import { figure, type Run } from './run.ts';
import { draw, type Sample, SAMPLE_RECORDS } from './sample.ts';

const MAX_TEMPLATES = 50_000;
const encoder = new TextEncoder();

export interface MinedSample extends Sample {
  templates: Template[];
  /** How many matches each of its records stands for. */
  weight: number;
  valueAt(row: number, name: string): FieldValue;
}

/** The template of each record. Their ids can be filtered by from now on. */
export async function mine(run: Run, records: LogRecord[]): Promise<Template[]> {
  const messages = records.map(({ message }) => encoder.encode(message));
  let shapes: string[] = [];
  const byShape = await minePatterns(async (rules) => {
    const table = new ShapeTable(rules);
    shapes = messages.map((bytes) => table.shapes[table.add(bytes, 0, bytes.length)] ?? '');
    return [table];
  }, run.signal);
  const known = run.templates;
  if (known.size > MAX_TEMPLATES) known.clear();
  for (const { id, template } of byShape.values()) known.set(keyOf(run, id), template);
  return shapes.map((shape) => byShape.get(shape)!);
}

/** A template that was mined unmasked may hold a secret, so a masked query cannot name it. */
const keyOf = (run: Run, id: string): string => (run.masker ? `masked ${id}` : id);

export async function templateOf(run: Run, id: string): Promise<string> {
  const known = (): string | undefined => run.templates.get(keyOf(run, id)) ?? run.templates.get(`masked ${id}`);
  if (known() === undefined) await minedSample(run, ALL);
  const template = known();
  if (template !== undefined) return template;
  throw new Error(`No pattern "${id}" is in the cluster's sample. List the patterns again, or search for its words.`);
}

async function minedSample(run: Run, query: Dsl): Promise<MinedSample> {
  const { mapping } = run;
  const [sample, templates] = await run.remember('sample', [query, run.maskKey], async () => {
    const drawn = await draw(run, query, SAMPLE_RECORDS);
    return [drawn, await mine(run, drawn.records)] as const;
  });
  const { records, total } = sample;
  return {
    ...sample,
    templates,
    weight: Math.max(1, total / records.length),
    valueAt: (row, name) => (name === 'pattern' ? templates[row]!.id : (valueIn(records[row]!, name, mapping) ?? null)),
  };
}

/** The matches that an answer is worked out from, with a caveat when they are not all of them. */
export async function statedSample(run: Run, query: Dsl): Promise<MinedSample> {
  const sample = await minedSample(run, query);
  if (sample.weight > 1) {
    run.caveat(
      `Approximate: counts are estimated from a random sample of ${figure(sample.records.length)} of the ${figure(sample.total)} matching records, so rare kinds may be missing. Narrow the filter to see them.`,
    );
  }
  return sample;
}

export async function patterns(run: Run, query: Dsl): Promise<Pattern[]> {
  const { records, hits, templates, weight } = await statedSample(run, query);
  const groups = groupBy([...records.keys()], (row) => templates[row]!.id).sort((a, b) => b.length - a.length);
  const indexes = await indexesOf(
    run,
    groups.map(([first]) => hits[first!]!),
  );
  return groups.map((rows, at) => ({
    ...templates[rows[0]!]!,
    count: Math.round(rows.length * weight),
    level: mostSevere(rows.map((row) => records[row]!.level)),
    firstIndex: indexes[at]!,
    firstMs: records[rows[0]!]!.timeMs,
  }));
}
