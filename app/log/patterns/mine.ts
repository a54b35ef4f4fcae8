import { clusterShapes, type Template } from './cluster.ts';
import { groupBy } from './group-by.ts';
import { FINEST_RULES, HOLE, MAX_SHAPES, type ShapeRules } from './shape-table.ts';

/** Fills a `ShapeTable` for each part of a log, and gives them in log order. */
export type ShapeScan = (rules: ShapeRules) => Promise<{ shapes: string[]; full: boolean }[]>;

const CROWDING_ROUNDS = 4;
/** A place is crowded when this many shapes part ways there, and none of the ways takes more than a share of them. */
const CROWD = MAX_SHAPES / 64;
const LARGEST_WAY = 1 / 8;

/**
 * The template of each shape in the last scan. A log with too many shapes is scanned again under coarser rules, which
 * are drawn from its first shapes, so the answer does not depend on how the log was divided.
 */
export async function minePatterns(scan: ShapeScan, signal?: AbortSignal): Promise<Map<string, Template>> {
  let rules = FINEST_RULES;
  for (let round = 0; ; round++) {
    const tables = await scan(rules);
    const shapes = [...new Set(tables.flatMap((table) => table.shapes))];
    if (shapes.length <= MAX_SHAPES && !tables.some((table) => table.full)) return clusterShapes(shapes, signal);

    const sample = shapes.slice(0, MAX_SHAPES).map((shape) => shape.split(' '));
    const found = round < CROWDING_ROUNDS ? crowdedPlaces(sample, '', 0) : [];
    const crowded = [...new Set([...rules.crowded, ...found])];
    rules = { crowded, maxParts: crowded.length > rules.crowded.length ? rules.maxParts : rules.maxParts >> 1 };
  }
}

/** `shapes` are split at spaces, and all begin with the `depth` words of `prefix`. */
function crowdedPlaces(shapes: string[][], prefix: string, depth: number): string[] {
  if (shapes.length < CROWD) return [];
  const going = shapes.filter((words) => words.length > depth);
  const ways = groupBy(going, (words) => words[depth]);
  if (ways.length > 0 && ways.every((way) => way.length <= shapes.length * LARGEST_WAY)) {
    const rests = new Map(shapes.map((words) => [words.slice(depth + 1).join(' '), words]));
    return [prefix, ...crowdedPlaces([...rests.values()], `${prefix}${HOLE} `, depth + 1)];
  }
  return ways.flatMap((way) => crowdedPlaces(way, `${prefix}${way[0]![depth]} `, depth + 1));
}
