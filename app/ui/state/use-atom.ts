import type { ReadableAtom } from 'nanostores';
import { type Accessor, createSignal, onCleanup } from 'solid-js';

/** Follows an atom for as long as the calling component lives. */
export function useAtom<Value>(atom: ReadableAtom<Value>): Accessor<Value> {
  const [value, setValue] = createSignal<Value>(atom.get());
  onCleanup(atom.listen((next) => setValue(() => next)));
  return value;
}
