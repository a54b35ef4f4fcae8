import { atom, type ReadableAtom } from 'nanostores';
import type { Flag, Flags } from './flags.ts';
import type { LogSlot } from './log-slot.ts';
import { isSame, type View } from './view.ts';
import type { Viewer } from './viewer.ts';

interface Side {
  view: Partial<View>;
  flags: Flag[];
}

/** What one call changed, as JSON that a transcript can keep. It holds unmasked text: never hand it to a model. */
export interface Change {
  logId: string;
  before: Side;
  after: Side;
}

export type Control = 'filter' | 'time' | 'selection' | 'tab' | 'flags';

export interface Changes {
  /** The controls that the latest tracked call changed, for the window to mark. Each call sets a new array. */
  readonly touched: ReadableAtom<Control[]>;
  /** Starts to watch; the returned function gives what has changed since, if anything has. */
  track(): () => Change | undefined;
  undo(change: Change): Promise<void>;
  redo(change: Change): Promise<void>;
}

export function createChanges(logs: LogSlot, view: Viewer, flags: Flags): Changes {
  const touched = atom<Control[]>([]);

  function track(): () => Change | undefined {
    const opened = logs.current.get();
    const was = { view: view.current.get(), flags: flags.all.get() };
    return () => {
      if (!opened || opened !== logs.current.get()) return undefined;
      const now = { view: view.current.get(), flags: flags.all.get() };
      const change = { logId: opened.id, before: differing(was, now), after: differing(now, was) };
      if (isSame(change.before, change.after)) return undefined;
      touched.set(controlsOf(change));
      return change;
    };
  }

  async function restore({ logId, before, after }: Change, side: Side): Promise<void> {
    if (logs.current.get()?.id !== logId) throw new Error('That change was made to another log. Open it first.');
    const flagged = [...before.flags, ...after.flags].map(({ recordIndex }) => recordIndex);
    if (flagged.length > 0) await flags.replace(flagged, side.flags);
    await view.show(side.view);
  }

  return {
    touched,
    track,
    undo: (change) => restore(change, change.before),
    redo: (change) => restore(change, change.after),
  };
}

/** The parts of one side that the other does not have. */
function differing(side: Side, other: Side): Side {
  const parts = Object.entries(side.view).filter(([key, value]) => !isSame(value, other.view[key as keyof View]));
  return { view: Object.fromEntries(parts), flags: side.flags.filter((flag) => !other.flags.includes(flag)) };
}

function controlsOf({ before, after }: Change): Control[] {
  const [was, now] = [before.view.scope, after.view.scope];
  const changed: Record<Control, boolean> = {
    filter: !isSame([was?.where, was?.text, was?.dimensions], [now?.where, now?.text, now?.dimensions]),
    time: !isSame([was?.from, was?.to], [now?.from, now?.to]),
    selection: 'selected' in after.view,
    tab: 'tab' in after.view,
    flags: before.flags.length + after.flags.length > 0,
  };
  return (Object.keys(changed) as Control[]).filter((control) => changed[control]);
}
