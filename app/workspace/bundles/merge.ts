// Importing: a bundle's work joins the project's, and nothing that is there is replaced.
import { fitOf } from '../reports/binding.ts';
import { WHOLE_LOG } from '../scope.ts';
import type { Shelf } from '../shelf.ts';
import { mapTexts } from '../texts.ts';
import { isSame } from '../view.ts';
import type { Category } from './categories.ts';
import { addFlags } from './open-copy.ts';
import type { BundleParts } from './parts.ts';
import type { Verified } from './read.ts';
import type { Work } from './work.ts';

const STEM_CHARS = 100;

export interface Arrival {
  noun: string;
  name: string;
  /** Its name here, when its own is taken by something else. */
  as?: string;
  /** Why it is not added. */
  skipped?: string;
}

export type Plan = Record<Category, Arrival[]>;

interface Step extends Arrival {
  add(): Promise<void>;
}

type Named = { name: string };

/** What importing these categories would add, and a function that adds it. */
export async function planMerge(
  parts: BundleParts,
  { work, facts }: Verified,
  chosen: readonly Category[],
): Promise<{ plan: Plan; merge(): Promise<void> }> {
  const { savedFilters, view } = parts;
  const charts = onto(parts.charts.shelf, work.charts);
  const focuses = onto(parts.topology.focuses, work.focuses);
  const newNames: Record<string, Step[]> = {
    graph: chosen.includes('GRAPHS') ? charts : [],
    focus: chosen.includes('VIEW') ? focuses : [],
  };
  const { reports, walks } = mapTexts(work, (text, key) => followRenames(text, key, newNames)) as Work;
  const shown = isSame(work.view.scope, WHOLE_LOG) ? [] : [{ name: facts.fileName, ...work.view.scope }];
  const filterShelf = {
    noun: 'saved filter',
    all: savedFilters.value,
    save: (filter: Work['filters'][number]) => savedFilters.update((all) => [...all, filter]),
  };
  const opened = parts.logs.current.get();
  const isOrigin = opened !== null && (await fitOf(work.origin, opened)) !== 'other';
  await parts.flags.loaded();
  const steps: Record<Category, Step[]> = {
    GRAPHS: charts,
    REPORTS: [...onto(parts.reports.shelf, reports), ...onto(parts.walks.shelf, walks)],
    VIEW: [...onto(filterShelf, [...work.filters, ...shown]), ...focuses],
    FLAGS: work.flags.map((flag) => ({
      noun: 'flag',
      name: `#${flag.recordIndex} ${flag.note}`.trim(),
      skipped: !isOrigin
        ? `it needs ${work.origin.name} open`
        : parts.flags.all.get().some(({ recordIndex }) => recordIndex === flag.recordIndex)
          ? 'that record has a flag'
          : undefined,
      add: () => addFlags(parts.flags, [flag]),
    })),
  };
  const arrivals = Object.entries(steps).map(([category, own]) => [
    category,
    own.map(({ noun, name, as, skipped }) => ({ noun, name, as, skipped })),
  ]);
  return {
    plan: Object.fromEntries(arrivals) as Plan,
    async merge() {
      for (const step of [...new Set(chosen)].flatMap((category) => steps[category])) {
        if (!step.skipped) await step.add();
      }
      if (isOrigin && chosen.includes('VIEW')) await view.show(work.view);
    },
  };
}

function onto<Item extends Named>(shelf: Pick<Shelf<Item>, 'noun' | 'all' | 'save'>, items: Item[]): Step[] {
  const taken = new Map(shelf.all.get().map((item) => [item.name, item]));
  return items.map((item) => {
    let { name } = item;
    for (let copy = 1; taken.has(name) && !isSame(taken.get(name), { ...item, name }); copy++) {
      name = `${item.name.slice(0, STEM_CHARS)} (imported${copy > 1 ? ` ${copy}` : ''})`;
    }
    const skipped = taken.has(name) ? 'it is here already' : undefined;
    taken.set(name, { ...item, name });
    const as = name === item.name ? undefined : name;
    return { noun: shelf.noun, name: item.name, as, skipped, add: () => shelf.save({ ...item, name }) };
  });
}

/** A report or a walk must go on showing the chart or focus that came with it, not a namesake that was here. */
function followRenames(text: string, key: string, newNames: Record<string, Step[]>): string {
  if (key === 'graph' || key === 'focus') return newNames[key]!.find(({ name }) => name === text)?.as ?? text;
  if (key !== 'target') return text;
  return text.replace(/(?<=^graph:)[^:]+/, (name) => followRenames(name, 'graph', newNames));
}
