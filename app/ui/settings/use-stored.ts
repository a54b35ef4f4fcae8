import type { Accessor } from 'solid-js';
import type { StoredValue } from '../../store/stored-value.ts';
import { useAtom } from '../state/use-atom.ts';
import { attempt } from '../widgets/Toasts.tsx';

/** A stored value for controls to edit. A change that could not be saved shows as a toast. */
export function useStored<Value>(stored: StoredValue<Value>): [Accessor<Value>, (change: Partial<Value>) => void] {
  return [useAtom(stored.value), (change) => void attempt(() => stored.update(change))];
}
