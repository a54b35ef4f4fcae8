import { addTerm, termFor } from '../../log/filter/write.ts';
import { WHOLE_LOG } from '../../workspace/scope.ts';
import type { Viewer } from '../../workspace/viewer.ts';
import { focusRecords } from '../records/focus.ts';

const TEMPLATE_CHARS = 200;

/** The start of a template, for where its slots cannot be drawn. */
export const asText = (template: string): string => template.slice(0, TEMPLATE_CHARS).replaceAll('<*>', '*');

export async function showPatternRecords(view: Viewer, id: string): Promise<void> {
  const { from, to } = view.current.get().scope;
  await view.show({
    tab: 'records',
    selected: null,
    scope: { ...WHOLE_LOG, from, to, where: addTerm(view.shown.get().text, termFor('pattern', id)) },
  });
  focusRecords();
}
