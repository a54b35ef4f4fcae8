import CircleCheck from 'lucide-solid/icons/circle-check';
import FlagIcon from 'lucide-solid/icons/flag';
import Pencil from 'lucide-solid/icons/pencil';
import { createEffect, createMemo, type JSX, Show } from 'solid-js';
import type { Finding, Flag } from '../../workspace/flags.ts';
import { focusRecords } from '../records/focus.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { Segmented } from '../widgets/Field.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { awaitsNote, setAwaitsNote } from './flagging.ts';
import './flags.css';

const KINDS = [
  { value: 'fault', label: 'Fault' },
  { value: 'confirmation', label: 'Confirms' },
] as const;

/** Shift+Enter starts a new line. */
function leaveWhenDone(event: KeyboardEvent): void {
  if (event.isComposing || !(event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey))) return;
  event.preventDefault();
  focusRecords();
}

/** Saves each key press, so that moving on loses nothing. */
export function FlagEditor(props: { flag: Flag }): JSX.Element {
  let note!: HTMLTextAreaElement;
  const { flags } = useWorkspace();
  const change = (finding: Finding): void =>
    void attempt(() => flags.replace([props.flag.recordIndex], [{ ...props.flag, ...finding }]));
  const isFault = createMemo(() => props.flag.kind === 'fault');
  createEffect(() => {
    if (awaitsNote() !== props.flag.recordIndex) return;
    setAwaitsNote();
    // The flag takes a moment to store, and the user may have gone on to the filter.
    if (!document.activeElement?.closest('[role=search]')) note.focus();
  });
  function editNote(): void {
    note.focus();
    note.setSelectionRange(note.value.length, note.value.length);
  }
  registerCommands(() => [
    { group: 'Record', title: 'Edit the flag’s note', icon: Pencil, run: editNote },
    {
      group: 'Record',
      title: `Mark the flag as a ${isFault() ? 'confirmation' : 'fault'}`,
      icon: isFault() ? CircleCheck : FlagIcon,
      run: () => change({ kind: isFault() ? 'confirmation' : 'fault' }),
    },
  ]);
  return (
    <div class="flag-editor">
      <Segmented label="Kind of flag" value={props.flag.kind} options={KINDS} onChange={(kind) => change({ kind })} />
      <textarea
        class="input"
        rows="1"
        ref={note}
        aria-label="Note"
        onKeyDown={leaveWhenDone}
        placeholder="What does this record show?"
        value={props.flag.note}
        onInput={(event) => change({ note: event.currentTarget.value })}
      />
      <Show when={isFault() || props.flag.fix}>
        <textarea
          class="input"
          rows="1"
          aria-label="Fix"
          onKeyDown={leaveWhenDone}
          placeholder="A fix, if any"
          value={props.flag.fix}
          onInput={(event) => change({ fix: event.currentTarget.value })}
        />
      </Show>
    </div>
  );
}
