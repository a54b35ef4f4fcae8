import { type Accessor, createEffect, createSignal, onCleanup } from 'solid-js';

/** Follows a value once it has stopped changing for this long. */
export function settled<Value>(source: Accessor<Value>, waitMs: number): Accessor<Value> {
  const [value, setValue] = createSignal(source());
  createEffect(() => {
    const latest = source();
    const timer = setTimeout(() => setValue(() => latest), waitMs);
    onCleanup(() => clearTimeout(timer));
  });
  return value;
}
