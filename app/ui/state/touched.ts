import { type Accessor, createSignal, onCleanup } from 'solid-js';
import type { Control } from '../../workspace/changes.ts';
import { useWorkspace } from './app.ts';

const MARKED_MS = 2200;

/** For a control's `data-touched`: true for a moment after the assistant has changed it. */
export function useTouched(control: Control): Accessor<true | undefined> {
  const [isTouched, setTouched] = createSignal<true>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stop = useWorkspace().changes.touched.listen((controls) => {
    if (!controls.includes(control)) return;
    setTouched(true);
    clearTimeout(timer);
    timer = setTimeout(() => setTouched(), MARKED_MS);
  });
  onCleanup(stop);
  return isTouched;
}
