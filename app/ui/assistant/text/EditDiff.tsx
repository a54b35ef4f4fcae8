import { diffLines } from 'diff';
import { For, type JSX } from 'solid-js';
import type { Approval } from '../../../assistant/assistant.ts';
import { DataBox } from './DataBox.tsx';

/** Past this many changed lines the search for the shortest diff stops, and both texts are shown whole. */
const MAX_EDIT_LINES = 500;
const SIGNS = { kept: '  ', removed: '- ', added: '+ ' };

type Edit = Approval['edits'][number];
type Line = { kind: keyof typeof SIGNS; text: string };

export function EditDiff(props: { edit: Edit }): JSX.Element {
  return (
    <DataBox label="The change">
      <For each={diffOf(props.edit)}>
        {({ kind, text }) => (
          <span class="diff-line" data-kind={kind}>
            {SIGNS[kind] + text}
          </span>
        )}
      </For>
    </DataBox>
  );
}

function diffOf({ before, after }: Edit): Line[] {
  const changes = diffLines(before, after, { maxEditLength: MAX_EDIT_LINES });
  if (!changes) return [...linesOf(before, 'removed'), ...linesOf(after, 'added')];
  return changes.flatMap(({ value, added, removed }) => linesOf(value, added ? 'added' : removed ? 'removed' : 'kept'));
}

function linesOf(text: string, kind: Line['kind']): Line[] {
  const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  return lines.map((line) => ({ kind, text: line }));
}
