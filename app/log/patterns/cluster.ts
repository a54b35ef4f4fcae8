import { pacer, type Pace } from '../pace.ts';
import { freeText } from './free-text.ts';
import { outlineOf, type Outline } from './outline.ts';
import { HOLE } from './shape-table.ts';
import { sharedGap, spell } from './spelling.ts';
import { withValues, type Sibling } from './slots.ts';

export interface Template {
  /** Drawn from the template's words, so the same kind of message has the same id in any log. */
  id: string;
  template: string;
}

interface Cluster extends Outline {
  shapes: string[];
}

const MAX_ROUNDS = 8;

/**
 * Gives each shape its template, whatever their order. Shapes with the same words start in one cluster. Clusters that
 * differ in a single word then join where that word looks like a value, round by round.
 * Templates are shapes too: clustering those of several logs gives the patterns that they share.
 */
export async function clusterShapes(shapes: Iterable<string>, signal?: AbortSignal): Promise<Map<string, Template>> {
  const pace = pacer(signal);
  const clusters = new Map<string, Cluster>();
  for (const shape of [...new Set(shapes)].sort()) {
    join(clusters, { ...outlineOf(shape), shapes: [shape] });
    await pace();
  }
  const values = new Set<string>();
  for (let round = 0; round < MAX_ROUNDS; round++) if (!(await joinSiblings(clusters, values, pace))) break;
  await openUp(clusters, new Map(freeText([...clusters.values()])), pace);

  const templates = new Map<string, Template>();
  const ids = new Set<string>();
  for (const [key, cluster] of clusters) {
    let id = idOf(key);
    while (ids.has(id)) id = idOf(id + key);
    ids.add(id);
    const template = { id, template: spell(cluster) };
    for (const shape of cluster.shapes) templates.set(shape, template);
    await pace();
  }
  return templates;
}

function keyOf({ words, gaps }: Outline): string {
  return words.length > 0 ? words.join(' ') : (gaps[0]?.text ?? '').replace(/[^\s=,;()[\]{}"|]+/g, HOLE);
}

function join(clusters: Map<string, Cluster>, cluster: Cluster): void {
  const key = keyOf(cluster);
  const same = clusters.get(key);
  if (!same) return void clusters.set(key, cluster);
  same.gaps = same.gaps.map((gap, i) => sharedGap(gap, cluster.gaps[i]!));
  for (const shape of cluster.shapes) same.shapes.push(shape);
}

/** One round, which adds the words that it finds to be values to `values`. Says whether anything changed. */
async function joinSiblings(clusters: Map<string, Cluster>, values: Set<string>, pace: Pace): Promise<boolean> {
  const opened = new Map<Cluster, Set<number>>();
  for (const siblings of await siblingSets(clusters, pace)) {
    const [{ words }, position] = siblings[0]!;
    const without = clusters.get(words.toSpliced(position, 1).join(' '));
    const hasValueThere = without?.gaps[position]?.varies ?? false;
    if (siblings.length === 1 && !hasValueThere) continue;
    for (const [cluster] of withValues(siblings, hasValueThere, values)) {
      opened.set(cluster, (opened.get(cluster) ?? new Set<number>()).add(position));
    }
    await pace();
  }
  for (const [{ words }, positions] of opened) for (const position of positions) values.add(words[position]!);
  await openUp(clusters, opened, pace);
  return opened.size > 0;
}

/** Turns some words of some clusters into holes, and joins the clusters that are then alike. */
async function openUp(clusters: Map<string, Cluster>, opened: Map<Cluster, Set<number>>, pace: Pace): Promise<void> {
  for (const cluster of opened.keys()) clusters.delete(keyOf(cluster));
  for (const [cluster, positions] of opened) {
    join(clusters, withHoles(cluster, positions));
    await pace();
  }
}

/** The sets of clusters that are the same before and after one word. */
async function siblingSets(clusters: Map<string, Cluster>, pace: Pace): Promise<Iterable<Sibling<Cluster>[]>> {
  const numbers = new Map<string, number>();
  const numberRuns = (words: string[]): number[] => {
    const runs = [0];
    for (const word of words) {
      const run = `${runs.at(-1)} ${word}`;
      runs.push(numbers.get(run) ?? numbers.set(run, numbers.size + 1).size);
    }
    return runs;
  };
  const sets = new Map<number, Sibling<Cluster>[]>();
  for (const cluster of clusters.values()) {
    const { words } = cluster;
    const [before, after] = [numberRuns(words), numberRuns(words.toReversed())];
    for (let position = 0; position < words.length; position++) {
      const key = before[position]! * 2 ** 26 + after[words.length - position - 1]!;
      (sets.get(key) ?? sets.set(key, []).get(key))?.push([cluster, position]);
    }
    await pace();
  }
  return sets.values();
}

function withHoles(cluster: Cluster, positions: Set<number>): Cluster {
  const [words, gaps] = [[...cluster.words], [...cluster.gaps]];
  for (const position of [...positions].sort((a, b) => b - a)) {
    words.splice(position, 1);
    gaps.splice(position, 2, { text: gaps[position]!.text + HOLE + gaps[position + 1]!.text, varies: true });
  }
  return { words, gaps, shapes: cluster.shapes };
}

/** It starts with a letter, so that nothing takes it for a number. */
function idOf(key: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 16_777_619);
  return `p${((hash >>> 0) % 36 ** 6).toString(36).padStart(6, '0')}`;
}
