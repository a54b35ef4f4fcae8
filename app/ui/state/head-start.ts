import { type Accessor, createEffect, createMemo, createSignal, on, onCleanup } from 'solid-js';
import type { Shown } from '../../workspace/viewer.ts';

/** A rare phrase takes a whole scan to find, which the counts may as well share. */
const LONGEST_MS = 120;

/** Lets a new filter's first matches have the workers, before the counts and the histogram ask for whole scans. */
export interface HeadStart {
  /** The view's scope, a moment late. */
  trailing: Accessor<Shown>;
  /** Holds `trailing` back whenever `isBehind`, for as long as the calling component lives. */
  claim(isBehind: Accessor<boolean>): void;
}

export function createHeadStart(shown: Accessor<Shown>): HeadStart {
  const [leader, setLeader] = createSignal<Accessor<boolean>>();
  const [overdue, setOverdue] = createSignal<Shown>();
  createEffect(
    on(shown, (now) => {
      const timer = setTimeout(() => setOverdue(now), LONGEST_MS);
      onCleanup(() => clearTimeout(timer));
    }),
  );
  return {
    trailing: createMemo((last) => (leader()?.() && overdue() !== shown() ? last : shown()), shown()),
    claim(isBehind) {
      setLeader(() => isBehind);
      onCleanup(() => setLeader());
    },
  };
}
