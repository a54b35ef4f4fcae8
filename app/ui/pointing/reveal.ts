import { describeFailure } from '../../../protocol/failure.ts';
import { recordAt } from '../../log/records-at.ts';
import { rowOf, tabOf } from '../../workspace/pointing/targets.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { setAssistantOpen, setSidebarOpen } from '../state/layout.ts';
import { chartOf, elementOf, marked, menuOf, visibleBox } from './spots.ts';
import { settle } from './waiting.ts';

const REDRAW = { quietMs: 60, limitMs: 2000 };
/** A part of the page that is still being fetched gives no sign of it. */
const APPEARING = { quietMs: 900, limitMs: 20_000 };

const HINTS: [RegExp, string][] = [
  [/^records:row/, 'The filter hides that record: call goto with reveal first.'],
  [/^detail:node/, 'The selected record must be an audit record with that node, shown under Nodes.'],
  [/^detail|^toolbar:(?:flag|explain)/, 'Select a record with goto first.'],
  [/^graph/, 'context lists the charts, with their lines and notes.'],
  [/^topology/, 'Show it with topology first.'],
  [/^source/, 'Show it with source first.'],
  [/^report/, 'Show one with report first.'],
];

/** Brings the targets into view together, and gives a sentence on each that it could not. */
export async function reveal(
  workspace: Workspace,
  targets: string[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const missing = new Map<string, string>();
  const first = targets.find(tabOf);
  const apart = (target: string): string => `${target} cannot be on screen with the others. Point at it by itself.`;
  for (const { target } of workspace.pointing.lit.get()) if (!targets.includes(target)) closeMenu(target);
  if (first) await workspace.view.show({ tab: tabOf(first)! });
  await settle({ ...REDRAW, signal });

  for (const target of targets) {
    try {
      if (tabOf(target) && tabOf(target) !== tabOf(first!)) throw new Error(apart(target));
      const find = (): Element | null => elementOf(target, workspace);
      // Another file can have a line of the same number.
      if (!visibleBox(find()) || target.startsWith('source:java:')) await bringOut(target, targets, workspace, signal);
      await settle({ ...APPEARING, signal, until: find });
      const hint = HINTS.find(([form]) => form.test(target))?.[1] ?? 'Choose another target.';
      if (!find()) throw new Error(`${target} is not in the window. ${hint}`);
      // The list of records and the graph move by their own arithmetic.
      if (!/^(?:records:row|topology:node):/.test(target))
        find()!.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    } catch (error) {
      signal?.throwIfAborted();
      missing.set(target, describeFailure(error).message);
    }
  }

  await settle({ ...REDRAW, signal });
  for (const target of targets) {
    if (!missing.has(target) && !visibleBox(elementOf(target, workspace))) missing.set(target, apart(target));
  }
  if (missing.size > 0) targets.forEach(closeMenu);
  return missing;
}

async function bringOut(
  target: string,
  all: string[],
  { view, charts, logs, topology, source }: Workspace,
  signal?: AbortSignal,
): Promise<void> {
  const [row, chart] = [rowOf(target), chartOf(target)];
  if (target === 'tab:assistant') setAssistantOpen(true);
  if (['fields', 'flags', 'project:log'].includes(target)) setSidebarOpen(true);
  if (chart !== undefined) await charts.show(chart);
  if (menuOf(target)) setMenuOpen(target, true);
  const node = /^topology:node:(.+)/.exec(target)?.[1];
  if (
    node !== undefined &&
    (await topology.load(topology.scene.get().by, { signal })).graph.nodes.some(({ id }) => id === node)
  ) {
    await topology.show({ selected: node });
  }
  const [, fqn, line] = /^source(?::java:([^:]+))?(?::line:(\d+))?$/.exec(target) ?? [];
  if (fqn ?? line) {
    const read = await source.read({ fqn, line: Number(line) || undefined });
    await source.show(read.file, read.line);
    await settle({ ...REDRAW, signal });
  }
  if (row === undefined) return;
  await recordAt(logs.require().log, row, { signal, maxTextBytes: 1 });
  // The list follows the selection, which the detail shows too.
  const { selected } = view.current.get();
  if (selected !== null && selected !== row && all.some((other) => other.startsWith('detail'))) {
    throw new Error(`${target} is too far from the selected record to be on screen with its detail.`);
  }
  if (selected === row) await view.show({ selected: null }, { replace: true });
  await view.show({ selected: row }, { replace: true });
}

function setMenuOpen(target: string, isOpen: boolean): void {
  const menu = menuOf(target);
  const button = menu && marked(menu.button);
  if (button instanceof HTMLElement && button.ariaExpanded === String(!isOpen)) button.click();
}

export const closeMenu = (target: string): void => setMenuOpen(target, false);
