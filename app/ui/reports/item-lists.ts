// A report's sections and a walk's steps, which are edited, moved and removed alike.
import { standingAlone, type Step, type Walk } from '../../workspace/pointing/walk.ts';
import { headingOf, type Report, sectionOrNone } from '../../workspace/reports/report.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { toast } from '../widgets/Toasts.tsx';

export interface ItemList {
  noun: 'section' | 'step';
  titles: string[];
  /** Applies a change to the list as it is stored now: an undo can come after another one has been chosen. */
  change(this: void, edit: <Item>(items: Item[]) => Item[]): Promise<void>;
  edit(this: void, position: number): Promise<void>;
}

export function sectionsOf(workspace: Workspace, report: Report): ItemList {
  return {
    noun: 'section',
    titles: report.sections.map(sectionOrNone).map((section) => (section ? headingOf(section) : 'Unreadable section')),
    change: async (edit) =>
      (await import('./report-actions.tsx')).adjustReport(workspace, report.name, ({ sections }) => ({
        sections: edit(sections),
      })),
    edit: async (position) => (await import('./SectionDialog.tsx')).editSection(report, { position }),
  };
}

export function stepsOf(workspace: Workspace, walk: Walk): ItemList {
  return {
    noun: 'step',
    titles: walk.steps.map(({ caption }) => caption),
    change: (edit) => workspace.walks.adjust(walk.name, (stored) => ({ steps: edit<Step>(standingAlone(stored)) })),
    edit: async (position) => (await import('./walk-dialogs.tsx')).editStep(workspace, walk, position),
  };
}

export const canMove = ({ titles }: ItemList, from: number, by: number): boolean => from + by in titles;

export function move({ change }: ItemList, from: number, by: number): Promise<void> {
  return change((items) => items.with(from, items[from + by]!).with(from + by, items[from]!));
}

export async function remove({ change, noun }: ItemList, position: number): Promise<void> {
  let removed: unknown[] = [];
  await change((items) => {
    removed = items.slice(position, position + 1);
    return items.toSpliced(position, 1);
  });
  const undo = (): Promise<void> => change((items) => items.toSpliced(position, 0, ...(removed as typeof items)));
  toast(`Removed ${noun} ${position + 1}.`, { action: { label: 'Undo', run: undo } });
}
